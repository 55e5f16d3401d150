#include "server/sim/genetics/diet.h"

#define GENE(name) genome[SIM_GENE_##name]

enum { NATURAL_FOOD_COUNT = 5 };
static const struct {
    sim_food_kind kind;
    sim_gene taste;
    float best_length; // units
} foods[NATURAL_FOOD_COUNT] = {
    {SIM_FOOD_PLANKTON, SIM_GENE_TASTE_PLANKTON, 11.5f}, {SIM_FOOD_ALGAE, SIM_GENE_TASTE_ALGAE, 15.5f},
    {SIM_FOOD_KRILL, SIM_GENE_TASTE_KRILL, 13},          {SIM_FOOD_CARRION, SIM_GENE_TASTE_CARRION, 17},
    {SIM_FOOD_DETRITUS, SIM_GENE_TASTE_DETRITUS, 10.5f},
};

// The share of the gut's neglect of a food that it makes good: at 0, two tastes would each yield exactly half.
static const float breadth_relief = 0.1f, omnivore_breadth_relief = 0.6f;
// A mouth that is too small is the worse fault: half the best length yields a third, and twice it seven tenths.
static const float latitude_below = 1.15f, latitude_above = 2.3f;
static const float prey_latitude = 2.6f;
static const float least_preference = 0.15f; // below which it does not turn aside for a food
static const float animal_food_of_tier_2 = 0.31f, algae_of_a_grazer = 0.55f; // shares of its tastes
static const float length_of_tier_4 = 38,
                   length_of_tier_5 = 62; // units: the longer a hunter, the more hunters it can swallow
static const float least_prey_share = 0.08f, most_prey_share = 0.6f; // of a hunter's length

// Several bodies gather each food equally well, since any of these will do and more of them add less and less.
static float tools_for(const float *genome, sim_food_kind kind) {
    switch (kind) {
    case SIM_FOOD_PLANKTON:
        return 0.5f * GENE(FIN_RAYS) + 0.5f * GENE(TAIL_FORK) + 0.4f * GENE(ELONGATION) + 0.9f * GENE(BELL) +
               0.6f * GENE(TENTACLES) + 0.6f * GENE(FLUKE) + 0.3f * GENE(ANTENNAE);
    case SIM_FOOD_KRILL:
        return 0.6f * GENE(EYE) + 0.5f * GENE(JAW) + 0.4f * GENE(TAIL_FORK) + 0.8f * GENE(LURE) +
               0.6f * GENE(TENTACLES) + 0.3f * GENE(LUMINANCE) + 0.3f * GENE(HEAD_POINT);
    case SIM_FOOD_ALGAE:
        return 0.6f * GENE(WIDTH) + 0.5f * GENE(PECTORAL) + 0.4f * GENE(DORSAL_LENGTH) + 0.3f * GENE(HEAD_POINT) +
               0.4f * GENE(SHELL) + 0.3f * GENE(SPINES) + 0.3f * GENE(DORSAL_HEIGHT);
    case SIM_FOOD_CARRION: return 0.9f * GENE(CLAWS) + 0.6f * GENE(JAW) + 0.4f * GENE(ANTENNAE) + 0.4f * GENE(SHELL);
    default:
        return 0.6f * GENE(ANTENNAE) + 0.7f * GENE(CLAWS) + 0.3f * GENE(TAPER) + 0.5f * GENE(TENTACLES) +
               0.3f * GENE(SHELL);
    }
}

static float skill_with(float tools) { return 0.55f + 0.75f * tools / (tools + 0.8f); }

static float size_fit(float length, float best, float latitude) {
    return 1 / (1 + square_f((length / best - best / length) / latitude));
}

static float sum_of_tastes(const float *genome) {
    float sum = 0.001f;
    for (int gene = SIM_GENE_TASTE_PLANKTON; gene <= SIM_GENE_TASTE_PREY; gene++) sum += genome[gene];
    return sum;
}

