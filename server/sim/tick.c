// A tick: eight phases, in this order.
#include "server/sim/events/timers.h"
#include "server/sim/life/biology.h"
#include "server/sim/life/bookkeeping.h"
#include "server/sim/objects/objects.h"
#include "server/sim/world.h"

static void environment_step(sim_world *world) {
    water_step(world);
    potential_step(world);
}

static void timed(sim_world *world, sim_phase phase, void (*step)(sim_world *)) {
    uint64_t began = world->clock_ns ? world->clock_ns() : 0;
    step(world);
    world->phase_ns[phase] = world->clock_ns ? world->clock_ns() - began : 0;
}

void sim_step(sim_world *world) {
    world->tick++;
    records_clear(world);
    thread_pool_keep_awake(world->pool, true);
    timed(world, SIM_PHASE_TIMERS, timers_step);
    timed(world, SIM_PHASE_OBJECTS, objects_step);
    timed(world, SIM_PHASE_ENVIRONMENT, environment_step);
    timed(world, SIM_PHASE_BALANCE, balance_step);
    timed(world, SIM_PHASE_BIOLOGY, biology_step);
    timed(world, SIM_PHASE_PREDATORS, predators_step);
    timed(world, SIM_PHASE_FLOCKING, flocking_step);
    timed(world, SIM_PHASE_BOOKKEEPING, bookkeeping_step);
    thread_pool_keep_awake(world->pool, false);
}

const uint64_t *sim_phase_times(const sim_world *world) { return world->phase_ns; }
