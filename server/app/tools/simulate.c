#include "server/app/reports/json_values.h"
#include "server/app/reports/world_reports.h"
#include "server/app/tools/dump.h"
#include "server/app/tools/long_run.h"
#include "server/app/tools/tools.h"
#include "server/app/world/hosted_world.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

// Adds what only a whole run can measure to the report.
static bool run_ticks(hosted_world *hosted, uint64_t ticks, json_t *run, failure *why) {
    long_run progress = long_run_begin();
    bool saving = true;
    double population_sum = 0;
    uint32_t population = sim_summarise(hosted->world).population, least = population, most = population;
    uint64_t done = 0;
    while (done < ticks && !long_run_is_interrupted() && saving) {
        hosted_world_step(hosted);
        done++;
        population = sim_summarise(hosted->world).population;
        population_sum += population;
        least = min_u(least, population);
        most = max_u(most, population);
        if (long_run_show(&progress, hosted->world, (double)done / (double)ticks))
            saving = !hosted->store || store_accepts(hosted->store, why);
    }
    json_add_whole(run, "ticks", done);
    json_add_number(run, "seconds", long_run_end(&progress));
    json_add_number(run, "population_mean", done > 0 ? population_sum / (double)done : population);
    json_add_whole(run, "population_min", least);
    json_add_whole(run, "population_max", most);
    if (!saving || done == ticks) return saving;
    return fail(why, FAILURE_UNAVAILABLE, "interrupted after %" PRIu64 " of %" PRIu64 " ticks%s", done, ticks,
                hosted->store ? ", which are saved" : "");
}

static void print_summary(const json_t *report) {
    char simulated[32], taken[32];
    const json_t *tick_ms = json_object_get(report, "tick_ms");
    double threads = json_number_at(report, "threads", 0);
    printf("simulated   %s in %s, to tick %.0f\n",
           clock_text(json_number_at(report, "ticks", 0) / SIM_TICKS_PER_SECOND, simulated),
           clock_text(json_number_at(report, "seconds", 0), taken), json_number_at(report, "tick", 0));
    printf("population  %.0f, of which %.0f hunt (mean %.0f)\n", json_number_at(report, "population", 0),
           json_number_at(report, "hunters", 0), json_number_at(report, "population_mean", 0));
    printf("species     %.0f alive, of %.0f that have lived\n", json_number_at(report, "species_alive", 0),
           json_number_at(report, "species_total", 0));
    printf("tick        %.3g ms median, %.3g ms at the 99th percentile (%s, %.0f thread%s)\n",
           json_number_at(tick_ms, "p50", 0), json_number_at(tick_ms, "p99", 0), json_text_at(report, "kernel"),
           threads, threads == 1 ? "" : "s");
    printf("hash        %s\n", json_text_at(report, "hash"));
}

static double ticks_wanted(const invocation *call) {
    const json_t *args = call->line.args;
    return round(json_number_at(args, "ticks", 0) + json_number_at(args, "for", 0) * SIM_TICKS_PER_SECOND);
}

bool tool_check_simulate(const invocation *call, failure *why) {
    if (!json_object_get(call->line.args, "ticks") == !json_object_get(call->line.args, "for"))
        return fail(why, FAILURE_BAD_REQUEST, "simulate needs either --ticks N or --for TIME");
    return ticks_wanted(call) <= 1e15 || fail(why, FAILURE_BAD_REQUEST, "simulate runs for at most 1e15 ticks");
}

// NULL if the run or its saving failed.
static json_t *simulate(const invocation *call, FILE *dump, failure *why) {
    hosted_world hosted;
    if (!hosted_world_open(
            &hosted, call->settings,
            &(hosted_world_def){.folder = call->folder_given ? call->folder : NULL, .runs_flat_out = true}, why))
        return NULL;
    hosted_world_report_overload(&hosted, false); // with no clock to keep up with, nothing overruns
    json_t *report = json_object();
    bool finished = run_ticks(&hosted, (uint64_t)ticks_wanted(call), report, why);
    if (finished) {
        json_object_update_new(report, report_world(&hosted));
        tool_add_hash(report, sim_hash(hosted.world));
        if (call->json) report_measurements(hosted.world, report);
        if (dump) dump_animals(hosted.world, dump);
    }
    if (hosted_world_close(&hosted, why) && finished) return report;
    json_decref(report);
    return NULL;
}

static bool refuse_dump(const char *path, failure *why) {
    return fail(why, FAILURE_UNAVAILABLE, "cannot write %s: %s", path, strerror(errno));
}

bool tool_simulate(const invocation *call, failure *why) {
    long_run_catch_signals();
    const char *path = invocation_text(call, "dump");
    // Opened now so that a bad path shows before a long run, and emptied only when there is something to write.
    FILE *dump = path ? fopen(path, "a") : NULL;
    if (path && !dump) return refuse_dump(path, why);
    json_t *report = simulate(call, dump, why);
    bool spoilt = dump && ferror(dump), done = report != NULL;
    if (((dump && fclose(dump) != 0) || spoilt) && done) done = refuse_dump(path, why);
    if (done && call->json) tool_print_json(json_incref(report));
    if (done && !call->json) print_summary(report);
    json_decref(report);
    return done;
}
