#include "server/sim/rules/evolution/founding.h"

#include "server/sim/genetics/description.h"
#include "server/sim/genetics/founders.h"
#include "server/sim/genetics/genome.h"
#include "server/sim/world.h"

#include <stdio.h>
#include <string.h>

sim_species sim_usual_founder(uint32_t slot) {
    const founder *def = &founders[slot];
    sim_species species = {.trophic_tier = def->trophic_tier,
                           .diet = def->diet,
                           .defence = def->defence,
                           .formation = def->formation,
                           .hue = def->hue,
                           .saturation = def->saturation};
    snprintf(species.name, sizeof species.name, "%s", def->name);
    memcpy(species.food_preference, def->food_preference, sizeof species.food_preference);
    for (int gene = 0; gene < SIM_DRAWN_GENES; gene++) species.genome[gene] = (float)def->percent[gene] / 100;
    // The size of a hunter's prey follows from its length, and its other traits from the whole genome.
    traits_of(species.genome, &species, species.traits);
    sim_species_complete_genome(&species);
    traits_of(species.genome, &species, species.traits);
    memcpy(species.first_genome, species.genome, sizeof species.genome);
    return species;
}

static bool has_genome(const sim_species *species, const float *genome) {
    const float rounding = 0.0001f; // a restocked world has its genes from the history's digits
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++)
        if (fabsf(species->genome[gene] - genome[gene]) > rounding) return false;
    return true;
}

static sim_species designed_founder(const sim_design *design) {
    sim_species species = sim_design_species(design);
    species.origin = SIM_ORIGIN_FOUNDER;
    species.parent_a = 0;
    return species;
}

sim_species founder_as_at_first(const sim_species *founder_now) {
    sim_species usual = sim_usual_founder(founder_now->slot);
    if (has_genome(&usual, founder_now->first_genome)) return usual;
    sim_design design = {.formation = founder_now->formation, .defence = founder_now->defence};
    memcpy(design.genome, founder_now->first_genome, sizeof design.genome);
    return designed_founder(&design);
}

// Look-alikes keep some company, but no hunter does with its prey.
static float affinity_by_looks(const sim_species *a, const sim_species *b) {
    if (a == b) return 1;
    if (sim_species_hunts(a) != sim_species_hunts(b)) return 0;
    return 0.6f * max_f(0, 1 - genome_distance(a->genome, b->genome) / 0.2f);
}

void species_acquaint(sim_world *world) {
    for (uint32_t a = 0; a < SIM_SPECIES_SLOTS; a++)
        for (uint32_t b = 0; b < SIM_SPECIES_SLOTS; b++)
            if (world->species[a].id && world->species[b].id)
                world->lineages[a].affinity[b] = affinity_by_looks(&world->species[a], &world->species[b]);
    species_relate(&world->relations, world->species, world->lineages);
}

void species_introduce(sim_world *world, uint32_t slot) {
    for (uint32_t other = 0; other < SIM_SPECIES_SLOTS; other++)
        world->lineages[slot].affinity[other] = world->lineages[other].affinity[slot] =
            world->species[other].id ? affinity_by_looks(&world->species[slot], &world->species[other]) : 0;
    species_relate(&world->relations, world->species, world->lineages);
}

void founder_renew(sim_world *world, uint32_t slot) {
    sim_species *species = &world->species[slot], first = founder_as_at_first(species);
    assert(species->population == 0);
    memcpy(species->genome, first.genome, sizeof first.genome);
    memcpy(species->traits, first.traits, sizeof first.traits);
    species->defence = first.defence;
    species->parasite_burden = 0;
    species_describe(species);
    species_relate(&world->relations, world->species, world->lineages);
}

void species_add_founders(sim_world *world, const sim_founder *own) {
    for (uint32_t slot = 0; slot < SIM_FOUNDERS; slot++) {
        sim_species *species = &world->species[slot];
        bool is_own = own && *own[slot].name;
        *species = is_own ? designed_founder(&own[slot].design) : sim_usual_founder(slot);
        if (is_own) snprintf(species->name, sizeof species->name, "%s", own[slot].name);
        species->id = world->next_species_id++;
        species->slot = (uint8_t)slot;
        species->born_tick = world->tick;
        species->birthplace = (vec2){world->size.x / 2, world->size.y * species->traits[SIM_TRAIT_DEPTH]};
        world->lineages[slot] = (lineage){.open = true};
    }
    species_acquaint(world);
}
