// Designs such as visitors make.
#include "tests/bench/creatures/benches.h"

#include <string.h>

static const sim_species *any_living(const sim_world *world, random_stream *dice) {
    for (;;) {
        const sim_species *species = sim_species_in_slot(world, random_below(dice, SIM_SPECIES_SLOTS));
        if (species->population) return species;
    }
}

sim_design design_at_random(const sim_world *world, random_stream *dice) {
    const sim_species *model = any_living(world, dice);
    float genome[SIM_GENE_COUNT];
    memcpy(genome, model->genome, sizeof genome);
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++)
        if (random_chance(dice, 1.0f / 3)) genome[gene] = random_unit(dice);
    if (random_chance(dice, 0.5f)) {
        uint32_t food = SIM_GENE_TASTE_PLANKTON + random_below(dice, SIM_GENE_TASTE_PREY - SIM_GENE_TASTE_PLANKTON + 1);
        for (uint32_t taste = SIM_GENE_TASTE_PLANKTON; taste <= SIM_GENE_TASTE_PREY; taste++)
            genome[taste] = taste == food;
    }
    return sim_design_of(model, genome);
}

sim_design design_at_extremes(const sim_world *world, random_stream *dice) {
    static const float shares_at_one[] = {0, 0.5f, 0.5f, 1};
    float genome[SIM_GENE_COUNT], share = shares_at_one[random_below(dice, 4)];
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) genome[gene] = random_chance(dice, share);
    if (random_chance(dice, 0.5f))
        for (int taste = SIM_GENE_TASTE_PLANKTON; taste <= SIM_GENE_TASTE_PREY; taste++)
            genome[taste] = taste == SIM_GENE_TASTE_PREY;
    return sim_design_of(any_living(world, dice), genome);
}
