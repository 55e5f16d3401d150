// The same fish in each formation, told apart by the shape that they make.
#include "server/sim/rules/life/lifecycle.h"
#include "tests/unit/sim/scenes.h"

typedef struct {
    float nearest;  // the mean distance to the nearest neighbour
    float rotation; // 1 when all circle their neighbours' centroid one way
    float in_line;  // the share whose nearest neighbour is within 20 degrees of dead ahead or astern
    float diagonal; // the share whose nearest neighbour is 25 to 55 degrees off that line
    float company;  // the mean number within 60
} shape;

static void add_shape(const sim_world *world, uint32_t row, shape *sum, float weight) {
    const animal_store *animals = &world->animals;
    vec2 heading = vec2_with_length(animal_velocity(animals, row), 1), nearest = {60, 60}, centroid = {0};
    for (animal_walk near = animals_near(animals, animal_position(animals, row), 60); animals_next(&near);) {
        if (near.row == row) continue;
        if (near.distance_squared < vec2_dot(nearest, nearest)) nearest = near.offset;
        centroid = vec2_add(centroid, near.offset);
        sum->company += weight;
    }
    float cosine = fabsf(vec2_dot(heading, vec2_with_length(nearest, 1)));
    sum->nearest += weight * vec2_length(nearest);
    sum->rotation += weight * vec2_cross(heading, vec2_with_length(centroid, 1));
    sum->in_line += weight * (cosine > 0.94f);
    sum->diagonal += weight * (cosine > 0.57f && cosine < 0.906f);
}

static shape shape_of(sim_formation formation) {
    enum { FISH = 24, SEEDS = 4, SAMPLES = 30 };
    shape sum = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        sim_world *world = bare_sea(seed);
        SETTING(world, metabolism) = 0;
        world->species[SARDINE].formation = formation;
        species_relate(&world->relations, world->species, world->lineages);
        animal_add_school(world, SARDINE, from_middle(world, 0, -200), FISH);
        set_gauges(world, 100, 100);
        run_ticks(world, 600);
        for (int sample = 0; sample < SAMPLES; sample++) {
            run_ticks(world, 20);
            EACH_ANIMAL(world, row) add_shape(world, row, &sum, 1.0f / (FISH * SEEDS * SAMPLES));
        }
        sim_destroy(world);
    }
    return sum;
}

static sim_formation recognise(shape seen) {
    if (seen.rotation > 0.6f) return SIM_FORMATION_MILL;
    if (seen.in_line > 0.6f) return SIM_FORMATION_FILE;
    if (seen.diagonal > 0.55f) return SIM_FORMATION_V;
    if (seen.nearest > 24) return SIM_FORMATION_LOOSE;
    return seen.nearest < 18 ? SIM_FORMATION_BALL : SIM_FORMATION_SCHOOL;
}

Test(formations, each_is_told_from_the_others_by_its_shape) {
    for (sim_formation formation = 0; formation < SIM_FORMATION_COUNT; formation++) {
        shape seen = shape_of(formation);
        cr_expect_eq(
            recognise(seen), formation, "%s: nearest %.1f, rotation %.2f, in line %.2f, diagonal %.2f, company %.1f",
            sim_formation_names[formation], seen.nearest, seen.rotation, seen.in_line, seen.diagonal, seen.company);
    }
}
