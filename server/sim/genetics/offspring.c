#include "server/sim/genetics/offspring.h"

#include "common/memory.h"
#include "server/sim/genetics/description.h"
#include "server/sim/genetics/diet.h"
#include "server/sim/genetics/traits.h"

#include <string.h>

// Parents nearer than this in gene distance give only common species.
static const float close_parents = 0.12f;

// Without it, a formation that the sea had lost could never return.
static const float new_formation_chance = 0.15f;
static const float most_foreign_taste = 0.3f; // the share of a hybrid's tastes that may be its second parent's

static const float largest_hue_shift = 0.22f; // turns
enum { CUT_OFF_GENERATIONS = 14 };

// A gut comes whole from one parent, or every taste would blur into every other down the generations.
static void take_diet(const float *first, const float *second, float *child, random_stream *random) {
    float foreign =
        diet_is_hunters(first) == diet_is_hunters(second) ? random_between(random, 0, most_foreign_taste) : 0;
    for (int gene = SIM_GENE_TASTE_PLANKTON; gene <= SIM_GENE_PREY_SIZE; gene++)
        child[gene] = clamp_f(1.2f * mix_f(first[gene], second[gene], foreign) - 0.1f, 0, 1);
}

// A new kind has a colour of its own, near its parents'.
static void shift_colour(float *child, random_stream *random) {
    float hue = child[SIM_GENE_HUE] + random_between(random, -largest_hue_shift, largest_hue_shift);
    child[SIM_GENE_HUE] = hue - floorf(hue);
    child[SIM_GENE_SATURATION] =
        clamp_f(child[SIM_GENE_SATURATION] + random_between(random, -0.15f, 0.15f), 0.2f, 0.95f);
}

bool offspring_hybridise(const float *a, const float *b, genome_rates rates, float *child, random_stream *random) {
    genome_cross(a, b, rates, child, random);
    float bulk = child[SIM_GENE_BULK];
    bool takes_after_a = fabsf(a[SIM_GENE_BULK] - bulk) <= fabsf(b[SIM_GENE_BULK] - bulk);
    take_diet(takes_after_a ? a : b, takes_after_a ? b : a, child, random);
    shift_colour(child, random);
    return takes_after_a;
}

// A small group on its own changes fast: each of its generations mutates like a hybrid. It must still eat what it
// finds.
void offspring_drift_apart(float *genome, genome_rates rates, random_stream *random) {
    float first[SIM_GENE_COUNT];
    memcpy(first, genome, sizeof first);
    for (int generation = 0; generation < CUT_OFF_GENERATIONS; generation++)
        genome_cross(genome, genome, rates, genome, random);
    take_diet(first, genome, genome, random);
    shift_colour(genome, random);
}

void offspring_describe(const sim_species *a, const sim_species *b, const float *genome, sim_species *child,
                        random_stream *random) {
    *child = (sim_species){.parent_a = a->id,
                           .parent_b = b ? b->id : 0,
                           .origin = b ? SIM_ORIGIN_HYBRID : SIM_ORIGIN_SPLIT,
                           .diet = diet_is_hunters(genome) ? SIM_DIET_HUNTER : SIM_DIET_OMNIVORE};
    if (!b) b = a;
    memcpy(child->genome, genome, sizeof child->genome);
    memcpy(child->first_genome, genome, sizeof child->genome);
    traits_of(genome, NULL, child->traits);
    // A way of behaving is inherited as such. An organ must show in its own genes.
    uint8_t defence = (random_chance(random, 0.5f) ? a : b)->defence;
    if (defence == SIM_DEFENCE_SCHOOLING || defence == SIM_DEFENCE_CAMOUFLAGE) child->defence = defence;
    child->formation = (random_chance(random, 0.7f) ? a : b)->formation;
    if (random_chance(random, new_formation_chance))
        child->formation = (uint8_t)random_below(random, SIM_FORMATION_COUNT);
    species_describe(child);
}

static float likeness(float a, float b) { return 1 - fabsf(a - b) / max_f(max_f(fabsf(a), fabsf(b)), 0.001f); }

float offspring_similarity(const sim_species *a, const sim_species *b) {
    const float genome_weight = 3, diet_weight = 2, defence_weight = 2, taste_weight = 1.5f;
    float traits_a[SIM_TRAIT_COUNT], traits_b[SIM_TRAIT_COUNT];
    traits_of(a->genome, NULL, traits_a);
    traits_of(b->genome, NULL, traits_b);
    float sum = 0, total = genome_weight + diet_weight + defence_weight + taste_weight;
    for (int trait = 0; trait < SIM_TRAIT_COUNT; trait++) {
        sum += trait_ranges[trait].weight * likeness(traits_a[trait], traits_b[trait]);
        total += trait_ranges[trait].weight;
    }
    for (int gene = 0; gene < SIM_DRAWN_GENES; gene++)
        sum += genome_weight / SIM_DRAWN_GENES * likeness(a->genome[gene], b->genome[gene]);
    for (int food = 0; food < SIM_FOOD_KIND_COUNT; food++)
        sum += taste_weight / SIM_FOOD_KIND_COUNT * likeness(a->food_preference[food], b->food_preference[food]);
    if (a->diet == b->diet) sum += diet_weight;
    if (a->defence == b->defence) sum += defence_weight;
    return sum / total;
}

