// The world owns everything. Only the simulation and its tests see inside.
#pragma once

#include "common/random.h"
#include "server/sim/contacts/bodies.h"
#include "server/sim/environment/potential.h"
#include "server/sim/environment/water.h"
#include "server/sim/events/events.h"
#include "server/sim/evolution/speciation.h"
#include "server/sim/evolution/species.h"
#include "server/sim/life/animals.h"
#include "server/sim/life/balance.h"
#include "server/sim/life/biology.h"
#include "server/sim/life/mating.h"
#include "server/sim/life/predators.h"
#include "server/sim/life/threats.h"
#include "server/sim/objects/food.h"
#include "server/sim/objects/scenery.h"
#include "server/sim/records.h"
#include "server/sim/settings.h"
#include "server/sim/sim.h"
#include "server/sim/space/detail.h"
#include "server/sim/space/round.h"
#include "server/sim/space/sort.h"
#include "server/sim/space/walks.h"
#include "server/sim/steering/flocking.h"
#include "server/sim/steering/guests.h"
#include "server/sim/steering/kernel.h"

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
    speciation speciation;
    balance balance;

    animal_store animals;
    hunt_store hunts;
    threat_store threats;
    mating_store mating;
    food_store food;
    scenery scenery;
    route_map routes;
    water water;
    potential_field potential;
    detail_tree detail;
    round_plan round;
    event_store events;
    guests guests;
    uint8_t *alerts; // by cell of the animals' grid; follows from the threats and the guests

    // Scratch: nothing below carries from one tick to the next.
    block_turns *turns;
    sorter sorter;
    packed_animals packed;
    meal_claims claims;
    body_scratch bodies;
    record_list records;
    thread_pool *pool;
    const kernel *kernel;
    uint64_t (*clock_ns)(void);
    uint64_t phase_ns[SIM_PHASE_COUNT];
};

// A sea of the size for that many fish, with nothing in it.
sim_world *world_allocate(uint32_t fish);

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
} random_purpose;

static inline random_stream world_random(const sim_world *world, uint64_t subject, random_purpose purpose) {
    return random_keyed(world->seed, world->tick, subject, purpose);
}

static inline uint64_t ticks_of(float seconds) { return (uint64_t)(seconds * SIM_TICKS_PER_SECOND); }

// 1 for a sea, and less for a tank so small that the numbers that suit a sea would swamp it.
static inline float world_tank_scale(const sim_world *world) { return min_f(1, (float)world->fish / 4000); }

static inline rect world_area(const sim_world *world, float inset) {
    return (rect){inset, inset, world->size.x - inset, world->size.y - inset};
}

static inline vec2 world_clamp(const sim_world *world, vec2 point, float inset) {
    return (vec2){clamp_f(point.x, inset, world->size.x - inset), clamp_f(point.y, inset, world->size.y - inset)};
}

// Runs the job once for each ANIMAL_BLOCK of rows. Blocks never depend on the number of threads.
static inline void world_for_blocks(const sim_world *world, uint32_t rows, thread_pool_job *job, void *context) {
    thread_pool_run(world->pool, (rows + ANIMAL_BLOCK - 1) / ANIMAL_BLOCK, job, context);
}

// Such jobs each write a list at their block's own offset. This closes the gaps, and returns the length of the whole.
static inline uint32_t world_join_lists(void *items, size_t size, const uint32_t *counts, uint32_t rows) {
    uint32_t total = 0;
    for (uint32_t block = 0; block * ANIMAL_BLOCK < rows; total += counts[block++])
        memmove((char *)items + total * size, (char *)items + (size_t)block * ANIMAL_BLOCK * size,
                counts[block] * size);
    return total;
}
