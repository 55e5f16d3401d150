#include "server/sim/genetics/habits.h"

#include "server/sim/genetics/traits.h"

#define GENE(name) species->genome[SIM_GENE_##name]

// A deep body turns on the spot among rocks, and a forked tail or a bell is for open water.
static bool keeps_to_bed(const sim_species *species) {
    return 0.9f * GENE(WIDTH) + GENE(CLAWS) + 0.3f * GENE(SHELL) + 0.4f * GENE(ANTENNAE) + 0.3f * GENE(TENTACLES) -
               0.5f * GENE(TAIL_FORK) - 1.5f * GENE(BELL) >
           0.45f;
}

habits habits_of(const sim_species *species) {
    static const float shoaling[SIM_FORMATION_COUNT] = {
        [SIM_FORMATION_SCHOOL] = 1, [SIM_FORMATION_V] = 1, [SIM_FORMATION_BALL] = 1, [SIM_FORMATION_FILE] = 0.5f};
    habits self = {.keeps_to_bed = keeps_to_bed(species)};
    if (self.keeps_to_bed) {
        self.walks = GENE(CLAWS) > 0.7f && GENE(TAIL_SPAN) < 0.25f;
    } else {
        self.shoaling = sim_species_hunts(species) ? 0 : shoaling[species->formation];
        self.night_rise = min_f(0.6f, 0.75f * genome_glow(species->genome));
    }
    return self;
}
