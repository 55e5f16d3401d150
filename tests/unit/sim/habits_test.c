// Animals use the places: each keeps to the water that its body suits, and feeds on what grows there.
#include "tests/unit/sim/scenes.h"

#include "server/sim/rules/life/lifecycle.h"

static float share_of_species(const sim_world *world, uint32_t slot, bool (*holds)(const sim_world *, vec2)) {
    uint32_t members = 0, held = 0;
    EACH_ANIMAL(world, row) {
        if (world->animals.hot.status[row].slot != slot) continue;
        members++;
        held += holds(world, animal_position(&world->animals, row));
    }
    cr_assert_gt(members, 10);
    return (float)held / (float)members;
}

static bool is_on_something(const sim_world *world, vec2 point) {
    for (uint32_t i = 0; i < world->scenery.solid_count; i++)
        if (capsule_distance(world->scenery.barriers[i], point) < 25) return true;
    return false;
}

// A reef's pinnacles rise through the water that counts as its place, and its fish swim round their tops.
static bool is_over_reef(const sim_world *world, vec2 point) {
    const land *ground = &world->scenery.land;
    return ground->beds[land_point_near(ground, point.x)] == SIM_PLACE_REEF && land_y(ground, point.x) - point.y < 300;
}

static float mean_depth(const sim_world *world, uint32_t slot) {
    float sum = 0;
    EACH_ANIMAL(world, row)
    sum += world->animals.hot.status[row].slot == slot ? animal_position(&world->animals, row).y : 0;
    return sum / (float)world->species[slot].population;
}

Test(habits, crabs_walk_and_tangs_keep_to_the_reef) {
    enum { SEEDS = 3 };
    for (int detail = DETAIL_FULL; detail <= DETAIL_TIERED; detail++) {
        float walking = 0, home = 0;
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            sim_world *world = quiet_sea(6000, seed);
            SETTING(world, detail) = (float)detail;
            run_ticks(world, ticks_of(40));
            walking += share_of_species(world, CRAB, is_on_something) / SEEDS;
            home += share_of_species(world, TANG, is_over_reef) / SEEDS;
            cr_assert_lt(share_of_species(world, SARDINE, is_on_something), 0.1f);
            cr_assert_lt(share_of_species(world, SARDINE, is_over_reef), 0.1f);
            sim_destroy(world);
        }
        // The other tangs are grazing in the kelp beside it.
        cr_assert(walking > 0.85f && home > 0.5f, "%g of crabs, %g of tangs", walking, home);
    }
}

Test(habits, lanternfish_rise_at_night_and_crabs_do_not) {
    sim_world *world = quiet_sea(10000, 1);
    SETTING(world, detail) = DETAIL_TIERED;
    while (sim_summarise(world).time_of_day < 0.6f) run_ticks(world, 60);
    float lanternfish = mean_depth(world, LANTERNFISH), crabs = mean_depth(world, CRAB);
    while (sim_summarise(world).time_of_day > 0.5f) run_ticks(world, 60);
    cr_assert_lt(mean_depth(world, LANTERNFISH), 0.8f * lanternfish, "from %g to %g", lanternfish,
                 mean_depth(world, LANTERNFISH));
    cr_assert_gt(mean_depth(world, CRAB), 0.9f * crabs);
    sim_destroy(world);
}

static float plankton_in(const sim_world *world) {
    float sum = 0;
    for (uint32_t cell = 0; cell < world->blooms.layout.cell_count; cell++) sum += world->blooms.cells[cell].plankton;
    return sum;
}

// Plankton that is thickest at the right wall.
static sim_world *sloping_bloom(uint32_t sardines) {
    sim_world *world = bare_sea(1);
    const grid *layout = &world->blooms.layout;
    for (uint32_t cell = 0; cell < layout->cell_count; cell++)
        world->blooms.cells[cell].plankton = (float)(cell % layout->columns) / (float)layout->columns;
    for (uint32_t i = 0; i < sardines; i++)
        add_one(world, SARDINE, from_middle(world, (float)(i % 10) * 15, (float)i), (vec2){0, i % 2 ? 1 : -1});
    set_gauges(world, 50, 20);
    return world;
}

Test(blooms, hungry_fish_swim_to_the_thickest_water_and_thin_it) {
    sim_world *grazed = sloping_bloom(100), *empty = sloping_bloom(0), *barren = sloping_bloom(100);
    blooms_thin(&barren->blooms, middle(barren), barren->size.x, 0);
    sim_world *worlds[] = {grazed, empty, barren};
    float energy[3] = {0};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        run_ticks(worlds[i], ticks_of(8));
        EACH_ANIMAL(worlds[i], row) energy[i] += animal_life(&worlds[i]->animals, row)->energy;
    }
    cr_assert_gt(mean_position(grazed).x, middle(grazed).x + 300, "%g", mean_position(grazed).x - middle(grazed).x);
    cr_assert_gt(energy[0], energy[2] + 100);
    cr_assert_lt(plankton_in(grazed), plankton_in(empty));
    for (size_t i = 0; i < COUNT_OF(worlds); i++) sim_destroy(worlds[i]);
}

Test(blooms, plankton_needs_light_and_comes_in_patches) {
    sim_world *world = quiet_sea(30000, 1);
    const grid *layout = &world->blooms.layout;
    float thickest_lit = 0, thinnest_lit = INFINITY, thickest_dark = 0;
    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        vec2 point = world_clamp(world, grid_centre(layout, cell % layout->columns, cell / layout->columns), 1);
        sim_water there = sim_water_at(world, point);
        if (there.light < 0.01f) thickest_dark = max_f(thickest_dark, there.plankton);
        if (there.light < 0.7f || land_covers(&world->scenery.land, vec2_add(point, (vec2){0, 300}))) continue;
        thickest_lit = max_f(thickest_lit, there.plankton);
        thinnest_lit = min_f(thinnest_lit, there.plankton);
    }
    cr_assert(thickest_lit > 4 * thinnest_lit && thinnest_lit > thickest_dark, "%g %g %g", thickest_lit, thinnest_lit,
              thickest_dark);
    sim_destroy(world);
}
