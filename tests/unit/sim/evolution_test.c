// Inheritance, and how species arise and end.
#include "tests/unit/sim/scenes.h"

#include "server/sim/genetics/offspring.h"
#include "server/sim/rules/evolution/speciation.h"
#include "server/sim/rules/life/lifecycle.h"

#include <string.h>

Test(genome, a_cross_inherits_blends_and_mutates_at_the_stated_rates) {
    float a[SIM_GENE_COUNT], b[SIM_GENE_COUNT], child[SIM_GENE_COUNT];
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) a[gene] = 0.25f, b[gene] = 0.75f;
    float mutated = 0, outward = 0, genes = 0;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        random_stream random = random_keyed(seed, 0, 0, 0);
        genome_cross(a, b, (genome_rates){0}, child, &random);
        for (int gene = 0; gene < SIM_DRAWN_GENES; gene++)
            if (child[gene] != 0.25f && child[gene] != 0.75f && fabsf(child[gene] - 0.5f) > 0.1501f)
                cr_assert_fail("%g", child[gene]);
        // With the parents this far apart, only a mutation of a whole gene lands in these two bands.
        float far_a[SIM_GENE_COUNT], far_b[SIM_GENE_COUNT];
        for (int gene = 0; gene < SIM_GENE_COUNT; gene++) far_a[gene] = 0.2f, far_b[gene] = 0.8f;
        genome_cross(far_a, far_b, (genome_rates){.mutation = 0.3f}, child, &random);
        for (int gene = 0; gene < SIM_DRAWN_GENES; gene++) outward += fabsf(child[gene] - 0.5f) > 0.3001f;
        genome_cross(a, a, (genome_rates){.mutation = 0.3f}, child, &random);
        for (int gene = 0; gene < SIM_DRAWN_GENES; gene++) {
            genes++;
            mutated += child[gene] != 0.25f;
            if (fabsf(child[gene] - 0.25f) > 0.1501f) cr_assert_fail("%g", child[gene]);
        }
    }
    cr_assert_float_eq(mutated / genes, 0.3f, 0.01f);
    cr_assert_gt(outward / genes, 2.0f / 3 * 0.3f * 0.7f, "most mutations push away from the parents' mean");
}

Test(traits, armour_has_a_price) {
    sim_world *world = quiet_sea(200, 1);
    float genome[SIM_GENE_COUNT], armoured[SIM_TRAIT_COUNT];
    const float *plain = world->species[SARDINE].traits;
    memcpy(genome, world->species[SARDINE].genome, sizeof genome);
    genome[SIM_GENE_SHELL] = 1;
    traits_of(genome, NULL, armoured);
    cr_assert_gt(armoured[SIM_TRAIT_ARMOUR], plain[SIM_TRAIT_ARMOUR]);
    cr_assert_lt(armoured[SIM_TRAIT_SPEED], plain[SIM_TRAIT_SPEED]);
    cr_assert_lt(armoured[SIM_TRAIT_EFFICIENCY], plain[SIM_TRAIT_EFFICIENCY]);
    sim_destroy(world);
}

static float trait_with(const sim_species *species, sim_trait trait, sim_gene gene, float value) {
    float genome[SIM_GENE_COUNT], traits[SIM_TRAIT_COUNT];
    memcpy(genome, species->genome, sizeof genome);
    genome[gene] = value;
    traits_of(genome, NULL, traits);
    return traits[trait];
}

Test(traits, losing_its_tail_costs_a_fish_and_saves_a_jellyfish) {
    sim_world *world = quiet_sea(200, 1);
    const sim_species *fish = &world->species[SARDINE], *jelly = &world->species[JELLYFISH];
    cr_assert_lt(trait_with(fish, SIM_TRAIT_EFFICIENCY, SIM_GENE_TAIL_SPAN, 0),
                 trait_with(fish, SIM_TRAIT_EFFICIENCY, SIM_GENE_TAIL_SPAN, 0.5f));
    cr_assert_gt(trait_with(jelly, SIM_TRAIT_EFFICIENCY, SIM_GENE_TAIL_SPAN, 0),
                 trait_with(jelly, SIM_TRAIT_EFFICIENCY, SIM_GENE_TAIL_SPAN, 0.5f));
    sim_destroy(world);
}

Test(traits, what_mates_prefer_is_what_hunters_see) {
    sim_world *world = quiet_sea(200, 1);
    const sim_species *fish = &world->species[SARDINE];
    const sim_gene showy[] = {SIM_GENE_LUMINANCE, SIM_GENE_CONTRAST, SIM_GENE_SATURATION};
    for (size_t i = 0; i < COUNT_OF(showy); i++) {
        cr_assert_gt(trait_with(fish, SIM_TRAIT_FERTILITY, showy[i], 0.7f),
                     trait_with(fish, SIM_TRAIT_FERTILITY, showy[i], 0.2f));
        cr_assert_lt(trait_with(fish, SIM_TRAIT_STEALTH, showy[i], 0.7f),
                     trait_with(fish, SIM_TRAIT_STEALTH, showy[i], 0.2f));
    }
    sim_destroy(world);
}

