#include "server/sim/rules/biology/meals.h"

#include "server/sim/rules/life/vitals.h"
#include "server/sim/world.h"

static const float full_satiety = 99;                             // of 100
static const float disliked_meal = 0.3f;                          // what a food that it hardly likes is worth
static const float grazed_per_bite = 0.04f, seaweed_stump = 0.1f; // shares of its full height

static void settle(sim_world *world, meal_claim claim) {
    life *eater = animal_life(&world->animals, claim.row);
    float meals = 1;
    if (claim.food != NONE) {
        food *piece = &world->food.items[claim.food];
        // One that is full only nibbles at a treat, and leaves most of it for the others.
        bool may_nibble = world->tick / round_ticks(&world->round) % 4 == 0;
        if (piece->bites == 0 || (eater->satiety > full_satiety && !may_nibble)) return;
        piece->bites--;
        // A food that it only tolerates does it less good, which is what keeps generalists from taking all.
        meals = mix_f(disliked_meal, 1,
                      world->species[world->animals.hot.status[claim.row].slot].food_preference[piece->kind]);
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
