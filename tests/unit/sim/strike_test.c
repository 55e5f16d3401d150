// What decides a strike, and how hunters limit each other.
#include "server/sim/rules/hunting/rivals.h"
#include "server/sim/rules/hunting/strike.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/space/sort.h"
#include "tests/unit/sim/scenes.h"

static uint32_t row_of(const sim_world *world, uint32_t handle) { return animal_row_held(&world->animals, handle); }

// Of a tuna on a sardine with that gene, in company. Averaged, since each animal's size and speed have some luck.
static float chance_on(sim_gene gene, float value, uint32_t companions, uint32_t rivals) {
    enum { SEEDS = 6 };
    float sum = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        sim_world *world = bare_sea(seed);
        uint32_t prey = add_variant(world, SARDINE, middle(world), gene, value);
        uint32_t tuna = add_one(world, TUNA, from_middle(world, -200, 0), (vec2){1, 0});
        if (companions) animal_add_school(world, SARDINE, middle(world), companions);
        if (rivals) animal_add_school(world, TUNA, from_middle(world, -300, 100), rivals);
        sim_step(world);
        sum += strike_chance(world, row_of(world, tuna), row_of(world, prey));
        sim_destroy(world);
    }
    return sum / SEEDS;
}

Test(strike, each_defence_saves_lives) {
    static const sim_gene defences[] = {SIM_GENE_SHELL, SIM_GENE_SPINES, SIM_GENE_BELL, SIM_GENE_TENTACLES};
    for (size_t i = 0; i < COUNT_OF(defences); i++)
        cr_expect_lt(chance_on(defences[i], 1, 0, 0), 0.95f * chance_on(defences[i], 0, 0, 0), "%s",
                     sim_gene_names[defences[i]]);
    cr_expect_lt(chance_on(SIM_GENE_PATTERN, 0.35f, 0, 0), chance_on(SIM_GENE_PATTERN, 1, 0, 0),
                 "a line hides a slender fish better than mottling");
}

Test(strike, a_school_confuses_a_hunter_and_most_so_round_a_fish_that_keeps_close) {
    float in_school = chance_on(SIM_GENE_COHESION, 0.5f, 150, 0);
    cr_assert_lt(in_school, 0.7f * chance_on(SIM_GENE_COHESION, 0.5f, 0, 0));
    cr_assert_lt(chance_on(SIM_GENE_COHESION, 1, 150, 0), in_school);
}

Test(strike, other_hunters_make_the_prey_wary) {
    cr_assert_lt(chance_on(SIM_GENE_SHELL, 0, 150, 6), 0.5f * chance_on(SIM_GENE_SHELL, 0, 150, 0));
}

static float room_among(uint32_t slot, uint32_t rivals) {
    sim_world *world = bare_sea(1);
    uint32_t tuna = add_one(world, TUNA, middle(world), (vec2){1, 0});
    animal_add_school(world, slot, middle(world), rivals);
    sim_step(world);
    float room = rivals_leave_room(world, row_of(world, tuna));
    sim_destroy(world);
    return room;
}

Test(territory, a_hunter_is_crowded_by_its_own_kind_more_than_by_one_of_another_size) {
    cr_assert_eq(room_among(TUNA, 1), 1);
    cr_assert_lt(room_among(TUNA, 25), 0.1f);
    cr_assert_gt(room_among(OCTOPUS, 25), 3 * room_among(TUNA, 25));
}

static uint64_t swallowed_by(uint32_t slot) {
    sim_world *world = bare_sea(1);
    uint32_t hunter = add_one(world, slot, middle(world), (vec2){1, 0}),
             prey = add_one(world, SARDINE, middle(world), (vec2){1, 0});
    animal_add_school(world, SARDINE, middle(world), 40);
    animals_sort(world);
    strike_swallow(world, row_of(world, hunter), row_of(world, prey), 40);
    uint64_t swallowed = world->totals.prey_deaths[SIM_DEATH_PREDATION];
    cr_assert_eq(world->lineages[slot].kills[SARDINE], swallowed);
    sim_destroy(world);
    return swallowed;
}

Test(strike, a_whale_gulps_where_a_shark_bites) {
    cr_assert_eq(swallowed_by(SHARK), 1);
    cr_assert_geq(swallowed_by(WHALE), 3);
}

Test(strike, a_hunter_turns_to_what_it_last_caught) {
    for (uint32_t favourite = SARDINE; favourite <= ANCHOVY; favourite++) {
        sim_world *world = bare_sea(1);
        SETTING(world, flight) = 0;
        uint32_t prey[] = {add_one(world, SARDINE, from_middle(world, 0, -60), (vec2){1, 0}),
                           add_one(world, ANCHOVY, from_middle(world, 0, 60), (vec2){1, 0})};
        add_one(world, TUNA, middle(world), (vec2){1, 0});
        set_gauges(world, 50, 0);
        hunt *own = world->hunts.items;
        own->favourite = world->species[favourite].id;
        while (own->quarry == NONE && world->tick < 60) sim_step(world);
        cr_assert_eq(own->quarry, prey[favourite]);
        sim_destroy(world);
    }
}
