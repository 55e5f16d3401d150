#include "server/sim/rules/balance/safety_net.h"

#include "server/sim/genetics/founders.h"
#include "server/sim/rules/balance/niches.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/recording.h"
#include "server/sim/world.h"

static const float usual_hunter_share = 0.015f, boost = 3;

void safety_net_nudge(sim_world *world) {
    const animal_counts *count = &world->animals.count;
    float growth = 1, hunter_fertility = 1;
    if (SETTING(world, balance) != 0) {
        float pressure = ((float)count->hunters + 1) / (usual_hunter_share * (float)count->alive + 1);
        float shortfall = 1 - (float)count->alive / (float)world->fish;
        growth = clamp_f(1 + 0.2f * (pressure - 1) + 1.5f * shortfall, 0.7f, 1.8f);
        hunter_fertility = clamp_f(1 / pressure, 0.7f, 1.5f);
    }
    world->nudges.food = mix_f(world->nudges.food, growth, 0.03f);
    world->nudges.hunter_fertility = mix_f(world->nudges.hunter_fertility, hunter_fertility, 0.03f);
}

void safety_net_boost_the_few(sim_world *world) {
    uint32_t few = max_u(2, world->fish / 2000);
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = &world->species[slot];
        lineage *line = &world->lineages[slot];
        // A boost lasts until the founder is well clear, so that it is not recorded again and again.
        bool endangered = slot < SIM_FOUNDERS && species->population < (line->boosted ? 2 * few : few);
        bool boosted = SETTING(world, balance) != 0 && line->open && (endangered || species_in_grace(world, slot));
        if (boosted && !line->boosted)
            record_happening(world, "fertility-boost", SIM_SOURCE_BALANCE, NULL, species->id, "%s, with %u members",
                             endangered ? "endangered" : "new", species->population);
        line->boosted = boosted;
    }
}

float balance_fertility(const sim_world *world, uint32_t slot) {
    const lineage *line = &world->lineages[slot];
    // A new species needs help only until it is a few schools strong.
    bool helped = line->boosted && world->species[slot].population <
                                       max_u(12, (uint32_t)(founders[line->niche].share * (float)world->fish / 10));
    float fertility = helped ? boost * max_f(line->room, 0.1f) : line->room;
    fertility *= world->events.conditions.factors[CONDITION_FERTILITY];
    return sim_species_hunts(&world->species[slot]) ? fertility * world->nudges.hunter_fertility
                                                    : fertility * (1 + 0.45f * world->events.conditions.season);
}

// Returns how many there was room for.
static uint32_t bring_immigrants(sim_world *world, uint32_t slot) {
    random_stream random = world_random(world, slot, RANDOM_BALANCE);
    const sim_species *species = &world->species[slot];
    uint32_t wanted = max_u(sim_species_hunts(species) ? 1 + (world->fish >= 1000) : 6,
                            (uint32_t)(founders[slot].share * (float)world->fish / 12));
    // Leave room for any other founder that died out in the same tick.
    uint32_t space =
        min_u(world->animals.capacity - world->animals.count.alive, world->hunts.capacity - world->hunts.count);
    wanted = min_u(wanted, max_u(1, space / SIM_FOUNDERS));
    uint32_t arrived = 0;
    for (uint32_t left = wanted; left > 0;) {
        uint32_t school = min_u(left, species_group_size(world, slot, &random));
        arrived += animal_add_school(world, slot, species_home_water(world, slot, school, &random), school);
        left -= school;
    }
    return arrived;
}

// One that was recorded as extinct, while the net was off or the sea was full, goes on under its own id.
static void restock(sim_world *world, uint32_t slot) {
    sim_species *species = &world->species[slot];
    lineage *line = &world->lineages[slot];
    bool was_extinct = !line->open;
    line->open = true;
    uint32_t arrived = bring_immigrants(world, slot);
    if (!arrived) {
        line->open = !was_extinct;
    } else if (was_extinct) {
        uint64_t absent_seconds = (world->tick - species->extinct_tick) / SIM_TICKS_PER_SECOND;
        species->extinct_tick = species->extinction_cause = 0;
        record_species(world, SIM_RECORD_SPECIES_RETURNED, slot);
        record_happening(world, "immigration", SIM_SOURCE_BALANCE, NULL, species->id,
                         "%u arrived, %llu s after it died out", arrived, (unsigned long long)absent_seconds);
    } else {
        record_happening(world, "immigration", SIM_SOURCE_BALANCE, NULL, species->id, "%u arrived", arrived);
    }
}

void safety_net_restock(sim_world *world) {
    if (SETTING(world, balance) == 0) return;
    for (uint32_t slot = 0; slot < SIM_FOUNDERS; slot++)
        if (!world->species[slot].population) restock(world, slot);
}
