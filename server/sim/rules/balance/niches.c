#include "server/sim/rules/balance/niches.h"

#include "server/sim/genetics/founders.h"
#include "server/sim/world.h"

// A niche holds this many times its founder's share: of the intended population, or, for hunters, of the living prey.
static const float prey_headroom = 1.5f, hunter_headroom = 1.75f;
// A rival in the same niche crowds a species this much, beside one of its own. A founder is harder to displace.
static const float niche_overlap = 0.7f, founder_overlap = 0.45f;

void niches_measure_room(sim_world *world) {
    const animal_counts *count = &world->animals.count;
    float in_niche[SIM_FOUNDERS] = {0}, fish = (float)world->fish, prey = (float)(count->alive - count->hunters);
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++)
        in_niche[world->lineages[slot].niche] += (float)world->species[slot].population;
    float sea_room = clamp_f(((float)world->animals.capacity - (float)count->alive) / (0.35f * fish), 0, 1);
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        lineage *line = &world->lineages[slot];
        float base = sim_species_hunts(&world->species[slot]) ? hunter_headroom * prey : prey_headroom * fish;
        float cap = founders[line->niche].share * base + (sim_species_hunts(&world->species[slot]) ? 1 : 5);
        float crowd = mix_f((float)world->species[slot].population, in_niche[line->niche],
                            slot < SIM_FOUNDERS ? founder_overlap : niche_overlap);
        // Crowding bites long before the limit, so that a bad season does not leave the long-lived stuck above it.
        float uncrowded = square_f(max_f(0, 1 - crowd / cap));
        // Beyond the niche's limit breeding is rare; only a species that fills it alone stops altogether.
        float unfilled = max_f(0, 1 - (float)world->species[slot].population / cap);
        line->room = max_f(uncrowded, 0.04f * square_f(unfilled)) * sea_room;
    }
}

bool species_in_grace(const sim_world *world, uint32_t slot) {
    return slot >= SIM_FOUNDERS &&
           world->tick < world->species[slot].born_tick + ticks_of(SETTING(world, grace_seconds));
}

// A new species has left its parasites behind, and they catch up, the sooner in a sea crowded with species. The
// founders have long since come to terms with theirs. This is what keeps the tree turning over for years.
void parasites_adapt(sim_world *world) {
    float newcomers = max_f(0, (float)species_alive_count(world->species) - SIM_FOUNDERS);
    float crowding = square_f(0.4f + newcomers / (33 * world_tank_scale(world)));
    for (uint32_t slot = SIM_FOUNDERS; slot < SIM_SPECIES_SLOTS; slot++) {
        lineage *line = &world->lineages[slot];
        if (line->open && !species_in_grace(world, slot))
            line->parasites += 5e-6f * SETTING(world, parasites) * crowding / line->hardiness;
    }
}
