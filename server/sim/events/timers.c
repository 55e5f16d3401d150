#include "server/sim/events/timers.h"

#include "server/sim/events/catalogue.h"
#include "server/sim/world.h"

static void run_schedules(sim_world *world) {
    for (uint32_t i = 0; i < world->events.schedule_count; i++) {
        schedule *plan = &world->events.schedules[i];
        if (world->tick < plan->next_tick) continue;
        plan->next_tick = world->tick + plan->period;
        event_fire(world, plan->kind, plan->placed ? &plan->position : NULL, plan->strength, SIM_SOURCE_SCHEDULE);
    }
}

static uint32_t pick_by_odds(random_stream *random) {
    uint32_t picked = 0;
    float total = 0;
    for (uint32_t kind = 0; event_def_at(kind); kind++) {
        total += event_def_at(kind)->odds;
        if (random_chance(random, event_def_at(kind)->odds / total)) picked = kind;
    }
    return picked;
}

static void run_director(sim_world *world) {
    if (SETTING(world, director) == 0 ||
        world->tick < world->last_act_tick + ticks_of(SETTING(world, director_seconds)))
        return;
    random_stream random = world_random(world, 0, RANDOM_DIRECTOR);
    world->last_act_tick = world->tick;
    event_fire(world, pick_by_odds(&random), NULL, 1, SIM_SOURCE_DIRECTOR);
}

void timers_step(sim_world *world) {
    guests_expire(world);
    round_step(world);
    run_schedules(world);
    run_director(world);
    events_step(world);
    events_gather_conditions(world);
}
