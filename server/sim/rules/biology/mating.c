#include "server/sim/rules/biology/mating.h"

#include "common/memory.h"
#include "server/sim/genetics/genome.h"
#include "server/sim/rules/balance/safety_net.h"
#include "server/sim/rules/biology/metabolism.h"
#include "server/sim/rules/evolution/speciation.h"
#include "server/sim/rules/hunting/rivals.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/life/vitals.h"
#include "server/sim/world.h"

#include <string.h>

static const float pairing_range = 60, crossing_range = 200; // units; shoals keep apart from strangers
static const float energy_to_spare = 8;                      // beyond what mating costs
// Chances, at each urge, that it seeks a mate.
static const float foragers_eagerness = 0.058f, hunters_eagerness = 0.3f;
static const float seasonal_eagerness = 0.03f;
static const float least_plenty = 0.65f, most_plenty = 1.3f; // no urge below the first; no more urge this far above it
static const float leanest_breeder = 30, fittest_breeder = 85; // a hunter's energy
// For a small fish.
static const float recovery_seconds = 25, urge_seconds = 20, seeking_seconds = 40;

static bool is_willing(const sim_world *world, const life *self) {
    bool rested = self->stage == STAGE_RESTED || self->stage == STAGE_SEEKING;
    return rested && self->energy > SETTING(world, mating_cost) + energy_to_spare;
}

static void enter_stage(life *self, life_stage stage, float seconds) {
    self->stage = (uint8_t)stage;
    self->timer = seconds;
    self->suitor = 0;
}

// With `cross`, a mate of another species, the likelier for their affinity.
static uint32_t mate_nearby(const sim_world *world, uint32_t row, bool cross, random_stream *random) {
    const animal_store *animals = &world->animals;
    uint32_t slot = animals->hot.status[row].slot, salt = (uint32_t)random_bits(random);
    float range = (cross ? crossing_range : pairing_range) + animal_life(animals, row)->length;
    for (animal_walk near = animals_sampled(animals, animal_position(animals, row), range, 96, salt);
         animals_next(&near);) {
        uint32_t other = animals->hot.status[near.row].slot;
        if ((other != slot) != cross || near.row == row || !is_willing(world, animal_life(animals, near.row))) continue;
        if (!cross || random_chance(random, lineage_crossing_chance(&world->lineages[slot], other))) return near.row;
    }
    return NONE;
}

static void pair(sim_world *world, uint32_t row, uint32_t mate_row) {
    animal_store *animals = &world->animals;
    life *mother = animal_life(animals, row), *father = animal_life(animals, mate_row);
    heredity *inherited = animal_heredity(animals, row);
    memcpy(inherited->mate_genes, animal_heredity(animals, mate_row)->genes, SIM_GENE_COUNT);
    inherited->mate_species = world->species[animals->hot.status[mate_row].slot].id;
    life_spend(world, mother, SIM_EXPENSE_BREEDING, SETTING(world, mating_cost));
    life_spend(world, father, SIM_EXPENSE_BREEDING, SETTING(world, mating_cost));
    enter_stage(mother, STAGE_PREGNANT, SETTING(world, gestation_seconds));
    enter_stage(father, STAGE_SPENT, life_seconds(father, recovery_seconds));
    potential_add(&world->potential, SIM_LAYER_SPAWNING, animal_position(animals, row), 1, 150);
}

static uint32_t caller_row(const sim_world *world, uint32_t cell, uint32_t slot) {
    const animal_store *animals = &world->animals;
    uint32_t handle = world->mating.callers[cell * SIM_SPECIES_SLOTS + slot];
    if (handle >= animals->count.handles) return NONE;
    uint8_t stage = animals->lives[handle].stage;
    uint32_t row = stage == STAGE_RESTED || stage == STAGE_SEEKING ? animal_row(animals, handle) : NONE;
    return row != NONE && animals->hot.status[row].slot == slot ? row : NONE;
}

static void call(sim_world *world, uint32_t row) {
    uint32_t cell = grid_cell(&world->mating.layout, animal_position(&world->animals, row));
    world->mating.callers[cell * SIM_SPECIES_SLOTS + world->animals.hot.status[row].slot] =
        world->animals.hot.handle[row];
}

// A bearing in 255ths of a turn, plus 1. The ratio of the offsets is close enough to an angle for steering by.
static uint8_t bearing_of(vec2 offset) {
    float quarter = offset.y / (fabsf(offset.x) + fabsf(offset.y) + 1e-6f);
    float turns = (offset.x >= 0 ? quarter : 2 - quarter) / 4;
    return (uint8_t)(1 + (turns - floorf(turns)) * 254);
}

static void listen(const sim_world *world, uint32_t row, life *self) {
    const animal_store *animals = &world->animals;
    const grid *layout = &world->mating.layout;
    vec2 position = animal_position(animals, row);
    uint32_t corner = grid_cell(layout, position) - layout->columns - 1;
    float nearest = INFINITY;
    self->suitor = 0;
    for (uint32_t i = 0; i < 9; i++) {
        uint32_t caller = caller_row(world, corner + i / 3 * layout->columns + i % 3, animals->hot.status[row].slot);
        if (caller == NONE || caller == row) continue;
        vec2 offset = vec2_sub(animal_position(animals, caller), position);
        if (vec2_dot(offset, offset) >= nearest) continue;
        nearest = vec2_dot(offset, offset);
        self->suitor = bearing_of(offset);
    }
}

// By its meals of the last half minute. Its reserves would answer too late, and a shoal would breed on into a famine.
static float foragers_urge(const sim_world *world, uint32_t row) {
    float plenty = clamp_f(metabolism_plenty(world, row) - least_plenty, 0, most_plenty);
    return foragers_eagerness * plenty * (1 + seasonal_eagerness * world->events.conditions.season);
}

