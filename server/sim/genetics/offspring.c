#include "server/sim/genetics/offspring.h"

#include "common/memory.h"
#include "server/sim/genetics/traits.h"

#include <string.h>

// Parents nearer than this in gene distance give only common species.
static const float close_parents = 0.12f;

static uint8_t defence_of(const float *genome, uint8_t inherited) {
    if (genome[SIM_GENE_SHELL] > 0.6f) return SIM_DEFENCE_SHELL;
    if (genome[SIM_GENE_SPINES] > 0.6f) return SIM_DEFENCE_SPINES;
    if (genome[SIM_GENE_BELL] > 0.6f) return SIM_DEFENCE_STING;
    if (genome[SIM_GENE_TENTACLES] > 0.6f) return SIM_DEFENCE_INK;
    bool behavioural = inherited == SIM_DEFENCE_SCHOOLING || inherited == SIM_DEFENCE_CAMOUFLAGE;
    return behavioural ? inherited : SIM_DEFENCE_NONE;
}

static void blend_colour(const sim_species *a, const sim_species *b, sim_species *child, random_stream *random) {
    float turn = b->hue - a->hue;
    float hue = a->hue + (turn - floorf(turn + 0.5f)) * random_unit(random);
    hue += random_between(random, -0.09f, 0.09f);
    child->hue = hue - floorf(hue);
    child->saturation = clamp_f((a->saturation + b->saturation) / 2 + random_between(random, -0.1f, 0.2f), 0.2f, 0.95f);
}

static void blend_tastes(const sim_species *model, const sim_species *other, sim_species *child) {
    if (sim_species_hunts(other)) other = model;
    for (int food = 0; food < SIM_FOOD_KIND_COUNT && !sim_species_hunts(child); food++) {
        // Sharpened, or every taste would blur into every other down the generations.
        float blend = mix_f(model->food_preference[food], other->food_preference[food], 0.3f);
        child->food_preference[food] = clamp_f(1.3f * blend - 0.1f, 0, 1);
    }
}

const sim_species *offspring_describe(const sim_species *a, const sim_species *b, const float *genome,
                                      sim_species *child, random_stream *random) {
    *child = (sim_species){.parent_a = a->id, .parent_b = b ? b->id : 0};
    if (!b) b = a;
    memcpy(child->genome, genome, sizeof child->genome);
    traits_of(genome, NULL, child->traits);
    float bulk = genome[SIM_GENE_BULK];
    bool takes_after_a = fabsf(a->genome[SIM_GENE_BULK] - bulk) <= fabsf(b->genome[SIM_GENE_BULK] - bulk);
    const sim_species *model = takes_after_a ? a : b, *other = takes_after_a ? b : a;
    child->trophic_tier = model->trophic_tier;
    child->diet = model->diet;
    child->defence = defence_of(genome, (random_chance(random, 0.5f) ? a : b)->defence);
    child->formation = (random_chance(random, 0.7f) ? model : other)->formation;
    blend_tastes(model, other, child);
    blend_colour(a, b, child, random);
    return model;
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
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++)
        sum += genome_weight / SIM_GENE_COUNT * likeness(a->genome[gene], b->genome[gene]);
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
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) extremes += child->genome[gene] > 0.85f;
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
    for (int food = 0; child->gift == SIM_GIFT_OMNIVORE && food < SIM_FOOD_KIND_COUNT; food++)
        child->food_preference[food] = 1;
    traits_of(child->genome, child, child->traits);
    name_make_stem(stem, a->name, b ? b->name : NULL, signatures[signature].family, random);
}

float sim_cross(const sim_species *a, const sim_species *b, const sim_cross_def *def, sim_species *child) {
    // The lab has no world to rank a child in, so it takes novelty over this usual range for the rank.
    const float modest = 0.3f, astonishing = 1.5f;
    random_stream random = random_keyed(def->seed, 0, a->id, b->id);
    float genome[SIM_GENE_COUNT], mean[SIM_GENE_COUNT];
    genome_cross(a->genome, b->genome, (genome_rates){def->mutation_rate, def->drift_rate}, genome, &random);
    offspring_describe(a, b, genome, child, &random);
    float novelty = offspring_novelty(a, b, child, &random);
    offspring_endow(a, b, offspring_rarity(novelty, (novelty - modest) / (astonishing - modest)), child, child->name,
                    &random);
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) mean[gene] = (a->genome[gene] + b->genome[gene]) / 2;
    return genome_distance(genome, mean);
}
