// Worlds to test in, and gauges to read them with.
#pragma once

#include "common/memory.h"
#include "server/sim/world.h"

#include <criterion/criterion.h>

enum {
    SARDINE = 0,
    ANCHOVY = 1,
    TANG = 2,
    SHRIMP = 3,
    MACKEREL = 4,
    LANTERNFISH = 5,
    PUFFERFISH = 6,
    JELLYFISH = 7,
    CRAB = 8,
    TURTLE = 9,
    OCTOPUS = 10,
    TUNA = 13,
    SHARK = 14,
    WHALE = 15
};

// A default world but for the director, which would blur a comparison.
sim_world *quiet_sea(uint32_t fish, uint64_t seed);
// Still water with no animals, food, land, scenery, parasites or safety net. Stock it before its first tick.
sim_world *bare_sea(uint64_t seed);

void run_ticks(sim_world *world, uint32_t ticks);
sim_outcome apply(sim_world *world, sim_input input);
void set_setting(sim_world *world, const char *key, double value);
void fire(sim_world *world, const char *name, vec2 point);
uint32_t place(sim_world *world, const char *kind, vec2 point, float size);
// Returns its handle.
uint32_t add_one(sim_world *world, uint32_t slot, vec2 point, vec2 heading);
// The same, with one gene changed.
uint32_t add_variant(sim_world *world, uint32_t slot, vec2 point, sim_gene gene, float value);
void kill_species(sim_world *world, uint32_t slot, sim_death cause);
// The first of its kind among the latest records, or NULL.
const sim_record *record_of_kind(const sim_world *world, sim_record_kind kind);
void set_gauges(sim_world *world, float energy, float satiety);
sim_world *copy_of(const sim_world *world);

// No NaN, no count astray, and no animal too fast, at rest, out of bounds or inside anything solid.
void assert_sound(sim_world *world);

static inline vec2 middle(const sim_world *world) { return vec2_scale(world->size, 0.5f); }
static inline vec2 from_middle(const sim_world *world, float x, float y) {
    return vec2_add(middle(world), (vec2){x, y});
}
static inline vec2 position_of(const sim_world *world, uint32_t handle) {
    return animal_position(&world->animals, animal_row_held(&world->animals, handle));
}

#define EACH_ANIMAL(world, row)                                          \
    for (uint32_t row = 0; (row) < (world)->animals.count.rows; (row)++) \
        if (animal_is_alive(&(world)->animals, row))

uint32_t count_within(const sim_world *world, vec2 centre, float radius);
uint32_t count_in_mood(const sim_world *world, sim_mood mood);
vec2 mean_position(const sim_world *world);

// A comparison of two worlds that differ in one thing.
typedef struct {
    sim_world *(*stage)(uint64_t seed);
    double (*gauge)(const sim_world *world); // summed over every fifth tick
    uint32_t ticks;
    int direction; // 1 if the thing should raise the gauge, -1 if lower it
} trial;

// `vary` makes the world with or without the named thing. The gauge must move by 2% or more.
void assert_effect(const char *name, trial test, uint32_t seeds,
                   void (*vary)(sim_world *, const char *name, bool with));

double gauge_spread(const sim_world *world); // the mean distance from the middle
double gauge_meals(const sim_world *world);
double gauge_circling(const sim_world *world); // angular momentum about the middle, of those near it
double gauge_celsius(const sim_world *world);  // in the middle
double gauge_fishing(const sim_world *world);
