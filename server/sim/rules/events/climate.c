#include "server/sim/rules/events/climate.h"

#include "server/sim/world.h"

enum { HOUR = 3600 * SIM_TICKS_PER_SECOND, SHORT_SPELL = 2 * HOUR, LONG_SPELL = 19 * HOUR };
static const float most_celsius = 2, most_growth = 0.4f; // either way, at a water.climate of 1

// From -1 to 1. The first is 0, so that a world opens in the usual weather.
static float spell_value(const sim_world *world, uint64_t spell, uint64_t subject) {
    random_stream random = random_keyed(world->seed, spell, subject, RANDOM_CLIMATE);
    return spell ? random_between(&random, -1, 1) : 0;
}

static float ease_through_spells(const sim_world *world, uint64_t ticks, uint64_t subject) {
    uint64_t spell = world->tick / ticks;
    float share = (float)(world->tick % ticks) / (float)ticks;
    return mix_f(spell_value(world, spell, subject), spell_value(world, spell + 1, subject),
                 share * share * (3 - 2 * share));
}

static float wander(const sim_world *world, uint64_t subject) {
    return SETTING(world, climate) * (0.4f * ease_through_spells(world, SHORT_SPELL, 2 * subject) +
                                      0.6f * ease_through_spells(world, LONG_SPELL, 2 * subject + 1));
}

climate climate_of(const sim_world *world) {
    climate self = {.celsius = most_celsius * wander(world, SIM_FOOD_KIND_COUNT)};
    for (uint32_t kind = 0; kind < SIM_FOOD_KIND_COUNT; kind++)
        self.growth[kind] = max_f(0, 1 + most_growth * wander(world, kind));
    return self;
}