void diet_yields(const float *genome, float length, bool omnivore, float yields[DIET_SOURCE_COUNT]) {
    float tastes = sum_of_tastes(genome), relief = omnivore ? omnivore_breadth_relief : breadth_relief;
    // One that holds its heading is slow to turn aside for a piece, and sweeps more water.
    float steadiness = 0.06f * (GENE(ALIGNMENT) - 0.5f);
    for (int i = 0; i < NATURAL_FOOD_COUNT; i++) {
        sim_food_kind kind = foods[i].kind;
        float share = genome[foods[i].taste] / tastes;
        bool drifts = kind == SIM_FOOD_PLANKTON || kind == SIM_FOOD_KRILL;
        yields[kind] =
            share * (1 + relief * (1 - share)) * skill_with(tools_for(genome, kind)) *
            size_fit(length, foods[i].best_length, length < foods[i].best_length ? latitude_below : latitude_above) *
            (drifts ? 1 + steadiness : 1 - steadiness);
    }
    yields[SIM_FOOD_PELLETS] = 1;
    yields[DIET_PREY] = 0.5f + 0.5f * GENE(TASTE_PREY) / tastes;
}

float diet_prey_fit(float prey_size_gene, float length, float prey_length) {
    return size_fit(prey_length, length * mix_f(least_prey_share, most_prey_share, prey_size_gene), prey_latitude);
}

bool diet_is_hunters(const float *genome) { return GENE(TASTE_PREY) > 0.5f * sum_of_tastes(genome); }

sim_food_kind sim_species_main_food(const sim_species *species) {
    sim_food_kind best = foods[0].kind;
    for (int i = 1; i < NATURAL_FOOD_COUNT; i++)
        if (species->food_preference[foods[i].kind] > species->food_preference[best]) best = foods[i].kind;
    return best;
}

static void describe_forager(sim_species *species) {
    const float *genome = species->genome;
    float strongest = 0.001f, tastes = sum_of_tastes(genome) - GENE(TASTE_PREY);
    for (int i = 0; i < NATURAL_FOOD_COUNT; i++) strongest = max_f(strongest, genome[foods[i].taste]);
    for (int i = 0; i < NATURAL_FOOD_COUNT; i++) {
        float preference = genome[foods[i].taste] / strongest;
        species->food_preference[foods[i].kind] = preference < least_preference ? 0 : preference;
    }
    species->food_preference[SIM_FOOD_PELLETS] = 1;
    species->trophic_tier = GENE(TASTE_KRILL) + GENE(TASTE_CARRION) > animal_food_of_tier_2 * tastes ? 2 : 1;
    switch (sim_species_main_food(species)) {
    case SIM_FOOD_PLANKTON: species->diet = SIM_DIET_FILTER_FEEDER; break;
    case SIM_FOOD_KRILL: species->diet = SIM_DIET_OMNIVORE; break;
    case SIM_FOOD_ALGAE:
        species->diet = GENE(TASTE_ALGAE) > algae_of_a_grazer * tastes ? SIM_DIET_GRAZER : SIM_DIET_OMNIVORE;
        break;
    default: species->diet = SIM_DIET_SCAVENGER;
    }
}

void diet_describe(sim_species *species) {
    if (!sim_species_hunts(species)) {
        describe_forager(species);
        return;
    }
    float length = species->traits[SIM_TRAIT_SIZE];
    species->trophic_tier = length < length_of_tier_4 ? 3 : length < length_of_tier_5 ? 4 : 5;
}

void diet_set_genes(sim_species *species) {
    const float usual_prey_length = 13;
    float *genome = species->genome;
    bool hunts = sim_species_hunts(species);
    for (int i = 0; i < NATURAL_FOOD_COUNT; i++)
        genome[foods[i].taste] = hunts ? 0 : clamp_f(species->food_preference[foods[i].kind], 0, 1);
    GENE(TASTE_PREY) = hunts;
    float prey_share = usual_prey_length / max_f(1, species->traits[SIM_TRAIT_SIZE]);
    GENE(PREY_SIZE) =
        hunts ? clamp_f((prey_share - least_prey_share) / (most_prey_share - least_prey_share), 0, 1) : 0.5f;
}
