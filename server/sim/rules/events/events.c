#include "server/sim/rules/events/events.h"

#include "server/sim/rules/events/catalogue.h"
#include "server/sim/rules/events/climate.h"
#include "server/sim/rules/events/effects.h"
#include "server/sim/rules/objects/placement.h"
#include "server/sim/rules/recording.h"
#include "server/sim/world.h"

uint32_t event_fire(sim_world *world, uint32_t kind, const vec2 *place, float strength, sim_source source) {
    event_store *store = &world->events;
    if (store->active_count == SIM_MAX_EVENTS) return 0;
    const event_def *def = event_def_at(kind);
    event *self = &store->active[store->active_count++];
    *self =
        (event){.start_tick = world->tick,
                .end_tick = world->tick + ticks_of(def->about.seconds),
                .id = world->next_event_id++,
                .kind = kind,
                .position = vec2_scale(world->size, 0.5f),
                .radius = def->about.global ? vec2_length(world->size) / 2 : min_f(def->radius, 0.35f * world->size.y),
                .strength = strength};
    random_stream random = world_random(world, self->id, RANDOM_EVENT);
    if (!def->about.global) {
        self->position = place ? *place : water_point(world, 0.1f * world->size.y, &random);
        if (land_covers(&world->scenery.land, self->position))
            self->position = scenery_above_land(&world->scenery, self->position);
    }
    record_happening(world, def->about.name, source, def->about.global ? NULL : &self->position, 0, "strength %.2g",
                     strength);
    for (int i = 0; i < EFFECTS_PER_EVENT; i++) effect_start(world, self, def->effects[i], &random);
    return self->id;
}

void event_cancel(sim_world *world, uint32_t index) {
    event_store *store = &world->events;
    const event *self = &store->active[index];
    for (int i = 0; i < EFFECTS_PER_EVENT; i++) effect_cancel(world, self, event_def_at(self->kind)->effects[i]);
    memmove(&store->active[index], &store->active[index + 1], (--store->active_count - index) * sizeof *self);
}

void events_step(sim_world *world) {
    event_store *store = &world->events;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < store->active_count; index++) {
        const event *self = &store->active[index];
        if (world->tick >= self->end_tick) continue;
        if ((world->tick - self->start_tick) % PULSE_TICKS == 1) {
            random_stream random = world_random(world, self->id, RANDOM_EVENT);
            for (int i = 0; i < EFFECTS_PER_EVENT; i++)
                effect_pulse(world, self, event_def_at(self->kind)->effects[i], &random);
        }
        store->active[kept++] = *self;
    }
    store->active_count = kept;
}

// The share of a cycle that has passed. It is worked out from the tick, so it is as exact in a year as today.
static float cycle_share(uint64_t tick, float seconds, float at_tick_zero) {
    uint64_t period = (uint64_t)seconds * SIM_TICKS_PER_SECOND;
    float share = (float)(tick % period) / (float)period + at_tick_zero;
    return share - floorf(share);
}

// An event's hold on the conditions comes and goes over two seconds.
static float influence_of(const event *self, uint64_t tick) {
    if (tick >= self->end_tick) return 0;
    return min_f(1, min_f((float)(tick - self->start_tick), (float)(self->end_tick - tick)) / 120);
}

void events_gather_conditions(sim_world *world) {
    conditions *now = &world->events.conditions;
    for (int i = 0; i < CONDITION_COUNT; i++) now->factors[i] = 1;
    for (uint32_t index = 0; index < world->events.active_count; index++) {
        const event *self = &world->events.active[index];
        for (int i = 0; i < EFFECTS_PER_EVENT; i++) {
            effect what = event_def_at(self->kind)->effects[i];
            if (what.kind != EFFECT_CONDITION) continue;
            float change = (what.amount - 1) * self->strength * influence_of(self, world->tick);
            now->factors[what.what] = clamp_f(now->factors[what.what] + change, min_f(0, 3 * what.amount), 25);
        }
    }
    // A world opens on a spring morning.
    now->time_of_day = cycle_share(world->tick, SETTING(world, day_seconds), 0.36f);
    now->time_of_year = cycle_share(world->tick, SETTING(world, year_seconds), 0.125f);
    now->season = sine_of_turns(now->time_of_year - 0.125f) * SETTING(world, seasons);
    now->daylight = clamp_f(0.65f + sine_of_turns(now->time_of_day - 0.25f), 0, 1) * now->factors[CONDITION_LIGHT];
    now->climate = climate_of(world);
}

water_cell events_stir(const sim_world *world, vec2 point) {
    water_cell sum = {0};
    for (uint32_t index = 0; index < world->events.active_count; index++) {
        const event *self = &world->events.active[index];
        const effect *effects = event_def_at(self->kind)->effects;
        for (int i = 0; i < EFFECTS_PER_EVENT; i++) {
            if (effects[i].kind < EFFECT_HEAT || effects[i].kind > EFFECT_WAVE) continue;
            water_cell added = effect_stir(world, self, effects[i], point);
            sum = (water_cell){vec2_add(sum.flow, added.flow), sum.celsius + added.celsius};
        }
    }
    return (water_cell){vec2_limit(sum.flow, 6), clamp_f(sum.celsius, -15, 25)};
}
