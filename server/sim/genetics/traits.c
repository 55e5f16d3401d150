#include "server/sim/genetics/traits.h"

#define GENE(name) genome[SIM_GENE_##name]
#define TRAIT(name) traits[SIM_TRAIT_##name]

static void motion_traits(const float *genome, float *traits) {
    TRAIT(SIZE) = 7 + 110 * GENE(BULK) * GENE(BULK) * GENE(BULK);
    TRAIT(SPEED) = 0.72f + 0.2f * GENE(ELONGATION) + 0.18f * GENE(TAIL_FORK) + 0.16f * GENE(TAIL_SPAN) +
                   0.12f * GENE(HEAD_POINT) + 0.1f * GENE(PECTORAL) - 0.12f * GENE(SHELL) - 0.15f * GENE(BELL) -
                   0.08f * GENE(WIDTH);
    TRAIT(FORCE) = 0.95f + 0.25f * GENE(PECTORAL) + 0.2f * GENE(FIN_RAYS) + 0.15f * GENE(DORSAL_LENGTH) +
                   0.2f * GENE(TENTACLES) - 0.55f * GENE(BULK) - 0.15f * GENE(SHELL) - 0.3f * GENE(BELL);
    TRAIT(SPRINT) = 0.9f + 0.25f * GENE(TAIL_SPAN) + 0.15f * GENE(DORSAL_HEIGHT) + 0.3f * GENE(TENTACLES) +
                    0.3f * GENE(LURE) - 0.15f * GENE(TAIL_FORK) - 0.15f * GENE(SPINES) - 0.3f * GENE(BELL);
}

// A steering gene weighs its force by 0.7 to 1.3.
static float weight_of(float gene) { return 0.7f + 0.6f * gene; }

// A bright flank and a bold pattern help a school keep together, and help a hunter find it.
static void social_traits(const float *genome, float *traits) {
    TRAIT(COHESION) = 0.6f + 0.7f * GENE(LUMINANCE) + 0.4f * GENE(CONTRAST) - 0.7f * GENE(BULK);
    TRAIT(ALIGNMENT) = 0.7f + 0.4f * GENE(ELONGATION) + 0.3f * GENE(CONTRAST) - 0.2f * GENE(BELL);
    TRAIT(SEPARATION) = 0.6f + 1.0f * GENE(BULK) + 0.3f * GENE(SPINES) + 0.3f * GENE(TENTACLES);
    TRAIT(COHESION) *= weight_of(GENE(COHESION));
    TRAIT(ALIGNMENT) *= weight_of(GENE(ALIGNMENT));
    TRAIT(SEPARATION) *= weight_of(GENE(SEPARATION));
    // A line breaks up a slender outline, and spots or mottling a deep one.
    float ill_suited_pattern = square_f(GENE(PATTERN) - mix_f(0.25f, 0.8f, GENE(WIDTH)));
    TRAIT(STEALTH) = 0.53f - 0.3f * GENE(CONTRAST) - 0.2f * GENE(LUMINANCE) - 0.2f * ill_suited_pattern +
                     0.3f * GENE(BELL) - 0.1f * GENE(PATTERN_SCALE) + 0.05f * GENE(ACCENT_HUE) -
                     0.1f * (GENE(SATURATION) - 0.5f);
    TRAIT(FIELD_OF_VIEW) = 0.72f + 0.2f * GENE(EYE) + 0.15f * GENE(ANTENNAE) + 0.2f * GENE(BELL) - 0.1f * GENE(JAW);
    TRAIT(SIGHT) = 60 + 35 * GENE(EYE) + 20 * GENE(ANTENNAE) + 25 * GENE(LURE) + 20 * GENE(BULK);
    TRAIT(REACTION) = 8 - 3 * GENE(EYE) - 2 * GENE(ANTENNAE) + 2 * GENE(BULK);
    TRAIT(ARMOUR) = 0.03f + 0.6f * GENE(SHELL) + 0.5f * GENE(SPINES) + 0.12f * GENE(WIDTH);
    TRAIT(BITE) = 0.2f + 0.9f * GENE(JAW) + 0.5f * GENE(CLAWS) + 0.6f * GENE(TENTACLES) + 0.6f * GENE(FLUKE);
}

// Fins that are too small waste effort, unless the body has another way of getting about.
static float want_of_fins(const float *genome) {
    float other_means =
        max_f(max_f(GENE(BELL), max_f(GENE(TENTACLES), GENE(CLAWS))), 0.8f * max_f(GENE(SHELL), GENE(FLUKE)));
    float enough = 0.45f * (1 - other_means);
    return square_f(max_f(0, enough - GENE(DORSAL_HEIGHT))) + square_f(max_f(0, enough - GENE(DORSAL_LENGTH))) +
           square_f(max_f(0, enough - GENE(PECTORAL))) + square_f(max_f(0, 1.4f * enough - GENE(TAIL_SPAN)));
}

