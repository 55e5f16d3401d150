#include "server/sim/life/meals.h"

#include "server/sim/world.h"

static void settle(sim_world *world, meal_claim claim) {
    life *eater = animal_life(&world->animals, claim.row);
    float meals = 1;
    if (claim.food != NONE) {
        food *piece = &world->food.items[claim.food];
        // One that is full only nibbles at a treat, and leaves most of it for the others.
        bool may_nibble = world->tick / round_ticks(&world->round) % 4 == 0;
        if (piece->bites == 0 || (eater->satiety > 99 && !may_nibble)) return;
        piece->bites--;
        // A food that it only tolerates does it less good, which is what keeps generalists from taking all.
        meals = mix_f(0.3f, 1, world->species[world->animals.hot.status[claim.row].slot].food_preference[piece->kind]);
    } else {
        object *weed = &world->scenery.objects[claim.seaweed];
        weed->level = max_f(0.1f, weed->level - 0.04f);
    }
    life_eat(world, eater, meals);
}

void meals_settle(sim_world *world) {
    for (uint32_t block = 0; block * ANIMAL_BLOCK < world->animals.count.sorted; block++)
        for (uint32_t i = 0; i < world->claims.counts[block]; i++)
            settle(world, world->claims.claims[block * ANIMAL_BLOCK + i]);
}
