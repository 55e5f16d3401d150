#include "server/sim/rules/evolution/founding.h"

#include "server/sim/genetics/founders.h"
#include "server/sim/genetics/genome.h"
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
    if (sim_species_hunts(a) != sim_species_hunts(b)) return 0;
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
    species_relate(&world->relations, world->species, world->lineages);
}
