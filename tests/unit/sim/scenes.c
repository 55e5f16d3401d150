#include "tests/unit/sim/scenes.h"

#include "server/sim/genetics/genome.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/objects/placement.h"
#include "server/sim/rules/space/sort.h"
#include "server/sim/saves/soundness.h"
#include "tests/rig/world_copy.h"

#include <stdio.h>

sim_world *quiet_sea(uint32_t fish, uint64_t seed) {
    sim_world_def def = sim_default_world_def();
    def.fish = fish;
    def.seed = seed;
    def.settings.values[SETTING_director] = 0;
    return sim_create(&def, NULL);
}

sim_world *bare_sea(uint64_t seed) {
    sim_world *world = quiet_sea(1500, seed);
    SETTING(world, balance) = SETTING(world, food_growth) = SETTING(world, currents) = SETTING(world, fertility) = 0;
    SETTING(world, max_species) = SIM_FOUNDERS;
    SETTING(world, longevity) = 100;
    SETTING(world, speciation_seconds) = 86400;
    EACH_ANIMAL(world, row) animal_kill(world, row, SIM_DEATH_PREDATION);
    animals_sort(world);
    world->totals = (sim_totals){0};
    memset(world->parasites.strains, 0, world->parasites.count * sizeof(strain));
    for (uint32_t slot = 0; slot < SIM_FOUNDERS; slot++)
        memset(world->lineages[slot].recent_deaths, 0, sizeof world->lineages->recent_deaths);
    world->food.count = world->food.sorted = world->scenery.count = world->scenery.land.count = 0;
    blooms_thin(&world->blooms, middle(world), world->size.x, 0);
    food_resume(&world->food);
    objects_index(world);
    paths_begin(&world->paths, world->scenery.barriers, world->scenery.barrier_count);
    return world;
}

void run_ticks(sim_world *world, uint32_t ticks) {
    while (ticks--) sim_step(world);
}

sim_outcome apply(sim_world *world, sim_input input) {
    sim_outcome outcome;
    failure why;
    cr_assert(sim_apply(world, &input, &outcome, &why), "%s", why.message);
    return outcome;
}

static sim_outcome apply_named(sim_world *world, sim_input input, const char *name) {
    snprintf(input.name, sizeof input.name, "%s", name);
    return apply(world, input);
}

void set_setting(sim_world *world, const char *key, double value) {
    apply_named(world, (sim_input){.kind = SIM_INPUT_SET, .amount = value}, key);
}

void fire(sim_world *world, const char *name, vec2 point) {
    apply_named(world, (sim_input){.kind = SIM_INPUT_EVENT, .placed = true, .position = point}, name);
}

uint32_t place(sim_world *world, const char *kind, vec2 point, float size) {
    return (uint32_t)apply_named(world, (sim_input){.kind = SIM_INPUT_PLACE, .position = point, .size = size}, kind).id;
}

uint32_t add_one(sim_world *world, uint32_t slot, vec2 point, vec2 heading) {
    uint8_t genes[SIM_GENE_COUNT];
    genome_pack(world->species[slot].genome, genes);
    return animal_add(
        world, &(animal_def){.slot = slot, .genes = genes, .position = point, .heading = heading, .age_share = 0.3f});
}

uint32_t add_variant(sim_world *world, uint32_t slot, vec2 point, sim_gene gene, float value) {
    float *genome = world->species[slot].genome, usual = genome[gene];
    genome[gene] = value;
    uint32_t handle = add_one(world, slot, point, (vec2){1, 0});
    genome[gene] = usual;
    return handle;
}

void kill_species(sim_world *world, uint32_t slot, sim_death cause) {
    EACH_ANIMAL(world, row) {
        if (world->animals.hot.status[row].slot == slot) animal_kill(world, row, cause);
    }
}

const sim_record *record_of_kind(const sim_world *world, sim_record_kind kind) {
    size_t count;
    const sim_record *records = sim_records(world, &count);
    for (size_t i = 0; i < count; i++)
        if (records[i].kind == kind) return &records[i];
    return NULL;
}

void set_gauges(sim_world *world, float energy, float satiety) {
    EACH_ANIMAL(world, row) {
        animal_life(&world->animals, row)->energy = energy;
        animal_life(&world->animals, row)->satiety = satiety;
    }
}

sim_world *copy_of(const sim_world *world) {
    failure why;
    sim_world *copy = world_copy(world, &why);
    cr_assert_not_null(copy, "%s", why.message);
    return copy;
}

void assert_sound(sim_world *world) {
    failure why;
    cr_assert(world_is_sound(world, &why), "%s", why.message);
    uint32_t buried = 0, resting = 0;
    EACH_ANIMAL(world, row) {
        bool hunter = animal_life(&world->animals, row)->hunt != NONE;
        for (uint32_t i = 0; i < (hunter ? world->scenery.barrier_count : world->scenery.solid_count); i++)
            buried += capsule_distance(world->scenery.barriers[i], animal_position(&world->animals, row)) < 0;
        buried += land_covers(&world->scenery.land, animal_position(&world->animals, row));
        resting += !(vec2_length(animal_velocity(&world->animals, row)) > 0.49f);
    }
    cr_assert(buried == 0 && resting == 0, "%u buried and %u at rest at tick %d", buried, resting, (int)world->tick);
}

uint32_t count_within(const sim_world *world, vec2 centre, float radius) {
    uint32_t count = 0;
    EACH_ANIMAL(world, row) count += vec2_distance(animal_position(&world->animals, row), centre) < radius;
    return count;
}

uint32_t count_in_mood(const sim_world *world, sim_mood mood) {
    uint32_t count = 0;
    EACH_ANIMAL(world, row) count += world->animals.hot.status[row].mood == mood;
    return count;
}

vec2 mean_position(const sim_world *world) {
    vec2 sum = {0};
    EACH_ANIMAL(world, row) sum = vec2_add(sum, animal_position(&world->animals, row));
    return vec2_scale(sum, 1 / (float)world->animals.count.alive);
}

void assert_effect(const char *name, trial test, uint32_t seeds, void (*vary)(sim_world *, const char *, bool)) {
    double sums[2] = {0};
    for (uint32_t run = 0; run < 2 * seeds; run++) {
        sim_world *world = test.stage(1 + run / 2);
        vary(world, name, run % 2);
        for (uint32_t tick = 0; tick < test.ticks; tick += 5) {
            run_ticks(world, 5);
            sums[run % 2] += test.gauge(world);
        }
        sim_destroy(world);
    }
    cr_assert_gt(test.direction * (sums[1] - sums[0]), 0.02 * fabs(sums[0]), "%s: %g with, %g without", name, sums[1],
                 sums[0]);
}

double gauge_spread(const sim_world *world) {
    double sum = 0;
    EACH_ANIMAL(world, row) sum += vec2_distance(animal_position(&world->animals, row), middle(world));
    return sum / world->animals.count.alive;
}

double gauge_meals(const sim_world *world) { return (double)world->totals.meals; }

double gauge_circling(const sim_world *world) {
    double sum = 0;
    EACH_ANIMAL(world, row) {
        vec2 offset = vec2_sub(animal_position(&world->animals, row), middle(world));
        if (vec2_length(offset) < 260)
            sum += vec2_cross(vec2_with_length(offset, 1), animal_velocity(&world->animals, row));
    }
    return sum;
}

double gauge_celsius(const sim_world *world) { return sim_water_at(world, middle(world)).celsius; }

double gauge_fishing(const sim_world *world) { return (double)world->totals.prey_deaths[SIM_DEATH_FISHING]; }
