#include "server/sim/rules/evolution/speciation.h"

#include "server/sim/genetics/offspring.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/recording.h"
#include "server/sim/world.h"

#include <string.h>
#include <xxhash.h>

static const float cut_off_share = 0.3f, usual_drift = 0.05f;
enum { CUT_OFF_GENERATIONS = 14 };

static void put_off(sim_world *world, random_stream *random) {
    speciation *self = &world->speciation;
    float mean = SETTING(world, speciation_seconds);
    // A late species brings the next one forward, but debts don't pile up.
    if (self->due_tick + ticks_of(4 * mean) < world->tick) self->due_tick = world->tick - ticks_of(4 * mean);
    self->due_tick += ticks_of(mean * random_between(random, 0.3f, 1.7f));
}

static genome_rates hybrid_rates(const sim_world *world) {
    return (genome_rates){SETTING(world, hybrid_mutation), world->speciation.drift};
}

void speciation_begin(sim_world *world, random_stream *random) {
    speciation *self = &world->speciation;
    self->drift = usual_drift;
    self->due_tick = world->tick;
    put_off(world, random);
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

// Blending pulls every hybrid toward the middle. Drift pushes back, as hard as it takes to keep species apart.
static void tune_drift(sim_world *world) {
    float divergence = species_divergence(world->species), *drift = &world->speciation.drift;
    if (divergence < 0.32f) *drift += 0.01f;
    if (divergence > 0.4f) *drift -= 0.01f;
    *drift = clamp_f(*drift, 0, 1);
}

// A small tank could not feed a breeding group of each of many species.
static bool has_room_for_species(const sim_world *world) {
    uint32_t most = min_u((uint32_t)SETTING(world, max_species), SIM_FOUNDERS + world->fish / 80);
    return species_alive_count(world->species) < most;
}

void speciation_step(sim_world *world) {
    speciation *self = &world->speciation;
    if (world->tick < self->next_pick_tick) return;
    self->picked_brood = BROOD_ORDINARY;
    if (world->tick < self->due_tick || !has_room_for_species(world)) return;
    random_stream random = world_random(world, 0, RANDOM_SPECIATION);
    // Every species has the same chance, so a rare newcomer can be a parent and the tree grows deep.
    uint32_t skipped = random_below(&random, species_alive_count(world->species));
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++)
        if (world->species[slot].population && skipped-- == 0) self->picked_slot = (uint8_t)slot;
    self->picked_brood = random_chance(&random, cut_off_share) ? BROOD_CUT_OFF : BROOD_HYBRID;
    self->next_pick_tick = world->tick + ticks_of(6);
    tune_drift(world);
}

void speciation_claim(sim_world *world) { world->speciation.picked_brood = BROOD_ORDINARY; }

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

// One never used, or else the one longest extinct. A parent keeps its slot, which the child is about to read.
static uint32_t free_slot(const sim_world *world, const sim_species *child) {
    uint32_t best = NONE;
    for (uint32_t slot = SIM_FOUNDERS; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *held = &world->species[slot];
        if (held->id == 0) return slot;
        if (world->lineages[slot].open || held->id == child->parent_b) continue;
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

static void found(sim_world *world, uint32_t slot, const sim_species *a, const sim_species *b, uint8_t niche,
                  sim_species child, random_stream *random) {
    assert(slot >= SIM_FOUNDERS && !world->lineages[slot].open && world->species[slot].population == 0);
    char stem[NAME_STEM_SIZE];
    sim_rarity rarity = rank_novelty(world, offspring_novelty(a, b, &child, random), random);
    offspring_endow(a, b, rarity, &child, stem, random);
    name_with_numeral(child.name, stem, ++world->speciation.name_uses[XXH32(stem, strlen(stem), 0) % NAME_BUCKETS]);
    child.id = world->next_species_id++;
    child.slot = (uint8_t)slot;
    child.born_tick = world->tick;
    world->species[slot] = child;
    // Most are soon caught up with; a few hold out for hours.
    float hardiness = 0.6f / (0.05f + random_unit(random));
    world->lineages[slot] = (lineage){.niche = niche, .open = true, .room = 1, .hardiness = hardiness};
    world->totals.ticks_at_species_cap[slot] = 0;
    inherit_affinities(world, slot, a->slot, (b ? b : a)->slot);
    put_off(world, random);
}

// A small group on its own changes fast: each of its generations mutates like a hybrid.
static void drift_apart(const sim_world *world, float *genome, random_stream *random) {
    for (int generation = 0; generation < CUT_OFF_GENERATIONS; generation++)
        genome_cross(genome, genome, hybrid_rates(world), genome, random);
}

static uint32_t founding_brood(const sim_world *world, const sim_species *species) {
    uint32_t most = sim_species_hunts(species) ? 8 : 28;
    return max_u(most / 4, (uint32_t)((float)most * world_tank_scale(world)));
}

static void add_brood(sim_world *world, uint32_t mother_row, uint32_t slot, const float *genome, uint32_t count,
                      uint32_t generation, random_stream *random) {
    for (uint32_t i = 0; i < count; i++) {
        uint8_t genes[SIM_GENE_COUNT];
        genome_vary(genome, genes, random);
        animal_add_young(world, mother_row, slot, genes, generation, random);
    }
}

void speciation_give_birth(sim_world *world, uint32_t mother_row) {
    animal_store *animals = &world->animals;
    const heredity *mother = &animals->heredities[animals->hot.handle[mother_row]];
    const life *self = animal_life(animals, mother_row);
    random_stream random = world_random(world, self->id, RANDOM_SPECIATION);
    const sim_species *a = &world->species[animals->hot.status[mother_row].slot];
    uint32_t mate_slot = species_slot_of(world->species, mother->mate_species);
    const sim_species *b = mate_slot == NONE || mate_slot == a->slot ? NULL : &world->species[mate_slot];

    float own[SIM_GENE_COUNT], mate[SIM_GENE_COUNT], genome[SIM_GENE_COUNT];
    genome_unpack(mother->genes, own);
    genome_unpack(mother->mate_genes, mate);
    genome_cross(own, mate, hybrid_rates(world), genome, &random);
    if (!b) drift_apart(world, genome, &random);
    sim_species child;
    uint8_t niche = world->lineages[offspring_describe(a, b, genome, &child, &random)->slot].niche;
    child.birthplace = animal_position(animals, mother_row);

    uint32_t similar = most_similar(world, &child), slot = free_slot(world, &child);
    uint32_t brood = founding_brood(world, &child);
    if (similar != NONE) {
        add_brood(world, mother_row, similar, genome, 1, similar == a->slot ? self->generation + 1 : 0, &random);
    } else if (slot != NONE && world->tick >= world->speciation.due_tick && has_room_for_young(world, brood) &&
               has_room_for_species(world)) {
        found(world, slot, a, b, niche, child, &random);
        add_brood(world, mother_row, slot, genome, brood, 0, &random);
        record_species(world, SIM_RECORD_SPECIES_BORN, slot);
    }
}
