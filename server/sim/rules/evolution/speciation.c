#include "server/sim/rules/evolution/speciation.h"

#include "server/sim/genetics/offspring.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/recording.h"
#include "server/sim/world.h"

#include <string.h>
#include <xxhash.h>

// The chance of each kind of brood at one search for a mate is this, over N and over evolution.speciation_seconds.
// Searches grow in number with N and the slots do not, so every size of sea gets species at about the same rate.
static const float crossing_chance = 1350, cut_off_chance = 420;
static const float most_unusual_broods = 0.15f; // of all, so that no setting stops ordinary breeding
// Times that chance. A hunter meets few of its own kind, and those of the bed live in small patches among strangers.
static const float hunters_straying = 7, bed_straying = 3;
static const float healthy_straying = 0.2f, straying_per_burden = 4.1f;
static const float cut_off_share = 0.3f; // of the imagined species that the first real ones are ranked against

static const float least_split_distance = 0.11f; // of both parents from their species, in drawn genes
static const float split_range = 700;            // units
enum { LEAST_SPLIT_GROUP = 6, MOST_SPLIT_SEEN = 4096 };

static genome_rates hybrid_rates(const sim_world *world) {
    return (genome_rates){SETTING(world, hybrid_mutation), world->speciation.drift};
}

void speciation_begin(sim_world *world, random_stream *random) {
    speciation *self = &world->speciation;
    self->drift = usual_drift;
    // The first species are ranked among imagined crosses of the founders, as likely to pair as real ones.
    for (uint32_t i = 0; i < NOVELTY_MEMORY; i++) {
        const sim_species *a = &world->species[random_below(random, SIM_FOUNDERS)];
        const sim_species *b = a;
        while (b == a || !random_chance(random, lineage_crossing_chance(&world->lineages[a->slot], b->slot)))
            b = &world->species[random_below(random, SIM_FOUNDERS)];
        sim_species child = {0};
        genome_cross(a->genome, b->genome, hybrid_rates(world), child.genome, random);
        self->novelties[i] = offspring_novelty(a, random_chance(random, cut_off_share) ? NULL : b, &child, random);
    }
}

// The sick are the likelier to look beyond their own kind, whose young would share their parasites.
static float straying_of(const sim_world *world, uint32_t row) {
    const animal_store *animals = &world->animals;
    float straying = healthy_straying + straying_per_burden * gut_burden(animal_gut(animals, row));
    if (animal_hunts(animals, row)) return hunters_straying * straying;
    return world->relations.habits[animals->hot.status[row].slot].keeps_to_bed ? bed_straying * straying : straying;
}

brood_kind speciation_chance_brood(const sim_world *world, uint32_t row, random_stream *random) {
    // A small tank could not feed a founding brood as often.
    float scale = world->events.conditions.factors[CONDITION_CROSSING] * sqrtf(world_tank_scale(world)) /
                  (SETTING(world, speciation_seconds) * (float)world->fish);
    scale *= straying_of(world, row);
    // In two draws, since one has too few bits for the rarest chance.
    float root = sqrtf(min_f(most_unusual_broods, (crossing_chance + cut_off_chance) * scale));
    if (!random_chance(random, root)) return BROOD_ORDINARY;
    if (!random_chance(random, root)) return BROOD_ORDINARY;
    return random_chance(random, cut_off_chance / (crossing_chance + cut_off_chance)) ? BROOD_CUT_OFF : BROOD_HYBRID;
}

static uint32_t most_similar(const sim_world *world, const sim_species *child) {
    uint32_t best = NONE;
    float best_similarity = SETTING(world, similarity);
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        if (!world->species[slot].population) continue;
        float similarity = offspring_similarity(child, &world->species[slot]);
        if (similarity <= best_similarity) continue;
        best = slot;
        best_similarity = similarity;
    }
    return best;
}

