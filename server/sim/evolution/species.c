#include "server/sim/evolution/species.h"

#include "server/sim/evolution/founders.h"
#include "server/sim/evolution/genome.h"
#include "server/sim/world.h"

#include <stdio.h>
#include <string.h>

static sim_species founder_species(const founder *def) {
    sim_species species = {.trophic_tier = def->trophic_tier,
                           .diet = def->diet,
                           .defence = def->defence,
                           .formation = def->formation,
                           .hue = def->hue,
                           .saturation = def->saturation};
    snprintf(species.name, sizeof species.name, "%s", def->name);
    memcpy(species.food_preference, def->food_preference, sizeof species.food_preference);
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) species.genome[gene] = (float)def->percent[gene] / 100;
    traits_of(species.genome, &species, species.traits);
    return species;
}

// Look-alikes keep some company, but no hunter does with its prey.
static float founder_affinity(const sim_species *a, const sim_species *b) {
    if (a == b) return 1;
    if (species_hunts(a) != species_hunts(b)) return 0;
    return 0.6f * max_f(0, 1 - genome_distance(a->genome, b->genome) / 0.2f);
}

void species_add_founders(sim_world *world) {
    for (uint32_t slot = 0; slot < SIM_FOUNDERS; slot++) {
        sim_species *species = &world->species[slot];
        *species = founder_species(&founders[slot]);
        species->id = world->next_species_id++;
        species->slot = (uint8_t)slot;
        species->born_tick = world->tick;
        species->birthplace = (vec2){world->size.x / 2, world->size.y * species->traits[SIM_TRAIT_DEPTH]};
        world->lineages[slot] = (lineage){.niche = (uint8_t)slot, .open = true, .hardiness = 1};
    }
    for (uint32_t a = 0; a < SIM_FOUNDERS; a++)
        for (uint32_t b = 0; b < SIM_FOUNDERS; b++)
            world->lineages[a].affinity[b] = founder_affinity(&world->species[a], &world->species[b]);
    species_refresh_relations(world);
}

static bool can_eat(const sim_species *hunter, const sim_species *prey) {
    float gape = (0.5f + 0.15f * hunter->traits[SIM_TRAIT_BITE]) * hunter->traits[SIM_TRAIT_SIZE];
    bool beneath = prey->trophic_tier < hunter->trophic_tier;
    // A whale's gape is wide, but it strains small fry rather than chasing other hunters.
    if (hunter->genome[SIM_GENE_FLUKE] > 0.5f && species_hunts(prey)) return false;
    return species_hunts(hunter) && beneath && prey->traits[SIM_TRAIT_SIZE] <= gape;
}

void species_refresh_relations(sim_world *world) {
    species_relations *relations = &world->relations;
    *relations = (species_relations){0};
    for (uint32_t a = 0; a < SIM_SPECIES_SLOTS; a++) {
        for (uint32_t kind = 0; kind < SIM_FOOD_KIND_COUNT; kind++)
            relations->foods[a] |= (uint8_t)((world->species[a].food_preference[kind] > 0) << kind);
        for (uint32_t b = 0; b < SIM_SPECIES_SLOTS; b++) {
            uint32_t liking = (uint32_t)(clamp_f(world->lineages[b].affinity[a], 0, 1) * AFFINITY_MOST + 0.5f);
            relations->regard[a].by_slot[b] = (uint8_t)liking;
            relations->regard[a].packed[b / 4] |= (uint8_t)(liking << 2 * (b % 4));
            if (can_eat(&world->species[a], &world->species[b])) relations->prey[a] |= UINT64_C(1) << b;
        }
    }
}

uint32_t species_alive_count(const sim_world *world) {
    uint32_t alive = 0;
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) alive += world->species[slot].population > 0;
    return alive;
}

float species_crossing_chance(const sim_world *world, uint32_t slot, uint32_t other) {
    return 0.1f + world->lineages[slot].affinity[other];
}

uint32_t species_slot_of(const sim_world *world, uint64_t id) {
    for (uint32_t slot = 0; id != 0 && slot < SIM_SPECIES_SLOTS; slot++)
        if (world->species[slot].id == id) return slot;
    return NONE;
}

float species_divergence(const sim_world *world) {
    float sum = 0, pairs = 0;
    for (uint32_t a = 0; a < SIM_SPECIES_SLOTS; a++) {
        for (uint32_t b = 0; b < a && world->species[a].population; b++) {
            if (!world->species[b].population) continue;
            sum += genome_distance(world->species[a].genome, world->species[b].genome);
            pairs++;
        }
    }
    return sum / max_f(pairs, 1);
}

uint32_t species_group_size(const sim_species *species, random_stream *random) {
    if (species_hunts(species)) return 2;
    return species->formation == SIM_FORMATION_LOOSE ? 4 + random_below(random, 10) : 20 + random_below(random, 70);
}

vec2 species_home_water(const sim_world *world, uint32_t slot, random_stream *random) {
    float depth = world->species[slot].traits[SIM_TRAIT_DEPTH];
    rect band = world_area(world, 80);
    band.top = max_f(band.top, (depth - 0.3f) * world->size.y);
    band.bottom = min_f(band.bottom, (depth + 0.3f) * world->size.y);
    return random_in_rect(random, band);
}

const sim_species *sim_species_in_slot(const sim_world *world, uint32_t slot) { return &world->species[slot]; }
