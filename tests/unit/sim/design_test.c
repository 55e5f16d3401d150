// Visitors' designs: what they become, and what the studio's meters say of them.
#include "server/sim/genetics/name_sounds.h"
#include "server/sim/rules/life/lifecycle.h"
#include "tests/unit/sim/scenes.h"

#include <ctype.h>
#include <string.h>

static sim_design variant(const sim_world *world, uint32_t slot, sim_gene gene, float value) {
    float genome[SIM_GENE_COUNT];
    memcpy(genome, world->species[slot].genome, sizeof genome);
    genome[gene] = value;
    return sim_design_of(&world->species[slot], genome);
}

static sim_design eating(const sim_world *world, uint32_t slot, sim_gene liked, float depth) {
    sim_design design = variant(world, slot, SIM_GENE_DEPTH, depth);
    for (sim_gene taste = SIM_GENE_TASTE_PLANKTON; taste <= SIM_GENE_TASTE_PREY; taste++)
        design.genome[taste] = taste == liked;
    return sim_design_of(&world->species[slot], design.genome);
}

static sim_input release_of(const sim_world *world, sim_design design) {
    return (sim_input){
        SIM_INPUT_CREATE,        SIM_SOURCE_VISITOR, .position = sim_design_prospects(world, &design).home,
        .subject = design.model, .name = "Nerida",   .payload = sim_design_payload(&design)};
}

Test(design, it_becomes_a_common_species_with_its_genes_and_its_model_as_parent) {
    sim_world *world = quiet_sea(1000, 1);
    sim_design design = variant(world, TANG, SIM_GENE_SPINES, 0.9f);
    sim_outcome outcome = apply(world, release_of(world, design));
    const sim_species *made = &record_of_kind(world, SIM_RECORD_SPECIES_BORN)->species;
    cr_assert(made->id == 17 && outcome.id == 17 && made->parent_a == TANG + 1 && made->parent_b == 0);
    cr_assert(made->origin == SIM_ORIGIN_VISITOR && made->rarity == SIM_RARITY_COMMON && made->gift == SIM_GIFT_NONE);
    cr_assert(made->population == outcome.count && outcome.count >= 6 && made->defence == SIM_DEFENCE_SPINES);
    cr_assert_arr_eq(made->genome, design.genome, sizeof design.genome);
    cr_assert_str_eq(made->name, "Nerida");
    cr_assert_str_eq(sim_species_with_id(world, apply(world, release_of(world, design)).id)->name, "Nerida II");
    sim_destroy(world);
}

Test(design, no_rule_favours_it_for_its_origin) {
    sim_world *world = quiet_sea(1000, 2);
    uint32_t slot =
        sim_species_with_id(world, apply(world, release_of(world, variant(world, SARDINE, SIM_GENE_HUE, 0))).id)->slot;
    sim_world *twin = copy_of(world);
    twin->species[slot].origin = SIM_ORIGIN_SPLIT;
    while (world->species[slot].population && world->species[slot].births < 3) {
        run_ticks(world, 60);
        run_ticks(twin, 60);
    }
    cr_assert_geq(world->species[slot].births, 3);
    twin->species[slot].origin = SIM_ORIGIN_VISITOR;
    cr_assert_eq(sim_hash(world), sim_hash(twin));
    sim_destroy(world);
    sim_destroy(twin);
}

Test(design, any_genes_anywhere_leave_the_sea_sound_until_the_slots_are_full_and_no_species_makes_way) {
    sim_world *world = quiet_sea(2000, 3);
    random_stream dice = random_keyed(17, 0, 0, 0);
    failure why;
    for (bool released = true; released; run_ticks(world, 5)) {
        float genome[SIM_GENE_COUNT];
        for (int gene = 0; gene < SIM_GENE_COUNT; gene++) genome[gene] = (float)random_below(&dice, 3) / 2;
        if (world->next_species_id % 8 == 0) memset(genome, 0, sizeof genome);
        if (world->next_species_id % 5 == 0) memset(genome + SIM_GENE_TASTE_PLANKTON, 0, 5 * sizeof *genome);
        sim_design design = sim_design_of(&world->species[random_below(&dice, SIM_FOUNDERS)], genome);
        sim_prospects prospects = sim_design_prospects(world, &design);
        cr_assert(prospects.food >= 0 && prospects.food <= 1 && !land_covers(&world->scenery.land, prospects.home));
        sim_input input = release_of(world, design);
        input.position = random_in_rect(&dice, world_area(world, 0));
        uint64_t before = sim_hash(world);
        uint32_t alive = species_alive_count(world->species);
        released = sim_apply(world, &input, NULL, &why);
        cr_assert(released ? species_alive_count(world->species) == alive + 1 : sim_hash(world) == before);
    }
    cr_assert(strstr(why.message, "all the species"), "%s", why.message);
    cr_assert_geq(species_alive_count(world->species), 60);
    run_ticks(world, 1200);
    assert_sound(world);
    sim_destroy(world);
}

