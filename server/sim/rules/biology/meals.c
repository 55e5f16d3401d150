#include "server/sim/rules/biology/meals.h"

#include "server/sim/rules/life/vitals.h"
#include "server/sim/world.h"

static const float disliked_meal = 0.15f;                          // what a bite is worth to a gut with no taste for it
static const float grazed_per_bite = 0.025f, seaweed_stump = 0.1f; // shares of its full height

static const float most_strained = 0.135f; // meals a second, in the thickest bloom
static const float half_filling = 0.17f;   // the density that gives half of that
// The share of that which it strains at rest, and more for its cruising speed, since the faster sweep more water.
static const float still_sweeping = 0.5f, sweeping_per_pace = 0.38f;
static const float thick_bloom = 0.3f; // a density

// The densities round an animal, each times its yield of that food. Nothing, for one that is not hungry.
static mouthful wanted_by(const sim_world *world, uint32_t row) {
    const animal_store *animals = &world->animals;
    const life *self = animal_life(animals, row);
    if (life_hunger(self) == 0 || life_hunts(self)) return (mouthful){0};
    const gut *own = animal_gut(animals, row);
    uint32_t cell = grid_cell(&world->blooms.layout, animal_position(animals, row));
    drifting_food there = world->blooms.cells[cell];
    return (mouthful){
        cell,
        {gut_yield(own, SIM_FOOD_PLANKTON) * there.plankton, gut_yield(own, SIM_FOOD_KRILL) * there.krill},
        animals->hot.status[row].slot};
}

bool meals_feeds_in_bloom(const sim_world *world, uint32_t row) {
    drifting_food wanted = wanted_by(world, row).meals;
    return wanted.plankton + wanted.krill > thick_bloom;
}

bool meals_strain(const sim_world *world, uint32_t row, float seconds, mouthful *taken) {
    *taken = wanted_by(world, row);
    float density = taken->meals.plankton + taken->meals.krill;
    if (density == 0) return false;
    const life *self = animal_life(&world->animals, row);
    float pace =
        vec2_length(animal_velocity(&world->animals, row)) / (life_trait(self, SIM_TRAIT_SPEED) * SETTING(world, pace));
    float sweeping = min_f(1, still_sweeping + sweeping_per_pace * pace);
    float rate = seconds * sweeping * most_strained / (half_filling + density), demand = life_demand(self);
    animal_nourish(world, row, rate * density * life_rate(self));
    taken->meals = (drifting_food){rate * demand * taken->meals.plankton, rate * demand * taken->meals.krill};
    return true;
}

void meals_settle_mouthful(sim_world *world, const mouthful *taken) {
    blooms_take(&world->blooms, taken->cell, taken->meals);
    float *meals = world->lineages[taken->slot].meals;
    meals[SIM_FOOD_PLANKTON] += taken->meals.plankton;
    meals[SIM_FOOD_KRILL] += taken->meals.krill;
}

// A bite is a sardine's meal. A larger mouth takes several, and a smaller one only now and then uses one up.
// Returns the share of its own meal that the piece still held.
static float bite(const sim_world *world, const life *eater, food *piece) {
    random_stream random = world_random(world, eater->id, RANDOM_BITE);
    uint32_t wanted = (uint32_t)(life_demand(eater) + random_unit(&random)), taken = min_u(wanted, piece->bites);
    piece->bites -= taken;
    return taken < wanted ? (float)taken / (float)wanted : 1;
}

static void settle(sim_world *world, meal_claim claim) {
    const life *eater = animal_life(&world->animals, claim.row);
    uint32_t kind = SIM_FOOD_ALGAE;
    float share = 1;
    if (claim.food != NONE) {
        food *piece = &world->food.items[claim.food];
        // One that is full only nibbles at a treat, and leaves most of it for the others.
        bool may_nibble = world->tick / round_ticks(&world->round) % 4 == 0;
        if (piece->bites == 0 || (life_hunger(eater) == 0 && !may_nibble)) return;
        kind = piece->kind;
        share = bite(world, eater, piece);
    } else {
        object *weed = &world->scenery.objects[claim.seaweed];
        weed->level = max_f(seaweed_stump, weed->level - grazed_per_bite * life_demand(eater));
    }
    float worth = mix_f(disliked_meal, 1, gut_yield(animal_gut(&world->animals, claim.row), kind));
    animal_nourish(world, claim.row, share * worth * life_rate(eater));
    world->totals.meals++;
    world->lineages[world->animals.hot.status[claim.row].slot].meals[kind] += share * life_demand(eater);
}

void meals_settle(sim_world *world) {
    for (uint32_t block = 0; block * ANIMAL_BLOCK < world->animals.count.sorted; block++)
        for (uint32_t i = 0; i < world->scratch.claims.counts[block]; i++)
            settle(world, world->scratch.claims.claims[block * ANIMAL_BLOCK + i]);
}
