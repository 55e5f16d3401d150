// The longest tick of a stored world, with every kind of event, checkpoints, commits and clips. The run is made three
// times, and each tick counts at its fastest, which leaves out what the machine adds and nothing that the world does.
#include "common/memory.h"
#include "server/app/clips/recorder.h"
#include "server/store/saved_world.h"
#include "tests/bench/tick/measuring.h"
#include "tests/bench/tick/parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REPLAYS = 3, SETTLING_TICKS = 240, TICKS = 2400 };
enum { EVENT_PERIOD = 61, CHECKPOINT_PERIOD = 601 }; // primes, so that they meet the tick's own periodic work

typedef struct {
    double fastest_ns[TICKS];
    const char *events[TICKS];
    uint64_t hash, checkpoints, clips;
} replays;

static void apply(store *disk, sim_world *world, sim_input input, const char *name) {
    failure why;
    snprintf(input.name, sizeof input.name, "%s", name);
    if (!store_apply(disk, world, &input, NULL, &why)) give_up(why.message);
}

static bool has_checkpoint(uint32_t tick) { return tick % CHECKPOINT_PERIOD == EVENT_PERIOD / 2; }

// What a server does for a tick. It would commit and save by the clock, which no replay could repeat.
static void time_eventful_ticks(replays *self, store *disk, sim_world *world) {
    recorder *filming = recorder_create(disk);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        const sim_event_kind *kind = tick % EVENT_PERIOD == 0 ? sim_event_kind_at(tick / EVENT_PERIOD) : NULL;
        self->events[tick] = kind ? kind->name : NULL;
        uint64_t began = wall_ns();
        if (kind) apply(disk, world, (sim_input){.kind = SIM_INPUT_EVENT}, kind->name);
        sim_step(world);
        store_record_tick(disk, world);
        if (has_checkpoint(tick)) store_checkpoint(disk, world);
        if (kind || tick % SIM_TICKS_PER_SECOND == 0) store_commit(disk, world);
        recorder_watch(filming, world);
        double taken = (double)(wall_ns() - began);
        self->fastest_ns[tick] = self->hash ? fmin(self->fastest_ns[tick], taken) : taken;
    }
    recorder_destroy(filming);
}

static uint64_t count_clips_since(const char *folder, uint64_t tick) {
    failure why;
    saved_world saved;
    if (!saved_world_open(&saved, folder, DATABASE_READ, &why)) give_up(why.message);
    uint64_t count = 0;
    for (sqlite3_stmt *rows = database_query(&saved.db, "SELECT first_tick FROM clips");
         database_next(&saved.db, rows);)
        count += (uint64_t)row_int(rows, 0) >= tick;
    saved_world_close(&saved, NULL);
    return count;
}

static void replay(replays *self, const char *aged_folder, thread_pool *pool) {
    char folder[] = "/tmp/shoal-bench-XXXXXX";
    if (!mkdtemp(folder)) give_up("cannot make a folder in /tmp");
    run_program((const char *[]){"cp", "-RT", aged_folder, folder, NULL}, NULL, 0);
    failure why;
    store_opening opening;
    store_def def = {.folder = folder, .engine.pool = pool, .checkpoint_seconds = 3600, .archive_bytes = 1000000000};
    store *disk = store_open(&def, &opening, &why);
    if (!disk) give_up(why.message);
    sim_world *world = opening.world;
    apply(disk, world, (sim_input){.kind = SIM_INPUT_SET, .amount = DETAIL_FULL}, "sim.detail");
    for (uint32_t tick = 0; tick < SETTLING_TICKS; tick++) {
        sim_step(world);
        store_record_tick(disk, world);
    }
    time_eventful_ticks(self, disk, world);
    self->checkpoints = store_health_of(disk).checkpoints;
    if (self->hash && sim_hash(world) != self->hash) give_up("the replays made different worlds");
    self->hash = sim_hash(world);
    if (!store_close(disk, world, &why)) give_up(why.message);
    self->clips = count_clips_since(folder, world->tick - TICKS);
    sim_destroy(world);
    run_program((const char *[]){"rm", "-r", folder, NULL}, NULL, 0);
    if (self->clips == 0 || self->checkpoints == 0) give_up("a replay made no clip, or no checkpoint");
}

static void measure_on(const char *aged_folder, uint32_t threads) {
    replays *self = memory_zeroed(1, sizeof *self);
    thread_pool *pool = thread_pool_create(threads);
    for (int i = 0; i < REPLAYS; i++) replay(self, aged_folder, pool);
    thread_pool_destroy(pool);
    uint32_t worst = 0, events = 0;
    double with_event = 0, with_checkpoint = 0, with_neither = 0;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        double *longest = self->events[tick] ? &with_event : has_checkpoint(tick) ? &with_checkpoint : &with_neither;
        *longest = fmax(*longest, self->fastest_ns[tick]);
        worst = self->fastest_ns[tick] > self->fastest_ns[worst] ? tick : worst;
        events += self->events[tick] != NULL;
    }
    double longest = self->fastest_ns[worst], median = quantile(self->fastest_ns, TICKS, 0.5);
    printf("%u thread%s, %u events, %llu checkpoints, %llu clips: the longest is tick %u (%s), of %.1f ms\n", threads,
           threads > 1 ? "s" : "", events, (unsigned long long)self->checkpoints, (unsigned long long)self->clips,
           worst,
           self->events[worst]     ? self->events[worst]
           : has_checkpoint(worst) ? "a checkpoint"
                                   : "neither",
           longest / 1e6);
    report("longest tick / median", longest / median, UNDER, 2);
    note("  of those with an event", with_event / median);
    note("  of those with a checkpoint", with_checkpoint / median);
    note("  of those with neither", with_neither / median);
    note("  99th percentile / median", quantile(self->fastest_ns, TICKS, 0.99) / median);
    free(self);
}

void measure_spikes(const char *aged_folder) {
    measure_on(aged_folder, 1);
    measure_on(aged_folder, 2);
}
