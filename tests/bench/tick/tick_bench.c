// What a tick of the whole ecosystem costs, as ratios within one run. Exits with 1 if a target is missed.
#include "common/memory.h"
#include "server/store/saved_world.h"
#include "tests/bench/tick/measuring.h"
#include "tests/bench/tick/parts.h"

#include <stdio.h>
#include <string.h>

enum { AGED_FISH = 100000, AGED_TICKS = 2 * 3600 * SIM_TICKS_PER_SECOND, AGED_SETTLING_TICKS = 1800 };
enum { MILLION = 1000000, MILLION_SETTLING_TICKS = 1200 };

static sim_world *settled(sim_world *world, uint32_t ticks) {
    sim_engine two = {.pool = thread_pool_create(2)};
    SETTING(world, detail) = DETAIL_FULL;
    time_ticks(world, two, ticks);
    thread_pool_destroy(two.pool);
    printf("%u animals at tick %llu, with %.1f neighbours within 60 units; kernel %s\n", world->animals.count.alive,
           (unsigned long long)world->tick, sim_survey_of(world).neighbours, sim_kernel_name(world));
    return world;
}

// The world of the folder's newest checkpoint.
static sim_world *load_aged(const char *folder) {
    saved_world saved;
    failure why;
    if (!saved_world_open(&saved, folder, DATABASE_PEEK, &why)) give_up(why.message);
    sim_world *world = checkpoint_file_load(&saved.checkpoints[0]);
    if (!world) give_up(saved.checkpoints[0].why.message);
    saved_world_close(&saved, NULL);
    if (world->fish != AGED_FISH || world->tick < AGED_TICKS)
        give_up("that is not a world of 100,000 fish that is two hours old");
    return world;
}

static bool run_part(const char *part, const char *folder) {
    sim_world *world;
    if (!folder && strcmp(part, "million") == 0) {
        sim_world_def def = sim_default_world_def();
        def.fish = MILLION;
        measure_million(world = settled(sim_create(&def, NULL), MILLION_SETTLING_TICKS));
    } else if (folder && strcmp(part, "one") == 0) {
        measure_one_thread(world = settled(load_aged(folder), AGED_SETTLING_TICKS));
        measure_crush(world);
    } else if (folder && strcmp(part, "two") == 0) {
        measure_threads(world = settled(load_aged(folder), AGED_SETTLING_TICKS));
    } else if (folder && strcmp(part, "spikes") == 0) {
        world = load_aged(folder);
        measure_spikes(folder);
    } else {
        return false;
    }
    sim_destroy(world);
    return true;
}

int main(int count, char **arguments) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (count < 2 || count > 3 || !run_part(arguments[1], count == 3 ? arguments[2] : NULL))
        give_up("usage: bench_tick (one | two | spikes) AGED_FOLDER, or bench_tick million; see run.sh");
    return any_target_was_missed();
}
