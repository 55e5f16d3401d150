// A tick: every step in its order, under the eight phases that are timed.
#include "server/sim/rules/balance/census.h"
#include "server/sim/rules/balance/open_ocean.h"
#include "server/sim/rules/balance/safety_net.h"
#include "server/sim/rules/biology/biology.h"
#include "server/sim/rules/biology/mating.h"
#include "server/sim/rules/biology/meals.h"
#include "server/sim/rules/biology/parasites.h"
#include "server/sim/rules/contacts/bodies.h"
#include "server/sim/rules/environment/blooms.h"
#include "server/sim/rules/environment/currents.h"
#include "server/sim/rules/environment/diffusion.h"
#include "server/sim/rules/environment/tending.h"
#include "server/sim/rules/events/events.h"
#include "server/sim/rules/events/timers.h"
#include "server/sim/rules/hunting/decisions.h"
#include "server/sim/rules/hunting/menace.h"
#include "server/sim/rules/objects/food.h"
#include "server/sim/rules/space/kin.h"
#include "server/sim/rules/space/rounds.h"
#include "server/sim/rules/space/sort.h"
#include "server/sim/rules/steering/leading.h"
#include "server/sim/rules/steering/movement.h"
#include "server/sim/saves/soundness.h"
#include "server/sim/world.h"

static void timers(sim_world *world) {
    pointers_expire(&world->scares, world->tick);
    pointers_expire(&world->foci, world->tick);
    round_step(world);
    schedules_fire(world);
    director_fire(world);
    events_step(world);
    events_gather_conditions(world);
}

static void objects(sim_world *world) {
    food_step(world);
    objects_tend(world);
    objects_expire(world);
    paths_update(&world->paths, world->scenery.barriers, world->scenery.barrier_count);
}

static void environment(sim_world *world) {
    water_step(world);
    blooms_step(world);
    parasites_step(world);
    potential_step(world);
}

static void balance(sim_world *world) {
    if (world->tick % SIM_TICKS_PER_SECOND != 3) return;
    safety_net_nudge(world);
    safety_net_boost_and_brake(world);
    safety_net_tune_drift(world);
}

// One job, so that the sort's first pass keeps the processor busy while the lives come from memory.
static void take_turns_and_find_movers(void *context, uint32_t block) {
    sim_world *world = context;
    due_rows due;
    biology_find_turns(world, block, &due);
    if (round_is_at(&world->round, BEAT_SORT)) sort_find_movers(world, block);
    biology_take_turns(world, block, &due);
}

// Those that die here keep their rows until the next sort, like those that are eaten.
static void biology(sim_world *world) {
    if (biology_turns_due(world).count == 0) return;
    world_for_blocks(world, world->animals.count.rows, take_turns_and_find_movers, world);
    biology_settle_turns(world);
    if (!round_is_at(&world->round, BEAT_SORT)) return;
    sort_gather_movers(world);
    sort_release_the_dead(world);
    sort_rows(world);
}

static void predators(sim_world *world) {
    if (!round_is_at(&world->round, BEAT_HUNT)) return;
    hunters_decide(world);
    hunters_renew_threats(world);
}

static void flocking(sim_world *world) {
    leaders_guide(world);
    alerts_renew(world);
    kin_renew(world);
    animals_react_and_move(world);
    meals_settle(world);
    bodies_step(world);
}

static void bookkeeping(sim_world *world) {
    // Before the births, so that immigrants find the room that the dead have left.
    open_ocean_restock(world);
    census_close_extinct_species(world);
    mating_deliver(world);
    census_count(world);
}

static void (*const phases[SIM_PHASE_COUNT])(sim_world *) = {
    [SIM_PHASE_TIMERS] = timers,     [SIM_PHASE_OBJECTS] = objects,         [SIM_PHASE_ENVIRONMENT] = environment,
    [SIM_PHASE_BALANCE] = balance,   [SIM_PHASE_BIOLOGY] = biology,         [SIM_PHASE_PREDATORS] = predators,
    [SIM_PHASE_FLOCKING] = flocking, [SIM_PHASE_BOOKKEEPING] = bookkeeping,
};

void sim_step(sim_world *world) {
    world->tick++;
    records_clear(&world->records);
    thread_pool_keep_awake(world->pool, true);
    for (uint32_t phase = 0; phase < SIM_PHASE_COUNT; phase++) {
        uint64_t began = world->clock_ns ? world->clock_ns() : 0;
        phases[phase](world);
        world->phase_ns[phase] = world->clock_ns ? world->clock_ns() - began : 0;
    }
    thread_pool_keep_awake(world->pool, false);
    assert(world->tick % 256 != 0 || world_is_sound(world, NULL));
}
