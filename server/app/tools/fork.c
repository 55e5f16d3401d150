#include "server/store/fork/fork.h"
#include "common/history/moment.h"
#include "common/log.h"
#include "common/process.h"
#include "server/app/reports/json_values.h"
#include "server/app/tools/fork_settings.h"
#include "server/app/tools/long_run.h"
#include "server/app/world/engine.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { NICENESS = 10 };

typedef struct {
    long_run run;
    fork_report report;
} fork_progress;

static bool show_progress(void *context, const sim_world *world) {
    fork_progress *self = context;
    uint64_t first = self->report.first_tick;
    long_run_show(&self->run, world, (double)(sim_summarise(world).tick - first) / (double)(self->report.tick - first));
    return !long_run_is_interrupted();
}

// The container's variables and the folder's file describe the original, and ask for no change.
static bool is_flagged(const invocation *call, setting_id id) { return call->settings->all[id].source == SOURCE_FLAG; }

static bool check_time(const char *at, failure *why) {
    history_moment when;
    if (!moment_read(at, (moment_context){.now = time(NULL)}, &when, why))
        return fail(why, why->code, "--at: %s", why->message);
    if (moment_may_be_local(when)) log_warning("--at %s is read as UTC; for local time, write '%s local'", at, at);
    return true;
}

bool tool_check_fork(const invocation *call, failure *why) {
    const char *into = invocation_text(call, "into");
    if (!*into) return fail(why, FAILURE_BAD_REQUEST, "--into needs the name of a new folder");
    if (is_flagged(call, SETTING_SEED))
        return fail(why, FAILURE_BAD_REQUEST, "a fork keeps its seed; for other luck, give --reseed N");
    if (is_flagged(call, SETTING_FIRST_TICK) || is_flagged(call, SETTING_FIRST_ANIMAL_ID))
        return fail(why, FAILURE_BAD_REQUEST, "a fork goes on from its original's tick and animal ids");
    const char *at = invocation_text(call, "at");
    return !at || check_time(at, why);
}

static json_t *describe(const char *into, const sim_world *world, const fork_report *made) {
    sim_summary summary = sim_summarise(world);
    json_t *report = json_pack("{s:b, s:o}", "ok", true, "seed", json_sprintf("%" PRIu64, summary.seed));
    json_add_text(report, "folder", into);
    json_add_whole(report, "tick", summary.tick);
    json_add_text(report, "at", utc_text_of(made->unix_time).text);
    json_add_whole(report, "replayed_ticks", made->tick - made->first_tick);
    json_add_whole(report, "fish", summary.fish);
    json_add_whole(report, "population", summary.population);
    json_add_whole(report, "species_alive", summary.species_alive);
    json_add_whole(report, "species_total", summary.species_total);
    json_add_text(report, "note", *made->note ? made->note : NULL);
    tool_add_hash(report, sim_hash(world));
    return report;
}

static void print_summary(const invocation *call, const char *into, const json_t *report) {
    char replayed[32];
    if (json_text_at(report, "note")) puts(json_text_at(report, "note"));
    printf("Forked %s into %s at tick %.0f (%s), after replaying %s of world time.\n"
           "It has %.0f animals of %.0f species, of %.0f that have lived. Its hash is %s.\n",
           call->folder, into, json_number_at(report, "tick", 0), json_text_at(report, "at"),
           clock_text(json_number_at(report, "replayed_ticks", 0) / SIM_TICKS_PER_SECOND, replayed),
           json_number_at(report, "population", 0), json_number_at(report, "species_alive", 0),
           json_number_at(report, "species_total", 0), json_text_at(report, "hash"));
}

// NULL if it fails.
static json_t *make_fork(const invocation *call, const char *into, const sim_engine *stepping, failure *why) {
    const json_t *args = call->line.args;
    fork_progress progress = {.run = long_run_begin()};
    fork_def def = {
        .from = call->folder,
        .into = into,
        .at = invocation_text(call, "at"),
        .restocks = json_object_get(args, "restock") != NULL,
        .reseeds = json_object_get(args, "reseed") != NULL,
        .keeps_clips = settings_number(call->settings, SETTING_ARCHIVE_MB) > 0,
        .seed = (uint64_t)json_number_at(args, "reseed", 0),
        .fish = is_flagged(call, SETTING_FISH) ? (uint32_t)settings_number(call->settings, SETTING_FISH) : 0,
        .engine = *stepping,
        .watcher = {show_progress, &progress},
    };
    world_fork *made = fork_begin(&def, &progress.report, why);
    long_run_end(&progress.run);
    if (!made) return NULL;
    bool ready = fork_settle_settings(made, call, def.restocks, why) &&
                 (!long_run_is_interrupted() || fail(why, FAILURE_UNAVAILABLE, "interrupted")) &&
                 fork_write_settings_file(made, call, into, why);
    json_t *report = describe(into, fork_world(made), &progress.report);
    if (fork_end(made, ready, why)) return report;
    json_decref(report);
    return NULL;
}

bool tool_fork(const invocation *call, failure *why) {
    long_run_catch_signals();
    // Before any thread is started, so that all of them give way to a server on the same machine.
    setpriority(PRIO_PROCESS, 0, NICENESS);
    char *into = process_unquote(invocation_text(call, "into"));
    engine stepping = engine_start(call->settings);
    json_t *report = tool_check_folder_name(into, why) && fork_check_settings_file(call, into, why)
                         ? make_fork(call, into, &stepping.sim, why)
                         : NULL;
    engine_stop(&stepping);
    if (report && call->json) tool_print_json(json_incref(report));
    if (report && !call->json) print_summary(call, into, report);
    free(into);
    json_decref(report);
    return report != NULL;
}
