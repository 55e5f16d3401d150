#include "server/sim/rules/balance/census.h"

#include "server/sim/rules/recording.h"
#include "server/sim/world.h"

// Most members of a fading species die old. Anything else that took this share of them is why too few were born.
static const float telling_share = 0.2f;

static uint32_t heaviest(const float *weights, uint32_t count) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++)
        if (weights[i] > weights[best]) best = i;
    return best;
}

static sim_death cause_of_extinction(const lineage *line) {
    float untimely[SIM_DEATH_COUNT], total = 0;
    for (uint32_t cause = 0; cause < SIM_DEATH_COUNT; cause++) {
        total += line->recent_deaths[cause];
        untimely[cause] = cause == SIM_DEATH_OLD_AGE ? 0 : line->recent_deaths[cause];
    }
    uint32_t cause = heaviest(untimely, SIM_DEATH_COUNT);
    return untimely[cause] >= telling_share * total ? cause : SIM_DEATH_OLD_AGE;
}

// The id of the species that weighs most, or 0.
static uint32_t chief_of(const sim_world *world, const float *weights_by_slot) {
    uint32_t slot = heaviest(weights_by_slot, SIM_SPECIES_SLOTS);
    return weights_by_slot[slot] > 0 ? world->species[slot].id : 0;
}

static void record_meals(sim_world *world, uint32_t slot) {
    lineage *line = &world->lineages[slot];
    sim_meals meals = {.species = world->species[slot].id};
    bool ate = false;
    for (uint32_t kind = 0; kind < SIM_FOOD_KIND_COUNT; kind++) {
        meals.foods[kind] = (uint32_t)line->meals[kind];
        line->meals[kind] -= (float)meals.foods[kind];
        ate |= meals.foods[kind] > 0;
    }
    for (uint32_t prey = 0; prey < SIM_SPECIES_SLOTS; prey++) {
        if (!line->kills[prey]) continue;
        meals.prey[meals.prey_count].species = world->species[prey].id;
        meals.prey[meals.prey_count++].kills = line->kills[prey];
        line->kills[prey] = 0;
    }
    if (ate || meals.prey_count) records_add(&world->records, SIM_RECORD_MEALS, world->tick)->meals = meals;
}

static void close_species(sim_world *world, uint32_t slot) {
    sim_species *species = &world->species[slot];
    lineage *line = &world->lineages[slot];
    species->extinct_tick = world->tick;
    sim_death cause = species->extinction_cause = cause_of_extinction(line);
    species->extinction_species = cause == SIM_DEATH_PREDATION    ? chief_of(world, line->recent_hunters)
                                  : cause == SIM_DEATH_STARVATION ? chief_of(world, line->recent_prey)
                                                                  : 0;
    line->open = line->boosted = line->boost_recorded = line->braked = false;
    record_meals(world, slot);
    record_species(world, SIM_RECORD_SPECIES_EXTINCT, slot);
}

void census_close_extinct_species(sim_world *world) {
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++)
        if (world->lineages[slot].open && !world->species[slot].population) close_species(world, slot);
}

void census_count(sim_world *world) {
    world->totals.ticks_at_capacity += world->animals.count.alive >= world->animals.capacity;
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++)
        world->totals.ticks_at_species_cap[slot] += world->lineages[slot].braked;
    if (world->tick % SIM_CENSUS_TICKS != 0) return;
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        if (!world->species[slot].population) continue;
        members_describe(&world->members[slot], &world->species[slot]);
        record_meals(world, slot);
        record_species(world, SIM_RECORD_CENSUS, slot);
    }
    species_relate(&world->relations, world->species, world->lineages);
}