float offspring_novelty(const sim_species *a, const sim_species *b, const sim_species *child, random_stream *random) {
    float distance = b ? genome_distance(a->genome, b->genome) : 0;
    if (distance < close_parents) return 0;
    float extremes = 0;
    for (int gene = 0; gene < SIM_DRAWN_GENES; gene++) extremes += child->genome[gene] > 0.85f;
    float gap = fabsf((float)(a->trophic_tier - b->trophic_tier));
    return 2 * distance + 0.1f * gap + 0.05f * extremes + random_between(random, 0, 0.3f);
}

sim_rarity offspring_rarity(float novelty, float rank) {
    static const float ranks[SIM_RARITY_COUNT] = {0, 0.5f, 0.75f, 0.9f, 0.98f};
    sim_rarity rarity = SIM_RARITY_COMMON;
    while (novelty > 0 && rarity < SIM_RARITY_LEGENDARY && rank >= ranks[rarity + 1]) rarity++;
    return rarity;
}

// The traits that a bonus can raise, and the family of names that speaks of each.
static const struct {
    sim_trait trait;
    name_family family;
} signatures[] = {
    {SIM_TRAIT_SPEED, NAME_FAMILY_SPEED},      {SIM_TRAIT_SIZE, NAME_FAMILY_SIZE},
    {SIM_TRAIT_ARMOUR, NAME_FAMILY_ARMOUR},    {SIM_TRAIT_SIGHT, NAME_FAMILY_LIGHT},
    {SIM_TRAIT_STEALTH, NAME_FAMILY_DEPTH},    {SIM_TRAIT_BITE, NAME_FAMILY_FEROCITY},
    {SIM_TRAIT_FERTILITY, NAME_FAMILY_WARMTH}, {SIM_TRAIT_TOLERANCE, NAME_FAMILY_COLD},
};

// The one in which it most outdoes its parents, with a little luck.
static size_t signature_of(const sim_species *a, const sim_species *b, const sim_species *child,
                           random_stream *random) {
    size_t best = 0;
    float best_gain = -1;
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        sim_trait trait = signatures[i].trait;
        float gain = (child->traits[trait] - (a->traits[trait] + b->traits[trait]) / 2) /
                     (trait_ranges[trait].most - trait_ranges[trait].least);
        gain += random_between(random, 0, 0.1f);
        if (gain <= best_gain) continue;
        best = i;
        best_gain = gain;
    }
    return best;
}

static uint8_t gift_for(sim_rarity rarity, const sim_species *child, random_stream *random) {
    static const uint8_t finest[SIM_RARITY_COUNT] = {SIM_GIFT_NONE, SIM_GIFT_HARDY, SIM_GIFT_FERTILE, SIM_GIFT_TITANIC,
                                                     SIM_GIFT_ALPHA_PREDATOR};
    uint32_t first = random_below(random, finest[rarity] + 1),
             gift = max_u(first, random_below(random, finest[rarity] + 1));
    if (gift >= SIM_GIFT_OMNIVORE) gift = sim_species_hunts(child) ? SIM_GIFT_ALPHA_PREDATOR : SIM_GIFT_OMNIVORE;
    return (uint8_t)gift;
}

void offspring_endow(const sim_species *a, const sim_species *b, sim_rarity rarity, sim_species *child,
                     char stem[NAME_STEM_SIZE], random_stream *random) {
    size_t signature = signature_of(a, b ? b : a, child, random);
    child->rarity = (uint8_t)rarity;
    child->signature_trait = (uint8_t)signatures[signature].trait;
    child->gift = gift_for(rarity, child, random);
    traits_of(child->genome, child, child->traits);
    species_describe(child);
    name_make_stem(stem, a->name, b ? b->name : NULL, signatures[signature].family, random);
}

float sim_cross(const sim_species *a, const sim_species *b, const sim_cross_def *def, sim_species *child) {
    // The lab has no world to rank a child in, so it takes novelty over this usual range for the rank.
    const float modest = 0.3f, astonishing = 1.5f;
    random_stream random = random_keyed(def->seed, 0, a->id, b->id);
    float genome[SIM_GENE_COUNT], mean[SIM_GENE_COUNT];
    genome_rates rates = {def->mutation_rate, def->drift_rate};
    bool takes_after_a = offspring_hybridise(a->genome, b->genome, rates, genome, &random);
    offspring_describe(takes_after_a ? a : b, takes_after_a ? b : a, genome, child, &random);
    float novelty = offspring_novelty(a, b, child, &random);
    offspring_endow(a, b, offspring_rarity(novelty, (novelty - modest) / (astonishing - modest)), child, child->name,
                    &random);
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) mean[gene] = (a->genome[gene] + b->genome[gene]) / 2;
    return genome_distance(genome, mean);
}
