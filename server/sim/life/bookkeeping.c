#include "server/sim/life/bookkeeping.h"

#include "server/sim/world.h"

void bookkeeping_step(sim_world *world) {
    // Before the births, so that immigrants find the room that the dead have left.
    balance_settle_extinctions(world);
    mating_deliver(world);

    world->totals.ticks_at_capacity += world->animals.count.alive >= world->animals.capacity;
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        if (!world->species[slot].population) continue;
        world->totals.ticks_at_species_cap[slot] += world->lineages[slot].room <= 0;
        if (world->tick % SIM_CENSUS_TICKS == 0) record_species(world, SIM_RECORD_CENSUS, slot);
    }
}

const sim_totals *sim_totals_of(const sim_world *world) { return &world->totals; }