// Whatever a body grows, it must feed. About 1 for a sardine.
static float upkeep_of(const float *genome) {
    static const float prices[SIM_DRAWN_GENES] = {
        [SIM_GENE_ELONGATION] = 0.05f,    [SIM_GENE_HEAD_POINT] = 0.025f,    [SIM_GENE_JAW] = 0.04f,
        [SIM_GENE_DORSAL_HEIGHT] = 0.02f, [SIM_GENE_DORSAL_LENGTH] = 0.025f, [SIM_GENE_TAIL_FORK] = 0.045f,
        [SIM_GENE_TAIL_SPAN] = 0.025f,    [SIM_GENE_PECTORAL] = 0.035f,      [SIM_GENE_ANAL] = 0.01f,
        [SIM_GENE_VENTRAL] = 0.01f,       [SIM_GENE_EYE] = 0.035f,           [SIM_GENE_TAPER] = 0.01f,
        [SIM_GENE_FLUKE] = 0.05f,         [SIM_GENE_FIN_RAYS] = 0.025f,      [SIM_GENE_TENTACLES] = 0.205f,
        [SIM_GENE_SHELL] = 0.175f,        [SIM_GENE_CLAWS] = 0.08f,          [SIM_GENE_ANTENNAE] = 0.06f,
        [SIM_GENE_SPINES] = 0.155f,       [SIM_GENE_LURE] = 0.09f,           [SIM_GENE_BELL] = 0.215f,
        [SIM_GENE_PATTERN_SCALE] = 0.03f, [SIM_GENE_LUMINANCE] = 0.005f,
    };
    // A deep body drags, and a whale's warm blood is dear in a small one.
    float upkeep = 0.76f + 0.2f * want_of_fins(genome) + 0.09f * square_f(GENE(WIDTH)) +
                   0.25f * GENE(FLUKE) * square_f(1 - GENE(BULK));
    for (int gene = 0; gene < SIM_DRAWN_GENES; gene++) upkeep += prices[gene] * genome[gene];
    return upkeep;
}

// From 0 to 1, with less to gain the showier it already is.
static float appeal_of(float gene) { return 1 - square_f(max_f(0, 1 - gene / 0.8f)); }

static void living_traits(const float *genome, float *traits) {
    // Lamps, feelers and claws are for the dark.
    TRAIT(DEPTH) = 0.12f + 0.58f * genome_glow(genome) + 0.62f * GENE(LURE) + 0.85f * GENE(CLAWS) +
                   0.35f * GENE(ANTENNAE) + 0.1f * GENE(SHELL) + 0.08f * GENE(SPINES) + 0.1f * GENE(TENTACLES) +
                   0.52f * GENE(BULK) * square_f(GENE(TAIL_FORK)) + 0.1f * GENE(FLUKE) - 0.06f * GENE(DORSAL_LENGTH) +
                   0.6f * (GENE(DEPTH) - 0.5f);
    // The small fins shed heat, so they suit warm water.
    TRAIT(TEMPERATURE) = 11.5f + 6 * TRAIT(DEPTH) + 6 * GENE(ANAL) + 4 * GENE(VENTRAL) + 2 * GENE(FLUKE);
    TRAIT(TOLERANCE) = 0.7f + 1.5f * GENE(BULK) + 0.6f * GENE(WIDTH);
    TRAIT(FERTILITY) = 1.42f + 0.2f * GENE(WIDTH) - 0.9f * GENE(BULK) - 0.2f * GENE(SHELL) - 0.1f * GENE(SPINES);
    // Mates prefer what hunters see best.
    TRAIT(FERTILITY) *= 0.52f + 0.22f * appeal_of(GENE(LUMINANCE)) + 0.16f * appeal_of(GENE(CONTRAST)) +
                        0.14f * appeal_of(GENE(SATURATION));
    TRAIT(LIFESPAN) = 300 + 7 * TRAIT(SIZE) + 150 * GENE(SHELL);
    TRAIT(APPETITE) = 0.8f + 0.3f * GENE(JAW) + 0.2f * GENE(BULK) + 0.15f * GENE(ELONGATION);
    // Parasites pass between those that swim close.
    TRAIT(IMMUNITY) = 0.85f + 0.2f * GENE(PATTERN_SCALE) + 0.1f * GENE(SHELL) + 0.1f * GENE(CONTRAST) -
                      0.1f * (GENE(COHESION) - GENE(SEPARATION));
    TRAIT(EFFICIENCY) = 1 / upkeep_of(genome);
}

static void apply_rarity(const sim_species *species, float *traits) {
    static const struct {
        sim_trait trait;
        float factor;
    } gifts[SIM_GIFT_COUNT] = {
        [SIM_GIFT_NONE] = {SIM_TRAIT_SIZE, 1},
        [SIM_GIFT_HARDY] = {SIM_TRAIT_IMMUNITY, 1.7f},
        [SIM_GIFT_FERTILE] = {SIM_TRAIT_FERTILITY, 1.4f},
        [SIM_GIFT_SWIFT] = {SIM_TRAIT_SPEED, 1.4f},
        [SIM_GIFT_TITANIC] = {SIM_TRAIT_SIZE, 1.7f},
        [SIM_GIFT_OMNIVORE] = {SIM_TRAIT_EFFICIENCY, 1.1f},
        [SIM_GIFT_ALPHA_PREDATOR] = {SIM_TRAIT_BITE, 1.8f},
    };
    float rank = species->rarity;
    traits[species->signature_trait] *= 1 + 0.35f * rank;
    traits[gifts[species->gift].trait] *= gifts[species->gift].factor;
    TRAIT(EFFICIENCY) *= 1 - 0.025f * rank;
}

void traits_of(const float *genome, const sim_species *species, float *traits) {
    motion_traits(genome, traits);
    social_traits(genome, traits);
    living_traits(genome, traits);
    if (species) apply_rarity(species, traits);
    for (int trait = 0; trait < SIM_TRAIT_COUNT; trait++)
        traits[trait] = clamp_f(traits[trait], trait_ranges[trait].least, trait_ranges[trait].most);
}