// A parent keeps its slot, which the child is about to read, and so does a species whose last deaths no census has
// recorded yet.
uint32_t speciation_free_slot(const sim_world *world, const sim_species *child) {
    if ((float)species_alive_count(world->species) >= SETTING(world, max_species)) return NONE;
    uint32_t best = NONE;
    for (uint32_t slot = SIM_FOUNDERS; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *held = &world->species[slot];
        if (held->id == 0) return slot;
        bool parent = held->id == child->parent_a || held->id == child->parent_b;
        if (world->lineages[slot].open || parent || world->tick <= held->extinct_tick + SIM_CENSUS_TICKS) continue;
        if (best == NONE || held->extinct_tick < world->species[best].extinct_tick) best = slot;
    }
    return best;
}

static sim_rarity rank_novelty(sim_world *world, float novelty, random_stream *random) {
    float *recent = world->speciation.novelties, below = random_unit(random);
    for (uint32_t i = 0; i < NOVELTY_MEMORY; i++) below += recent[i] < novelty;
    recent[world->next_species_id % NOVELTY_MEMORY] = novelty;
    return offspring_rarity(novelty, below / (NOVELTY_MEMORY + 1));
}

static void inherit_affinities(sim_world *world, uint32_t slot, uint32_t a, uint32_t b) {
    lineage *lineages = world->lineages;
    for (uint32_t other = 0; other < SIM_SPECIES_SLOTS; other++) {
        bool same_trade = sim_species_hunts(&world->species[slot]) == sim_species_hunts(&world->species[other]);
        float affinity = same_trade ? (lineages[a].affinity[other] + lineages[b].affinity[other]) / 2 : 0;
        // Even a lineage with one parent prefers its own kind.
        lineages[slot].affinity[other] = lineages[other].affinity[slot] = min_f(affinity, 0.6f);
    }
    lineages[slot].affinity[slot] = 1;
    species_relate(&world->relations, world->species, world->lineages);
}

uint32_t speciation_use_stem(sim_world *world, const char *stem, size_t length) {
    return ++world->speciation.name_uses[XXH32(stem, length, 0) % NAME_BUCKETS];
}

uint32_t speciation_open_slot(sim_world *world, uint32_t slot, const sim_species *child) {
    assert(slot >= SIM_FOUNDERS && !world->lineages[slot].open && world->species[slot].population == 0);
    sim_species *species = &world->species[slot];
    *species = *child;
    species->id = world->next_species_id++;
    species->slot = (uint8_t)slot;
    species->born_tick = world->tick;
    lineages_forget(world->lineages, slot);
    world->lineages[slot] = (lineage){.open = true};
    world->totals.ticks_at_species_cap[slot] = 0;
    return species->id;
}

static void found(sim_world *world, uint32_t slot, const sim_species *a, const sim_species *b, sim_species child,
                  random_stream *random) {
    char stem[NAME_STEM_SIZE];
    sim_rarity rarity = rank_novelty(world, offspring_novelty(a, b, &child, random), random);
    offspring_endow(a, b, rarity, &child, stem, random);
    name_with_numeral(child.name, stem, speciation_use_stem(world, stem, strlen(stem)));
    speciation_open_slot(world, slot, &child);
    inherit_affinities(world, slot, a->slot, (b ? b : a)->slot);
}

uint32_t speciation_founding_brood(const sim_world *world, const sim_species *species) {
    uint32_t most = sim_species_hunts(species) ? 6 : 24;
    return max_u(most / 4, (uint32_t)((float)most * world_tank_scale(world)));
}

static void add_brood(sim_world *world, uint32_t mother_row, uint32_t slot, const float *genome, uint32_t count,
                      uint32_t generation, random_stream *random) {
    for (uint32_t i = 0; i < count; i++) {
        uint8_t genes[SIM_GENE_COUNT];
        genome_vary(genome, genes, random);
        animal_add_young(world, mother_row, slot, genes, generation, animal_birthplace(world, mother_row, random));
    }
}

