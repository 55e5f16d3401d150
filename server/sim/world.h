// The world: its stores side by side. Only the simulation and its tests see inside.
#pragma once

#include "common/random.h"
#include "server/sim/sim.h"
#include "server/sim/stores/alerts.h"
#include "server/sim/stores/animal_walks.h"
#include "server/sim/stores/blooms.h"
#include "server/sim/stores/events.h"
#include "server/sim/stores/food.h"
#include "server/sim/stores/hunts.h"
#include "server/sim/stores/kin.h"
#include "server/sim/stores/leaders.h"
#include "server/sim/stores/mates.h"
#include "server/sim/stores/members.h"
#include "server/sim/stores/nudges.h"
#include "server/sim/stores/pointers.h"
#include "server/sim/stores/potential.h"
#include "server/sim/stores/records.h"
#include "server/sim/stores/round.h"
#include "server/sim/stores/scenery.h"
#include "server/sim/stores/scratch.h"
#include "server/sim/stores/settings.h"
#include "server/sim/stores/sorter.h"
#include "server/sim/stores/speciation.h"
#include "server/sim/stores/species.h"
#include "server/sim/stores/strains.h"
#include "server/sim/stores/threats.h"
#include "server/sim/stores/water.h"

#define WORLD_FIELDS(X)                                     \
    X(uint64_t, seed, )                                     \
    X(uint64_t, tick, ) /* of the step under way or done */ \
    X(uint64_t, inputs, )                                   \
    X(uint64_t, last_act_tick, ) /* for the director */     \
    X(uint32_t, fish, )                                     \
    X(uint32_t, next_species_id, )                          \
    X(uint32_t, next_food_id, )                             \
    X(uint32_t, next_object_id, )                           \
    X(uint32_t, next_event_id, )                            \
    X(uint8_t, overloaded, )

struct sim_world {
    WORLD_FIELDS(SAVED_MEMBER)
    sim_settings settings;
    sim_totals totals;
    vec2 size;

    sim_species species[SIM_SPECIES_SLOTS];
    lineage lineages[SIM_SPECIES_SLOTS];
    species_relations relations;
    member_sums members[SIM_SPECIES_SLOTS];
    speciation speciation;
    nudges nudges;

    animal_store animals;
    hunt_store hunts;
    threat_store threats;
    mating_store mating;
    food_store food;
    bloom_field blooms;
    strain_map parasites;
    scenery scenery;
    path_map paths;
    water water;
    potential_field potential;
    kin_map kin;
    round_plan round;
    event_store events;
    pointer_list scares, foci;
    leader_list leaders;
    alert_map alerts;

    // Nothing below carries from one tick to the next.
    sorter sorter;
    tick_scratch scratch;
    record_list records;
    thread_pool *pool;
    const struct kernel *kernel;
    sim_device *device;
    uint64_t (*clock_ns)(void);
    uint64_t phase_ns[SIM_PHASE_COUNT];
};

#define SETTING(world, name) ((world)->settings.values[SETTING_##name])

// Keeps the random numbers of different decisions apart. New purposes go last.
typedef enum {
    RANDOM_CREATION,
    RANDOM_BIRTH,
    RANDOM_SCHOOL,
    RANDOM_BIOLOGY,
    RANDOM_BROOD,
    RANDOM_SPECIATION,
    RANDOM_HUNT,
    RANDOM_FOOD,
    RANDOM_OBJECT,
    RANDOM_EVENT,
    RANDOM_DIRECTOR,
    RANDOM_BALANCE,
    RANDOM_INPUT,
    RANDOM_WANDER,
    RANDOM_MATING,
    RANDOM_BLOOM,
    RANDOM_PARASITES,
    RANDOM_CLIMATE,
    RANDOM_BITE,
} random_purpose;

static inline random_stream world_random(const sim_world *world, uint64_t subject, random_purpose purpose) {
    return random_keyed(world->seed, world->tick, subject, purpose);
}

// 1 for a sea, and less for a tank so small that the numbers that suit a sea would swamp it.
static inline float world_tank_scale(const sim_world *world) { return min_f(1, (float)world->fish / 4000); }

static inline rect world_area(const sim_world *world, float inset) {
    return (rect){inset, inset, world->size.x - inset, world->size.y - inset};
}

static inline vec2 world_clamp(const sim_world *world, vec2 point, float inset) {
    return clamp_inside(world->size, point, inset);
}

// Runs the job once for each ANIMAL_BLOCK of rows. Blocks never depend on the number of threads.
static inline void world_for_blocks(const sim_world *world, uint32_t rows, thread_pool_job *job, void *context) {
    thread_pool_run(world->pool, block_count(rows), job, context);
}

// Such jobs each write a list at their block's own offset. This closes the gaps, and returns the length of the whole.
static inline uint32_t world_join_lists(void *items, size_t size, const uint32_t *counts, uint32_t rows) {
    enum { LOOKAHEAD = 8 };
    uint32_t total = 0, blocks = block_count(rows);
    for (uint32_t block = 0; block < blocks; total += counts[block++]) {
        __builtin_prefetch((char *)items + (size_t)min_u(block + LOOKAHEAD, blocks - 1) * ANIMAL_BLOCK * size);
        memmove((char *)items + total * size, (char *)items + (size_t)block * ANIMAL_BLOCK * size,
                counts[block] * size);
    }
    return total;
}
