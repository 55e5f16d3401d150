#include "server/sim/rules/events/timers.h"

#include "server/sim/rules/events/catalogue.h"
#include "server/sim/rules/events/events.h"
#include "server/sim/world.h"

void schedules_fire(sim_world *world) {
    for (uint32_t i = 0; i < world->events.schedule_count; i++) {
        schedule *plan = &world->events.schedules[i];
        if (world->tick < plan->next_tick) continue;
        plan->next_tick = world->tick + plan->period;
        event_fire(world, plan->kind, plan->placed ? &plan->position : NULL, plan->strength, SIM_SOURCE_SCHEDULE);
    }
}

// NONE if all are barred.
static uint32_t pick_by_odds(uint64_t barred, random_stream *random) {
    uint32_t picked = NONE;
    float total = 0;
    for (uint32_t kind = 0; event_def_at(kind); kind++) {
        if (barred >> kind & 1) continue;
        total += event_def_at(kind)->odds;
        if (random_chance(random, event_def_at(kind)->odds / total)) picked = kind;
    }
    return picked;
}

void director_fire(sim_world *world) {
    if (SETTING(world, director) == 0 ||
        world->tick < world->last_act_tick + ticks_of(SETTING(world, director_seconds)))
        return;
    random_stream random = world_random(world, 0, RANDOM_DIRECTOR);
    world->last_act_tick = world->tick;
    uint32_t kind = pick_by_odds(events_barred(&world->events), &random);
    if (kind != NONE) event_fire(world, kind, NULL, 1, SIM_SOURCE_DIRECTOR);
}
