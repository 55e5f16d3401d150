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

enum { LOOKAHEAD = 4 }; // blocks that one fetch from memory takes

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

PREFETCHER fetch_mouthfuls(const tick_scratch *scratch, uint32_t block) {
    memory_fetch_early(scratch->turn_lists[block].mouthfuls,
                       scratch->turn_totals[block].mouthful_count * sizeof(mouthful));
}

static void take_from_band(sim_world *world, band part) {
    const tick_scratch *scratch = &world->scratch;
    cell_span own = grid_band_of(&world->blooms.layout, part).cells;
    for (uint32_t block = 0, blocks = block_count(world->animals.count.rows); block < blocks; block++) {
        const turn_totals *totals = &scratch->turn_totals[block];
        if (totals->eaten.end <= own.first || totals->eaten.first >= own.end) continue;
        fetch_mouthfuls(scratch, min_u(block + LOOKAHEAD, blocks - 1));
        const mouthful *first = scratch->turn_lists[block].mouthfuls;
        for (const mouthful *taken = first; taken < first + totals->mouthful_count; taken++)
            if (taken->cell >= own.first && taken->cell < own.end)
                blooms_take(&world->blooms, taken->cell, taken->meals);
    }
}

// Each species' sum is rounded at every step, so this cannot be shared out.
static void count_mouthfuls(sim_world *world) {
    const tick_scratch *scratch = &world->scratch;
    for (uint32_t block = 0, blocks = block_count(world->animals.count.rows); block < blocks; block++) {
        fetch_mouthfuls(scratch, min_u(block + LOOKAHEAD, blocks - 1));
        const mouthful *first = scratch->turn_lists[block].mouthfuls;
        for (const mouthful *taken = first; taken < first + scratch->turn_totals[block].mouthful_count; taken++) {
            float *meals = world->lineages[taken->slot].meals;
            meals[SIM_FOOD_PLANKTON] += taken->meals.plankton;
            meals[SIM_FOOD_KRILL] += taken->meals.krill;
        }
    }
}

static uint32_t mouthful_bands(const sim_world *world) {
    return band_count(world->pool, world->animals.count.rows / BIOLOGY_PERIOD);
}

static void settle_some_mouthfuls(void *context, uint32_t job) {
    if (job == 0)
        count_mouthfuls(context);
    else
        take_from_band(context, (band){job - 1, mouthful_bands(context)});
}

void meals_settle_mouthfuls(sim_world *world) {
    uint32_t bands = mouthful_bands(world);
    thread_pool_run(bands > 1 ? world->pool : NULL, 1 + bands, settle_some_mouthfuls, world);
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

PREFETCHER fetch_claims(const sim_world *world, uint32_t block) {
    const meal_claims *all = &world->scratch.claims;
    for (const meal_claim *claim = all->claims + (size_t)block * ANIMAL_BLOCK, *end = claim + all->counts[block];
         claim < end; claim++) {
        __builtin_prefetch(&world->animals.lives[claim->handle]);
        __builtin_prefetch(&world->animals.guts[claim->handle]);
        __builtin_prefetch(&world->animals.hot.handle[claim->row]);
        __builtin_prefetch(&world->animals.hot.status[claim->row]);
    }
}

void meals_settle(sim_world *world) {
    const meal_claims *all = &world->scratch.claims;
    for (uint32_t block = 0, blocks = block_count(world->animals.count.sorted); block < blocks; block++) {
        if (block + LOOKAHEAD < blocks) fetch_claims(world, block + LOOKAHEAD);
        for (uint32_t i = 0; i < all->counts[block]; i++) settle(world, all->claims[block * ANIMAL_BLOCK + i]);
    }
}