Test(design, a_malformed_one_is_refused) {
    sim_world *world = quiet_sea(200, 1);
    sim_input sound = release_of(world, variant(world, SARDINE, SIM_GENE_HUE, 0)), inputs[6];
    for (size_t i = 0; i < COUNT_OF(inputs); i++) inputs[i] = sound;
    inputs[0].payload.version = 2;
    inputs[1].payload.size--;
    inputs[2].payload.bytes[SIM_GENE_COUNT] = SIM_FORMATION_COUNT;
    inputs[3].subject = 17;
    inputs[4].position.x = NAN;
    inputs[5].name[0] = '\0';
    cr_assert(sim_check(world, &sound, NULL));
    for (size_t i = 0; i < COUNT_OF(inputs); i++) cr_assert_not(sim_check(world, &inputs[i], NULL), "%zu", i);
    sim_destroy(world);
}

static sim_prospects prospects_of(const sim_world *world, sim_design design) {
    return sim_design_prospects(world, &design);
}

Test(design, the_meters_show_what_a_choice_gains_and_costs) {
    sim_world *world = quiet_sea(10000, 1);
    sim_prospects bare = prospects_of(world, variant(world, SARDINE, SIM_GENE_SHELL, 0));
    sim_prospects shelled = prospects_of(world, variant(world, SARDINE, SIM_GENE_SHELL, 1));
    cr_assert(shelled.safety > bare.safety && shelled.speed < bare.speed && shelled.food < bare.food &&
              shelled.breeding < bare.breeding);
    float plankton = prospects_of(world, eating(world, SARDINE, SIM_GENE_TASTE_PLANKTON, 0.5f)).food;
    cr_assert_lt(prospects_of(world, eating(world, SARDINE, SIM_GENE_TASTE_PLANKTON, 1)).food, plankton - 0.15f);
    cr_assert_lt(prospects_of(world, eating(world, SARDINE, SIM_GENE_TASTE_ALGAE, 0.5f)).food, plankton / 4);
    cr_assert_gt(prospects_of(world, eating(world, TANG, SIM_GENE_TASTE_ALGAE, 0.5f)).food, plankton / 2);
    cr_assert_eq(bare.place, SIM_PLACE_OPEN_WATER);
    cr_assert_eq(eating(world, SHARK, SIM_GENE_TASTE_KRILL, 0.5f).formation, SIM_FORMATION_SCHOOL);
    sim_destroy(world);
}

Test(design, every_offered_name_is_polite_and_most_differ) {
    static char names[SIM_OFFERED_NAMES][SIM_OFFERED_NAME_SIZE];
    size_t repeats = 0;
    for (uint32_t i = 0; i < SIM_OFFERED_NAMES; i++) {
        sim_offered_name(i, names[i]);
        cr_assert(isupper(*names[i]));
        *names[i] = (char)tolower(*names[i]);
        cr_assert(name_is_polite(names[i]) && name_is_pronounceable(names[i]), "%s", names[i]);
        bool is_repeat = false;
        for (uint32_t earlier = 0; earlier < i; earlier++) is_repeat |= strcmp(names[earlier], names[i]) == 0;
        repeats += is_repeat;
    }
    cr_assert_lt(repeats, SIM_OFFERED_NAMES / 2);
}

Test(design, an_own_founder_stocks_a_new_sea_and_comes_back_from_the_open_ocean_as_itself) {
    sim_species shark = sim_usual_founder(SHARK), changed = shark;
    changed.genome[SIM_GENE_DORSAL_HEIGHT] = 0;
    sim_founder own[SIM_FOUNDERS] = {[SHARK] = {"Seal", sim_design_of(&shark, changed.genome)}};
    sim_world_def def = sim_default_world_def();
    def.fish = 1000;
    def.founders = own;
    sim_world *world = sim_create(&def, NULL);
    const sim_species *seal = sim_species_in_slot(world, SHARK);
    cr_assert_str_eq(seal->name, "Seal");
    cr_assert(seal->origin == SIM_ORIGIN_FOUNDER && !seal->parent_a && seal->population > 0 && sim_species_hunts(seal));
    cr_assert_str_eq(sim_species_in_slot(world, 0)->name, "Sardine");

    EACH_ANIMAL(world, row) {
        if (world->animals.hot.status[row].slot == SHARK) animal_kill(world, row, SIM_DEATH_POISON);
    }
    run_ticks(world, 2);
    if (!seal->population)
        apply(world, (sim_input){SIM_INPUT_PREDATOR, .position = middle(world), .subject = seal->id});
    cr_assert_gt(seal->population, 0);
    cr_assert_lt(seal->genome[SIM_GENE_DORSAL_HEIGHT], 0.1f);
    assert_sound(world);
    sim_destroy(world);
}
