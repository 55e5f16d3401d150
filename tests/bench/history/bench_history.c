// A year's history: its size, the time of each query and export, and what saving costs the tick.
#include "common/clock.h"
#include "common/history/history.h"
#include "common/memory.h"
#include "server/store/folder.h"
#include "server/store/store.h"
#include "tests/bench/history/invented_year.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SPECIES = 500000, DEPTH = 20000, FISH = 100000, CHECKPOINTS = 8, MOST_PARAMETERS = 8 };

static failure why;

static void require(bool succeeded) {
    if (succeeded) return;
    fprintf(stderr, "bench_history: %s\n", why.message);
    exit(EXIT_FAILURE);
}

// The CPU time to answer a target such as /api/tree?root=3.
static double time_answer(history *source, const char *target, long *bytes) {
    char *path = memory_text_copy(target), *rest = path;
    history_parameter parameters[MOST_PARAMETERS];
    history_question question = {strsep(&rest, "?"), parameters, 0};
    for (char *value; (value = strsep(&rest, "&"));) {
        const char *name = strsep(&value, "=");
        parameters[question.parameter_count++] = (history_parameter){name, value};
    }
    FILE *out = tmpfile();
    double started = clock_thread_seconds();
    require(history_answer(source, &question, out, &why));
    double seconds = clock_thread_seconds() - started;
    *bytes = ftell(out);
    fclose(out);
    free(path);
    return seconds;
}

static void measure_queries(const char *file) {
    static const char *const targets[] = {
        "/api/species?status=alive",
        "/api/species?at=200d",
        "/api/species?search=odon 4999",
        "/api/species?order=newest&limit=1000",
        "/api/species/1",
        "/api/species/15",
        "/api/species/250000",
        "/api/ancestor?a=499976&b=499999",
        "/api/tree",
        "/api/tree?root=26&limit=2000&portraits=1",
        "/api/tree?from=101d&to=100d&portraits=1",
        "/api/tree?living=1",
        "/api/tree?lineages=8",
        "/api/lineages",
        "/api/lineages?limit=32&samples=1000&portraits=1",
        "/api/lineages?from=24h",
        "/api/foodweb?portraits=1",
        "/api/foodweb?at=200d",
        "/api/census?limit=1000",
        "/api/census?species=1",
        "/api/events?since=24h",
        "/api/events?kind=recovery",
        "/api/digest",
        "/api/digest?since=366d",
        "/api/report",
        "/api/report?from=366d",
    };
    printf("\n%-45s %12s %12s\n", "CPU time of a query, ms", "first", "later");
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        history *source = history_open(file, &why);
        require(source);
        long bytes;
        double first = time_answer(source, targets[i], &bytes), later = time_answer(source, targets[i], &bytes);
        printf("%-45s %12.0f %12.0f\n", targets[i], first * 1e3, later * 1e3);
        history_close(source);
    }
}

static void measure_exports(const char *file) {
    history *source = history_open(file, &why);
    require(source);
    long bytes;
    time_answer(source, "/api/species/1", &bytes);
    printf("\n%-10s %16s %16s %8s %8s\n", "Export", "half a year, s", "a year, s", "ratio", "MB");
    for (const char *const *format = history_export_formats; *format; format++) {
        double seconds[2];
        for (int halves = 1; halves <= 2; halves++) {
            char target[96];
            snprintf(target, sizeof target, "/api/export?format=%s&to=%d", *format, YEAR_TICKS / 2 * halves);
            seconds[halves - 1] = time_answer(source, target, &bytes);
        }
        printf("%-10s %16.2f %16.2f %8.2f %8.0f\n", *format, seconds[0], seconds[1], seconds[1] / seconds[0],
               bytes / 1e6);
    }
    history_close(source);
}

// Steps the world through some checkpoints, and reports the longest that the store kept the stepping thread.
static void measure_saving(const char *title, const char *folder) {
    store_def def = {.folder = folder, .new_world = sim_default_world_def(), .checkpoint_seconds = 2};
    def.new_world.fish = FISH;
    store_opening opening;
    store *saving = store_open(&def, &opening, &why);
    require(saving);
    double longest_cpu = 0, longest = 0;
    while (store_health_of(saving).checkpoints < CHECKPOINTS && store_accepts(saving, &why)) {
        sim_step(opening.world);
        double started = clock_seconds(), started_cpu = clock_thread_seconds();
        store_record_tick(saving, opening.world);
        longest_cpu = fmax(longest_cpu, clock_thread_seconds() - started_cpu);
        longest = fmax(longest, clock_seconds() - started);
    }
    printf("%-20s %12.1f %12.1f %16.1f\n", title, longest_cpu * 1e3, longest * 1e3,
           (double)store_health_of(saving).checkpoint_bytes / 1e6);
    require(store_close(saving, opening.world, &why));
    sim_destroy(opening.world);
}

static void measure_backup(const char *folder) {
    file_path file = path_with(folder, "/backup");
    double started = clock_seconds(), started_cpu = clock_thread_seconds();
    require(store_backup(folder, file.text, &why));
    printf("\nChecking and writing a backup: %.1f s of CPU, %.1f s in all\n", clock_thread_seconds() - started_cpu,
           clock_seconds() - started);
    unlink(file.text);
}

int main(int count, char **arguments) {
    if (count != 2 || arguments[1][0] == '-') {
        fputs("Usage: bench_history FOLDER\n\nWrites about 4 GB there. A second run reuses it, and shoald can serve "
              "FOLDER/year.\n",
              stderr);
        return 2;
    }
    file_path year = path_with(arguments[1], "/year"), file = folder_database(year.text);
    if (access(file.text, F_OK) != 0) require(invent_year(year.text, FISH, SPECIES, DEPTH, &why));
    printf("%d species with a chain %d deep: shoal.db has %.0f MB\n", SPECIES, DEPTH,
           (double)file_size(file.text) / 1e6);
    measure_queries(file.text);
    measure_exports(file.text);
    printf("\n%-20s %12s %12s %16s\n", "Longest pause, ms", "CPU", "wall", "checkpoint, MB");
    measure_saving("a new world", path_with(arguments[1], "/new").text);
    measure_saving("a year's history", year.text);
    measure_backup(year.text);
    return EXIT_SUCCESS;
}
