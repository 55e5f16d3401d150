#include "server/sim/rules/biology/meals.h"

#include "server/sim/rules/life/vitals.h"
#include "server/sim/world.h"

static const float full_satiety = 99;                             // of 100
static const float disliked_meal = 0.3f;                          // what a food that it hardly likes is worth
static const float grazed_per_bite = 0.04f, seaweed_stump = 0.1f; // shares of its full height

static const float most_strained = 0.075f; // meals a second, in the thickest bloom
static const float half_filling = 0.3f;   // the density that gives half of that

// A food that it only tolerates does it less good, which is what keeps generalists from taking all.
static float worth_of(const sim_species *eater, uint32_t kind) {
    return mix_f(disliked_meal, 1, eater->food_preference[kind]);
}

bool meals_strain(const sim_world *world, uint32_t row, float seconds, mouthful *taken) {
    life *eater = animal_life(&world->animals, row);
    if (life_hunger(eater) == 0) return false;
    const sim_species *species = &world->species[world->animals.hot.status[row].slot];
    uint32_t cell = grid_cell(&world->blooms.layout, animal_position(&world->animals, row));
    float plankton = species->food_preference[SIM_FOOD_PLANKTON] * world->blooms.cells[cell].plankton;
    float krill = species->food_preference[SIM_FOOD_KRILL] * world->blooms.cells[cell].krill;
    if (plankton + krill == 0) return false;
    float rate = seconds * most_strained / (half_filling + plankton + krill);
    *taken = (mouthful){cell, {rate * plankton, rate * krill}};
    life_nourish(world, eater, taken->meals.plankton * worth_of(species, SIM_FOOD_PLANKTON) +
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
