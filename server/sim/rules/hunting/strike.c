#include "server/sim/rules/hunting/strike.h"

#include "server/sim/rules/hunting/rivals.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/world.h"

// Chances of escape.
static const float armour_escape = 0.8f, most_armour_escape = 0.9f; // the first where armour equals bite
static const float sting_escape = 0.4f, ink_escape = 0.4f;          // with a whole bell, and whole tentacles
static const float hiding_escape = 0.4f;                            // at a stealth of 1
static const float dodging_escape = 0.12f;                          // where it darts and turns as the hunter does
static const float most_confusion = 0.55f;
static const float confusing_crowd = 45; // animals in the nine cells round it, which give half of that

static const float most_gulped = 4;      // beside the one that it struck, with whole flukes
static const float lengths_per_gulp = 2; // of its prey, in its own

static float body_escape(const animal_store *animals, uint32_t hunter_row, uint32_t prey_row) {
    const life *hunter = animal_life(animals, hunter_row), *prey = animal_life(animals, prey_row);
    float armour = life_trait(prey, SIM_TRAIT_ARMOUR) / life_trait(hunter, SIM_TRAIT_BITE);
    float dodging = life_trait(prey, SIM_TRAIT_SPRINT) * life_trait(prey, SIM_TRAIT_FORCE) *
                    life_trait(prey, SIM_TRAIT_SPEED) /
                    (life_trait(hunter, SIM_TRAIT_SPRINT) * life_trait(hunter, SIM_TRAIT_SPEED));
    float caught = (1 - min_f(most_armour_escape, armour_escape * armour)) / (1 + dodging_escape * square_f(dodging)) *
                   (1 - sting_escape * animal_gene(animals, prey_row, SIM_GENE_BELL)) *
                   (1 - ink_escape * animal_gene(animals, prey_row, SIM_GENE_TENTACLES)) *
                   (1 - hiding_escape * life_trait(prey, SIM_TRAIT_STEALTH));
    return 1 - caught;
}

// A hunter loses track of one fish among many, the more so of one that keeps close and in step.
static float confusion(const animal_store *animals, uint32_t prey_row) {
    const life *prey = animal_life(animals, prey_row);
    uint32_t near = grid_count_over(&animals->index, rect_around(animal_position(animals, prey_row), ANIMAL_CELL_SIZE));
    float together = life_trait(prey, SIM_TRAIT_COHESION) * life_trait(prey, SIM_TRAIT_ALIGNMENT) /
                     life_trait(prey, SIM_TRAIT_SEPARATION);
    float crowd = together * (float)(max_u(near, 2) - 2);
    return most_confusion * crowd / (crowd + confusing_crowd);
}

float strike_chance(const sim_world *world, uint32_t hunter_row, uint32_t prey_row) {
    const animal_store *animals = &world->animals;
    const life *hunter = animal_life(animals, hunter_row);
    float gape_filled = (float)animal_life(animals, prey_row)->length /
                        diet_gape(life_trait(hunter, SIM_TRAIT_SIZE), life_trait(hunter, SIM_TRAIT_BITE));
    float fit = max_f(0, 1 - square_f(gape_filled)) *
                diet_prey_fit(animal_gene(animals, hunter_row, SIM_GENE_PREY_SIZE), life_trait(hunter, SIM_TRAIT_SIZE),
                              animal_life(animals, prey_row)->length);
    float undistracted = mix_f(1 - confusion(animals, prey_row), 1, animal_gene(animals, hunter_row, SIM_GENE_FLUKE));
    return fit * undistracted * (1 - body_escape(animals, hunter_row, prey_row)) *
           rivals_leave_strike(world, animal_position(animals, hunter_row));
}

void strike_swallow(sim_world *world, uint32_t hunter_row, uint32_t prey_row, float reach) {
    const animal_store *animals = &world->animals;
    float throat = (float)animal_life(animals, hunter_row)->length / (float)animal_life(animals, prey_row)->length;
    uint32_t gulped = (uint32_t)(clamp_f(throat / lengths_per_gulp - 1, 0, most_gulped) *
                                     animal_gene(animals, hunter_row, SIM_GENE_FLUKE) +
                                 0.5f);
    uint32_t slot = animals->hot.status[prey_row].slot;
    vec2 centre = animal_position(animals, prey_row);
    animal_eat_other(world, hunter_row, prey_row);
    for (animal_walk near = animals_sampled(animals, centre, reach, 32, 0); gulped > 0 && animals_next(&near);) {
        if (animals->hot.status[near.row].slot != slot ||
            scenery_shelters(&world->scenery, animal_position(animals, near.row)))
            continue;
        animal_eat_other(world, hunter_row, near.row);
        gulped--;
    }
}
