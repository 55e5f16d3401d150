#include "server/sim/rules/biology/meals.h"

#include "server/sim/rules/life/vitals.h"
#include "server/sim/world.h"

static const float full_satiety = 99;                             // of 100
static const float disliked_meal = 0.3f;                          // what a food that it hardly likes is worth
static const float grazed_per_bite = 0.04f, seaweed_stump = 0.1f; // shares of its full height

static const float most_strained = 0.075f; // meals a second, in the thickest bloom
static const float half_filling = 0.3f;    // the density that gives half of that

// A food that it only tolerates does it less good, which is what keeps generalists from taking all.
static float worth_of(const sim_species *eater, uint32_t kind) {
    return mix_f(disliked_meal, 1, eater->food_preference[kind]);
}

// The densities round an animal, each times its liking for that food. Nothing, for one that is not hungry.
static mouthful wanted_by(const sim_world *world, uint32_t row) {
    if (life_hunger(animal_life(&world->animals, row)) == 0) return (mouthful){0};
    const float *liking = world->species[world->animals.hot.status[row].slot].food_preference;
    uint32_t cell = grid_cell(&world->blooms.layout, animal_position(&world->animals, row));
    drifting_food there = world->blooms.cells[cell];
    return (mouthful){cell, {liking[SIM_FOOD_PLANKTON] * there.plankton, liking[SIM_FOOD_KRILL] * there.krill}};
}

bool meals_feeds_in_bloom(const sim_world *world, uint32_t row) {
    drifting_food wanted = wanted_by(world, row).meals;
    return wanted.plankton + wanted.krill > half_filling;
}

bool meals_strain(const sim_world *world, uint32_t row, float seconds, mouthful *taken) {
    mouthful wanted = wanted_by(world, row);
    float density = wanted.meals.plankton + wanted.meals.krill;
    if (density == 0) return false;
    float rate = seconds * most_strained / (half_filling + density);
    *taken = (mouthful){wanted.cell, {rate * wanted.meals.plankton, rate * wanted.meals.krill}};
    const sim_species *species = &world->species[world->animals.hot.status[row].slot];
    life_nourish(world, animal_life(&world->animals, row),
                 taken->meals.plankton * worth_of(species, SIM_FOOD_PLANKTON) +
                     taken->meals.krill * worth_of(species, SIM_FOOD_KRILL));
    return true;
}

static void settle(sim_world *world, meal_claim claim) {
    life *eater = animal_life(&world->animals, claim.row);
    float meals = 1;
    if (claim.food != NONE) {
        food *piece = &world->food.items[claim.food];
        // One that is full only nibbles at a treat, and leaves most of it for the others.
        bool may_nibble = world->tick / round_ticks(&world->round) % 4 == 0;
        if (piece->bites == 0 || (eater->satiety > full_satiety && !may_nibble)) return;
        piece->bites--;
        meals = worth_of(&world->species[world->animals.hot.status[claim.row].slot], piece->kind);
    } else {
        object *weed = &world->scenery.objects[claim.seaweed];
        weed->level = max_f(seaweed_stump, weed->level - grazed_per_bite);
    }
    life_eat(world, eater, meals);
}

void meals_settle(sim_world *world) {
    for (uint32_t block = 0; block * ANIMAL_BLOCK < world->animals.count.sorted; block++)
        for (uint32_t i = 0; i < world->scratch.claims.counts[block]; i++)
            settle(world, world->scratch.claims.claims[block * ANIMAL_BLOCK + i]);
}