// By its reserves, since its meals are few and large.
static float hunters_urge(const sim_world *world, uint32_t row, const life *self) {
    float reserves = clamp_f((self->energy - leanest_breeder) / (fittest_breeder - leanest_breeder), 0, 1);
    return hunters_eagerness * reserves * rivals_leave_room(world, row);
}

static float chance_to_seek(const sim_world *world, uint32_t row, const life *self) {
    float urge = life_hunts(self) ? hunters_urge(world, row, self) : foragers_urge(world, row);
    return urge * life_trait(self, SIM_TRAIT_FERTILITY) * SETTING(world, fertility) *
           world->events.conditions.factors[CONDITION_FERTILITY] *
           safety_net_fertility(world, world->animals.hot.status[row].slot);
}

static void end_stage(sim_world *world, uint32_t row, life *self, random_stream *random) {
    if (self->stage == STAGE_PREGNANT) {
        assert(world->mating.due_count < world->animals.row_capacity);
        world->mating.due[world->mating.due_count++] = world->animals.hot.handle[row];
        enter_stage(self, STAGE_SPENT, life_seconds(self, recovery_seconds));
    } else if (random_chance(random, chance_to_seek(world, row, self))) {
        enter_stage(self, STAGE_SEEKING, life_seconds(self, seeking_seconds));
        // One that has taken to strangers stays so, or crosses would be rarer the greater the shoals.
        uint8_t *brood = &animal_heredity(&world->animals, row)->brood;
        if (*brood == BROOD_ORDINARY) *brood = (uint8_t)speciation_chance_brood(world, row, random);
    } else {
        enter_stage(self, STAGE_RESTED, life_seconds(self, urge_seconds));
        call(world, row);
    }
}

bool mating_has_business(const sim_world *world, const life *self) {
    return self->timer <= 0 || (self->stage == STAGE_SEEKING && is_willing(world, self));
}

void mating_take_turn(sim_world *world, uint32_t row) {
    life *self = animal_life(&world->animals, row);
    random_stream random = world_random(world, self->id, RANDOM_MATING);
    if (self->timer <= 0) end_stage(world, row, self, &random);
    if (self->stage != STAGE_SEEKING || !is_willing(world, self)) return;
    uint32_t mate = mate_nearby(world, row, animal_heredity(&world->animals, row)->brood == BROOD_HYBRID, &random);
    if (mate != NONE) {
        pair(world, row, mate);
        return;
    }
    listen(world, row, self);
    if (!self->suitor) call(world, row);
}

enum { MOST_YOUNG = 3, LITTERS_AT_ONCE = 128, LITTERS_IN_JOB = 8 };

// What follows from the mother alone, and so can be worked out for many at once.
typedef struct {
    uint32_t row, count; // her row is NONE if she has died
    uint8_t genes[MOST_YOUNG][SIM_GENE_COUNT];
    vec2 positions[MOST_YOUNG];
} litter;

typedef struct {
    const sim_world *world;
    const uint32_t *mothers; // handles
    uint32_t count;
    litter litters[LITTERS_AT_ONCE];
} deliveries;

static void conceive(const sim_world *world, uint32_t handle, litter *self) {
    const animal_store *animals = &world->animals;
    const life *mother = &animals->lives[handle];
    const heredity *inherited = &animals->heredities[handle];
    self->row = animal_row(animals, handle);
    if (self->row == NONE || inherited->brood != BROOD_ORDINARY) return;
    random_stream random = world_random(world, mother->id, RANDOM_BROOD);
    float mutation = SETTING(world, mutation) * world->events.conditions.factors[CONDITION_MUTATION];
    float own[SIM_GENE_COUNT], mate[SIM_GENE_COUNT], genome[SIM_GENE_COUNT];
    genome_unpack(inherited->genes, own);
    genome_unpack(inherited->mate_genes, mate);
    self->count = life_hunts(mother) ? 2 : MOST_YOUNG;
    for (uint32_t young = 0; young < self->count; young++) {
        genome_cross(own, mate, (genome_rates){.mutation = mutation}, genome, &random);
        genome_pack(genome, self->genes[young]);
        self->positions[young] = animal_birthplace(world, self->row, &random);
    }
}

static void conceive_some(void *context, uint32_t job) {
    deliveries *batch = context;
    row_range places = job_range(job, LITTERS_IN_JOB, batch->count);
    for (uint32_t i = places.first; i < places.end; i++) conceive(batch->world, batch->mothers[i], &batch->litters[i]);
}

static void deliver(sim_world *world, const litter *self) {
    animal_store *animals = &world->animals;
    if (self->row == NONE) return;
    heredity *inherited = animal_heredity(animals, self->row);
    if (inherited->brood != BROOD_ORDINARY) {
        speciation_give_birth(world, self->row);
        inherited->brood = BROOD_ORDINARY;
        return;
    }
    speciation_split_off(world, self->row);
    for (uint32_t young = 0; young < self->count; young++)
        animal_add_young(world, self->row, animals->hot.status[self->row].slot, self->genes[young],
                         animal_life(animals, self->row)->generation + 1, self->positions[young]);
}

void mating_deliver(sim_world *world) {
    deliveries batch;
    batch.world = world;
    for (uint32_t first = 0; first < world->mating.due_count; first += batch.count) {
        batch.mothers = world->mating.due + first;
        batch.count = min_u(world->mating.due_count - first, LITTERS_AT_ONCE);
        thread_pool_run(world->pool, job_count(batch.count, LITTERS_IN_JOB), conceive_some, &batch);
        for (uint32_t i = 0; i < batch.count; i++) deliver(world, &batch.litters[i]);
    }
    world->mating.due_count = 0;
}