void speciation_give_birth(sim_world *world, uint32_t mother_row) {
    animal_store *animals = &world->animals;
    const heredity *mother = animal_heredity(animals, mother_row);
    const life *self = animal_life(animals, mother_row);
    random_stream random = world_random(world, self->id, RANDOM_SPECIATION);
    const sim_species *a = &world->species[animals->hot.status[mother_row].slot];
    uint32_t mate_slot = species_slot_of(world->species, mother->mate_species);
    const sim_species *b = mate_slot == NONE || mate_slot == a->slot ? NULL : &world->species[mate_slot];

    float own[SIM_GENE_COUNT], mate[SIM_GENE_COUNT], genome[SIM_GENE_COUNT];
    genome_unpack(mother->genes, own);
    genome_unpack(mother->mate_genes, mate);
    if (!b) {
        genome_cross(own, mate, hybrid_rates(world), genome, &random);
        offspring_drift_apart(genome, (genome_rates){SETTING(world, hybrid_mutation), usual_drift}, &random);
    } else if (!offspring_hybridise(own, mate, hybrid_rates(world), genome, &random)) {
        const sim_species *mothers = a;
        a = b;
        b = mothers;
    }
    sim_species child;
    offspring_describe(a, b, genome, &child, &random);
    child.birthplace = animal_position(animals, mother_row);

    uint32_t similar = most_similar(world, &child), slot = speciation_free_slot(world, &child);
    uint32_t brood = speciation_founding_brood(world, &child);
    if (similar != NONE) {
        bool mothers = similar == animals->hot.status[mother_row].slot;
        add_brood(world, mother_row, similar, genome, 1, mothers ? self->generation + 1 : 0, &random);
    } else if (slot != NONE && room_for_members(world, &child) >= brood) {
        found(world, slot, a, b, child, &random);
        add_brood(world, mother_row, slot, genome, brood, 0, &random);
        record_species(world, SIM_RECORD_SPECIES_BORN, slot);
    }
}

// Visits the mother's neighbours of her species that are more like `genome` than like that species. They move to the
// slot, unless it is NONE. Returns how many there are.
static uint32_t gather_like(sim_world *world, uint32_t mother_row, const float *genome, uint32_t slot) {
    const animal_store *animals = &world->animals;
    const sim_species *old = &world->species[animals->hot.status[mother_row].slot];
    uint32_t count = 0;
    for (animal_walk near =
             animals_sampled(animals, animal_position(animals, mother_row), split_range, MOST_SPLIT_SEEN, 0);
         animals_next(&near);) {
        if (near.row == mother_row || animals->hot.status[near.row].slot != old->slot) continue;
        float theirs[SIM_GENE_COUNT];
        genome_unpack(animal_heredity(animals, near.row)->genes, theirs);
        if (genome_distance(theirs, genome) >= genome_distance(theirs, old->genome)) continue;
        if (slot != NONE) animal_change_species(world, near.row, slot);
        count++;
    }
    return count;
}

void speciation_split_off(sim_world *world, uint32_t mother_row) {
    const animal_store *animals = &world->animals;
    const heredity *mother = animal_heredity(animals, mother_row);
    const sim_species *old = &world->species[animals->hot.status[mother_row].slot];
    float genome[SIM_GENE_COUNT], mate[SIM_GENE_COUNT];
    genome_unpack(mother->genes, genome);
    genome_unpack(mother->mate_genes, mate);
    if (genome_distance(genome, old->genome) < least_split_distance ||
        genome_distance(mate, old->genome) < least_split_distance)
        return;
    random_stream random = world_random(world, animal_life(animals, mother_row)->id, RANDOM_SPECIATION);
    genome_cross(genome, mate, (genome_rates){0}, genome, &random);
    sim_species child;
    offspring_describe(old, NULL, genome, &child, &random);
    child.birthplace = animal_position(animals, mother_row);
    uint32_t slot = speciation_free_slot(world, &child);
    if (slot == NONE || sim_species_hunts(&child) != sim_species_hunts(old) || most_similar(world, &child) != NONE)
        return;
    uint32_t group = 1 + gather_like(world, mother_row, genome, NONE);
    if (group < LEAST_SPLIT_GROUP || group >= old->population) return;
    found(world, slot, old, NULL, child, &random);
    gather_like(world, mother_row, genome, slot);
    animal_change_species(world, mother_row, slot);
    record_species(world, SIM_RECORD_SPECIES_BORN, slot);
}