Test(rarity, close_parents_give_only_common_and_a_bonus_is_not_inherited) {
    sim_world *world = quiet_sea(200, 1);
    const sim_species *sardine = &world->species[SARDINE];
    sim_species child, grandchild, legend = *sardine;
    legend.rarity = SIM_RARITY_LEGENDARY;
    legend.signature_trait = SIM_TRAIT_SIZE;
    traits_of(legend.genome, &legend, legend.traits);
    cr_assert_float_eq(legend.traits[SIM_TRAIT_SIZE], 2.4f * sardine->traits[SIM_TRAIT_SIZE], 0.01f);
    cr_assert_lt(legend.traits[SIM_TRAIT_EFFICIENCY], sardine->traits[SIM_TRAIT_EFFICIENCY]);
    uint32_t uncommon = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        sim_cross(&legend, sardine, &(sim_cross_def){.seed = seed}, &grandchild);
        cr_assert_eq(grandchild.rarity, SIM_RARITY_COMMON);
        cr_assert_float_eq(grandchild.traits[SIM_TRAIT_SIZE], sardine->traits[SIM_TRAIT_SIZE], 0.01f);
        sim_cross(&world->species[SHARK], &world->species[OCTOPUS], &(sim_cross_def){0.3f, 0.05f, seed}, &child);
        cr_assert_str_eq(child.name, "Krakenodon");
        uncommon += child.rarity > SIM_RARITY_COMMON;
    }
    cr_assert_gt(uncommon, 50);
    sim_destroy(world);
}

static double unusual_broods(sim_world *world, uint32_t handle, uint8_t burden) {
    uint32_t row = animal_row_held(&world->animals, handle), unusual = 0;
    animal_gut(&world->animals, row)->burden = burden;
    random_stream random = random_keyed(1, 0, 0, 0);
    for (int search = 0; search < 2000000; search++)
        unusual += speciation_chance_brood(world, row, &random) != BROOD_ORDINARY;
    return unusual;
}

Test(speciation, the_sick_the_hunters_and_those_of_the_bed_stray_the_most) {
    sim_world *world = quiet_sea(4000, 1);
    uint32_t sardine = add_one(world, SARDINE, middle(world), (vec2){1, 0});
    uint32_t crab = add_one(world, CRAB, middle(world), (vec2){1, 0});
    uint32_t tuna = add_one(world, TUNA, middle(world), (vec2){1, 0});
    double healthy = unusual_broods(world, sardine, 0);
    cr_assert_float_eq(unusual_broods(world, sardine, 51) / healthy, 5.1, 0.4);
    cr_assert_float_eq(unusual_broods(world, crab, 0) / healthy, 3, 0.25);
    cr_assert_float_eq(unusual_broods(world, tuna, 0) / healthy, 7, 0.5);
    sim_destroy(world);
}

Test(speciation, a_brood_that_is_cut_off_changes_its_looks_and_keeps_its_food) {
    sim_world *world = quiet_sea(200, 1);
    enum { BROODS = 200 };
    const sim_species *tang = &world->species[TANG];
    float distance = 0, hue_shift = 0;
    for (uint64_t seed = 0; seed < BROODS; seed++) {
        random_stream random = random_keyed(seed, 0, 0, 0);
        float genome[SIM_GENE_COUNT];
        memcpy(genome, tang->genome, sizeof genome);
        offspring_drift_apart(genome, (genome_rates){0.3f, 0.05f}, &random);
        sim_species child;
        offspring_describe(tang, NULL, genome, &child, &random);
        cr_assert_eq(sim_species_main_food(&child), sim_species_main_food(tang));
        distance += genome_distance(genome, tang->genome);
        hue_shift += fabsf(remainderf(child.hue - tang->hue, 1));
    }
    cr_assert(distance / BROODS > 0.1f && hue_shift / BROODS > 0.08f);
    sim_destroy(world);
}

// Makes the first sardine bear a brood by a mate of that species.
static void bear_by(sim_world *world, uint32_t mate_slot) {
    uint32_t row = 0;
    while (world->animals.hot.status[row].slot != SARDINE) row++;
    heredity *inherited = &world->animals.heredities[world->animals.hot.handle[row]];
    genome_pack(world->species[mate_slot].genome, inherited->mate_genes);
    inherited->mate_species = world->species[mate_slot].id;
    speciation_give_birth(world, row);
}

