#include "server/sim/rules/balance/census.h"

#include "server/sim/rules/recording.h"
#include "server/sim/world.h"

static void close_species(sim_world *world, uint32_t slot) {
    sim_species *species = &world->species[slot];
    lineage *line = &world->lineages[slot];
    species->extinct_tick = world->tick;
    for (uint32_t cause = 0; cause < SIM_DEATH_COUNT; cause++)
        if (line->recent_deaths[cause] > line->recent_deaths[species->extinction_cause])
            species->extinction_cause = (uint8_t)cause;
    line->open = line->boosted = false;
    record_species(world, SIM_RECORD_SPECIES_EXTINCT, slot);
}

void census_close_extinct_species(sim_world *world) {
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++)
        if (world->lineages[slot].open && !world->species[slot].population) close_species(world, slot);
}

void census_count(sim_world *world) {
    world->totals.ticks_at_capacity += world->animals.count.alive >= world->animals.capacity;
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        if (!world->species[slot].population) continue;
        world->totals.ticks_at_species_cap[slot] += world->lineages[slot].room <= 0;
        if (world->tick % SIM_CENSUS_TICKS == 0) record_species(world, SIM_RECORD_CENSUS, slot);
    }
}
