// Diets are inherited, and every gene has a price.
#include "server/sim/genetics/description.h"
#include "server/sim/genetics/founders.h"
#include "server/sim/genetics/offspring.h"
#include "server/sim/rules/biology/metabolism.h"
#include "server/sim/rules/life/lifecycle.h"
#include "tests/unit/sim/scenes.h"

Test(diet, the_founders_genes_give_the_ways_of_life_that_they_are_listed_with) {
    sim_world *world = quiet_sea(10000, 1);
    run_ticks(world, SIM_CENSUS_TICKS);
    for (uint32_t slot = 0; slot < SIM_FOUNDERS; slot++) {
        const sim_species *measured = &world->species[slot];
        cr_expect(measured->trophic_tier == founders[slot].trophic_tier && measured->diet == founders[slot].diet &&
                      measured->defence == founders[slot].defence,
                  "%s", measured->name);
    }
    sim_destroy(world);
}

static float yield_of(const float *genome, float length, sim_food_kind kind) {
    float yields[DIET_SOURCE_COUNT];
    diet_yields(genome, length, false, yields);
    return yields[kind];
}

Test(diet, breadth_has_a_price_and_each_food_has_its_tools_and_its_size) {
    float genome[SIM_GENE_COUNT] = {[SIM_GENE_TASTE_PLANKTON] = 1};
    float specialist = yield_of(genome, 12, SIM_FOOD_PLANKTON);
    cr_assert_eq(yield_of(genome, 12, SIM_FOOD_KRILL), 0);
    cr_assert(yield_of(genome, 7, SIM_FOOD_PLANKTON) < 0.8f * specialist &&
              yield_of(genome, 30, SIM_FOOD_PLANKTON) < 0.8f * specialist);
    genome[SIM_GENE_TASTE_KRILL] = 1;
    float plankton = yield_of(genome, 12, SIM_FOOD_PLANKTON), krill = yield_of(genome, 12, SIM_FOOD_KRILL);
    cr_assert(plankton < 0.65f * specialist && krill > 0.5f * specialist);
    genome[SIM_GENE_EYE] = 1;
    cr_assert(yield_of(genome, 12, SIM_FOOD_KRILL) > 1.3f * krill &&
              yield_of(genome, 12, SIM_FOOD_PLANKTON) == plankton);
}

// Each of these is the better for being higher.
enum { MERIT_COUNT = 10 + DIET_SOURCE_COUNT };
static void merits_of(const float *genome, float *merits) {
    static const sim_trait traits[] = {SIM_TRAIT_EFFICIENCY, SIM_TRAIT_ARMOUR,   SIM_TRAIT_STEALTH,
                                       SIM_TRAIT_FERTILITY,  SIM_TRAIT_IMMUNITY, SIM_TRAIT_SPRINT,
                                       SIM_TRAIT_FORCE,      SIM_TRAIT_SPEED,    SIM_TRAIT_TOLERANCE};
    float values[SIM_TRAIT_COUNT];
    traits_of(genome, NULL, values);
    for (size_t i = 0; i < COUNT_OF(traits); i++) *merits++ = values[traits[i]];
    *merits++ = values[SIM_TRAIT_COHESION] * values[SIM_TRAIT_ALIGNMENT] / values[SIM_TRAIT_SEPARATION]; // confuses
    diet_yields(genome, values[SIM_TRAIT_SIZE], false, merits);
}

Test(traits, every_gene_has_a_gain_and_a_price) {
    // These are best at a match with the water, the body, the prey or the parasites, and so have no better end.
    static const bool is_a_match[SIM_GENE_COUNT] = {
        [SIM_GENE_ANAL] = true, [SIM_GENE_VENTRAL] = true,    [SIM_GENE_DEPTH] = true,  [SIM_GENE_PREY_SIZE] = true,
        [SIM_GENE_HUE] = true,  [SIM_GENE_ACCENT_HUE] = true, [SIM_GENE_PATTERN] = true};
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) {
        float genome[SIM_GENE_COUNT], before[MERIT_COUNT], after[MERIT_COUNT];
        for (int i = 0; i < SIM_GENE_COUNT; i++) genome[i] = 0.4f;
        merits_of(genome, before);
        genome[gene] = 0.5f;
        merits_of(genome, after);
        bool gains = false, pays = false;
        for (int i = 0; i < MERIT_COUNT; i++) gains |= after[i] > before[i], pays |= after[i] < before[i];
        cr_expect(is_a_match[gene] || (gains && pays), "%s has no %s", sim_gene_names[gene], gains ? "price" : "gain");
    }
}

static float gain_in_krill(float taste) {
    sim_world *world = bare_sea(1);
    SETTING(world, metabolism) = 0;
    for (uint32_t cell = 0; cell < world->blooms.layout.cell_count; cell++) world->blooms.cells[cell].krill = 0.3f;
    uint32_t fish = add_variant(world, SARDINE, middle(world), SIM_GENE_TASTE_KRILL, taste);
    set_gauges(world, 40, 0);
    run_ticks(world, 600);
    float gain = world->animals.lives[fish].energy - 40;
    sim_destroy(world);
    return gain;
}

Test(diet, an_animal_feeds_by_its_own_genes_and_not_by_its_species) {
    cr_assert_eq(gain_in_krill(0), 0);
    cr_assert_gt(gain_in_krill(1), 1.4f * gain_in_krill(0.3f));
    cr_assert_gt(gain_in_krill(0.3f), 2);
}

static float wariness_among(uint32_t sardines) {
    sim_world *world = bare_sea(1);
    uint32_t fish = add_one(world, SARDINE, middle(world), (vec2){1, 0});
    animal_add_school(world, SARDINE, middle(world), sardines);
    run_ticks(world, 40);
    metabolism_share_watch(world, animal_row_held(&world->animals, fish));
    float wariness = world->animals.guts[fish].wariness;
    sim_destroy(world);
    return wariness;
}

Test(metabolism, a_shoal_shares_the_watch) { cr_assert_lt(wariness_among(300), 0.2f * wariness_among(1)); }

Test(climate, it_starts_as_usual_wanders_slowly_within_bounds_and_differs_by_seed) {
    enum { HOURS = 200 };
    float seen[2][HOURS], least = 1, most = 1;
    for (uint64_t seed = 0; seed < 2; seed++) {
        sim_world *world = quiet_sea(200, seed + 1);
        const climate *now = &world->events.conditions.climate;
        for (uint32_t hour = 0; hour < HOURS; hour++) {
            sim_skip_ahead(world, hour * ticks_of(3600), 0);
            float celsius = seen[seed][hour] = now->celsius;
            least = min_f(least, now->growth[SIM_FOOD_KRILL]), most = max_f(most, now->growth[SIM_FOOD_KRILL]);
            sim_skip_ahead(world, world->tick + ticks_of(60), 0);
            cr_assert(fabsf(celsius) <= 2 && fabsf(now->celsius - celsius) < 0.03f);
        }
        SETTING(world, climate) = 0;
        sim_step(world);
        cr_assert(now->celsius == 0 && now->growth[SIM_FOOD_KRILL] == 1);
        sim_destroy(world);
    }
    cr_assert(seen[0][0] == 0 && seen[0][50] != seen[1][50]);
    cr_assert(least >= 0.6f && least < 0.8f && most > 1.2f && most <= 1.4f, "%g to %g", least, most);
}