Test(speciation, a_hybrid_joins_a_species_it_resembles_or_founds_its_own) {
    sim_world *world = quiet_sea(4000, 1);
    const uint32_t anchovy = 1, crab = 8;
    SETTING(world, hybrid_mutation) = 0;
    bear_by(world, anchovy);
    cr_assert(world->next_species_id == SIM_FOUNDERS + 1 && world->totals.births == 1);

    bear_by(world, crab);
    const sim_species *hybrid = &world->species[SIM_FOUNDERS];
    cr_assert(hybrid->parent_a + hybrid->parent_b == SARDINE + crab + 2 && hybrid->population > 10);
    cr_assert(hybrid->origin == SIM_ORIGIN_HYBRID && hybrid->diet == world->species[hybrid->parent_a - 1].diet);
    for (uint32_t slot = 0; slot < SIM_FOUNDERS; slot++)
        cr_assert_leq(offspring_similarity(hybrid, &world->species[slot]), 0.85f);
    cr_assert_float_eq(world->lineages[SIM_FOUNDERS].affinity[anchovy],
                       (world->lineages[SARDINE].affinity[anchovy] + world->lineages[crab].affinity[anchovy]) / 2,
                       1e-6f);
    sim_destroy(world);
}

Test(speciation, a_group_whose_genes_have_moved_away_splits_off_with_its_like) {
    sim_world *world = bare_sea(1);
    SETTING(world, max_species) = SIM_SPECIES_SLOTS;
    animal_add_school(world, SARDINE, middle(world), 200);
    sim_species *sardine = &world->species[SARDINE], usual = *sardine;
    sardine->genome[SIM_GENE_SHELL] = sardine->genome[SIM_GENE_LURE] = sardine->genome[SIM_GENE_WIDTH] = 0.9f;
    uint32_t mother = add_one(world, SARDINE, middle(world), (vec2){1, 0}), plain = world->animals.hot.handle[0];
    animal_add_school(world, SARDINE, middle(world), 14);
    animal_add_school(world, SARDINE, from_middle(world, 1100, 0), 5);
    *sardine = usual;
    sardine->population += 20;
    run_ticks(world, 1);
    for (int moved = 0; moved < 2; moved++) {
        heredity *parents = &world->animals.heredities[moved ? mother : plain];
        memcpy(parents->mate_genes, parents->genes, SIM_GENE_COUNT);
        speciation_split_off(world, animal_row_held(&world->animals, moved ? mother : plain));
        cr_assert_eq(world->next_species_id, SIM_FOUNDERS + 1 + moved);
    }
    const sim_species *split = &world->species[SIM_FOUNDERS];
    cr_assert(split->origin == SIM_ORIGIN_SPLIT && split->parent_a == sardine->id && split->parent_b == 0);
    cr_assert(split->population == 15 && sardine->population == 205, "%u left %u", split->population,
              sardine->population);
    assert_sound(world);
    sim_destroy(world);
}

Test(speciation, with_no_matings_there_are_no_new_species) {
    sim_world *world = quiet_sea(500, 1);
    SETTING(world, speciation_seconds) = 1;
    SETTING(world, fertility) = 0;
    run_ticks(world, ticks_of(120));
    cr_assert_eq(world->next_species_id, SIM_FOUNDERS + 1);
    sim_destroy(world);
}

Test(speciation, slots_are_reused_oldest_first_but_ids_and_names_never) {
    sim_world *world = quiet_sea(1000, 1);
    SETTING(world, speciation_seconds) = SETTING(world, gestation_seconds) = SETTING(world, similarity) = 1;
    enum { WANTED = 60 };
    static sim_species born[WANTED];
    uint32_t count = 0, single_parent = 0;
    while (count < WANTED && world->tick < ticks_of(900)) {
        sim_step(world);
        size_t record_count;
        const sim_record *records = sim_records(world, &record_count);
        for (size_t i = 0; i < record_count; i++) {
            if (records[i].kind != SIM_RECORD_SPECIES_BORN) continue;
            born[count++] = records[i].species;
            EACH_ANIMAL(world, row)
            if (world->animals.hot.status[row].slot >= SIM_FOUNDERS) animal_kill(world, row, SIM_DEATH_DISEASE);
        }
    }
    cr_assert_eq(count, WANTED);
    for (uint32_t i = 0; i < WANTED; i++) {
        cr_assert_eq(born[i].id, SIM_FOUNDERS + 1 + i);
        cr_assert_eq(born[i].slot, SIM_FOUNDERS + i % (SIM_SPECIES_SLOTS - SIM_FOUNDERS));
        for (uint32_t earlier = 0; earlier < i; earlier++) cr_assert_str_neq(born[i].name, born[earlier].name);
        single_parent += born[i].parent_b == 0;
    }
    cr_assert(single_parent > 0 && single_parent < WANTED);
    sim_destroy(world);
}
