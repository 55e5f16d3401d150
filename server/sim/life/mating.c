#include "server/sim/life/mating.h"

#include "common/memory.h"
#include "server/sim/evolution/genome.h"
#include "server/sim/life/biology.h"
#include "server/sim/world.h"

#include <stdlib.h>
#include <string.h>

static const float calling_range = 1024, pairing_range = 60;
// The chance, at each urge, that one with all the room it could want seeks a mate.
static const float eagerness = 0.5f;
// For a small fish.
static const float recovery_seconds = 25, urge_seconds = 20, seeking_seconds = 40;

void mating_create(sim_world *world) {
    mating_store *mating = &world->mating;
    mating->layout = grid_create(world->size, calling_range);
    mating->caller_count = mating->layout.cell_count * SIM_SPECIES_SLOTS;
    mating->callers = memory_zeroed(mating->caller_count, sizeof *mating->callers);
    mating->due = memory_zeroed(world->animals.row_capacity, sizeof *mating->due);
}

void mating_destroy(sim_world *world) {
    grid_destroy(&world->mating.layout);
    free(world->mating.callers);
    free(world->mating.due);
}

static bool is_willing(const sim_world *world, const life *self) {
    bool rested = self->stage == STAGE_RESTED || self->stage == STAGE_SEEKING;
    return rested && self->satiety > 80 && self->energy > SETTING(world, mating_cost) + 25;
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
    float range = pairing_range + animal_life(animals, row)->length;
    for (animal_walk near = animals_sampled(animals, animal_position(animals, row), range, 96, salt);
         animals_next(&near);) {
        uint32_t other = animals->hot.status[near.row].slot;
        if ((other != slot) != cross || near.row == row || !is_willing(world, animal_life(animals, near.row))) continue;
        if (!cross || random_chance(random, species_crossing_chance(world, slot, other))) return near.row;
    }
    return NONE;
}

static void pair(sim_world *world, uint32_t row, uint32_t mate_row, brood_kind brood) {
    animal_store *animals = &world->animals;
    life *mother = animal_life(animals, row), *father = animal_life(animals, mate_row);
    heredity *womb = &animals->heredities[animals->hot.handle[row]];
    memcpy(womb->mate_genes, animals->heredities[animals->hot.handle[mate_row]].genes, SIM_GENE_COUNT);
    womb->mate_species = world->species[animals->hot.status[mate_row].slot].id;
    womb->brood = (uint8_t)brood;
    if (brood != BROOD_ORDINARY) speciation_claim(world);
    life_spend(world, mother, SIM_EXPENSE_BREEDING, SETTING(world, mating_cost));
    life_spend(world, father, SIM_EXPENSE_BREEDING, SETTING(world, mating_cost));
    enter_stage(mother, STAGE_PREGNANT, SETTING(world, gestation_seconds));
    enter_stage(father, STAGE_SPENT, life_seconds(father, recovery_seconds));
    potential_add(&world->potential, SIM_LAYER_SPAWNING, animal_position(animals, row), 1, 150);
}

static uint32_t caller_row(const sim_world *world, uint32_t cell, uint32_t slot) {
    const animal_store *animals = &world->animals;
    uint32_t row = animal_row(animals, world->mating.callers[cell * SIM_SPECIES_SLOTS + slot]);
    if (row == NONE || animals->hot.status[row].slot != slot) return NONE;
    uint8_t stage = animal_life(animals, row)->stage;
    return stage == STAGE_RESTED || stage == STAGE_SEEKING ? row : NONE;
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

static float chance_to_seek(const sim_world *world, uint32_t slot, const life *self) {
    return eagerness * balance_fertility(world, slot) * life_trait(self, SIM_TRAIT_FERTILITY) *
           SETTING(world, fertility);
}

static void end_stage(sim_world *world, uint32_t row, life *self, random_stream *random) {
    uint32_t slot = world->animals.hot.status[row].slot;
    if (self->stage == STAGE_PREGNANT) {
        world->mating.due[world->mating.due_count++] = world->animals.hot.handle[row];
        enter_stage(self, STAGE_SPENT, life_seconds(self, recovery_seconds));
    } else if (random_chance(random, chance_to_seek(world, slot, self))) {
        enter_stage(self, STAGE_SEEKING, life_seconds(self, seeking_seconds));
    } else {
        enter_stage(self, STAGE_RESTED, life_seconds(self, urge_seconds));
        call(world, row);
    }
}

bool mating_has_business(const sim_world *world, uint32_t slot, const life *self) {
    bool wanted = self->stage == STAGE_SEEKING || speciation_wish(&world->speciation, slot) != BROOD_ORDINARY;
    return self->timer <= 0 || (wanted && is_willing(world, self));
}

void mating_take_turn(sim_world *world, uint32_t row) {
    life *self = animal_life(&world->animals, row);
    random_stream random = world_random(world, self->id, RANDOM_MATING);
    if (self->timer <= 0) end_stage(world, row, self, &random);
    if (!is_willing(world, self)) return;
    brood_kind brood = speciation_wish(&world->speciation, world->animals.hot.status[row].slot);
    uint32_t mate = brood == BROOD_ORDINARY ? NONE : mate_nearby(world, row, brood == BROOD_HYBRID, &random);
    if (mate != NONE) {
        pair(world, row, mate, brood);
    } else if (self->stage == STAGE_SEEKING) {
        mate = mate_nearby(world, row, false, &random);
        if (mate != NONE) {
            pair(world, row, mate, BROOD_ORDINARY);
        } else {
            listen(world, row, self);
            if (!self->suitor) call(world, row);
        }
    }
}

bool mating_has_room(const sim_world *world, uint32_t young) {
    const animal_store *animals = &world->animals;
    return animals->count.alive + young <= animals->capacity && animals->count.rows + young <= animals->row_capacity &&
           world->hunts.count + young <= world->hunts.capacity;
}

void mating_add_young(sim_world *world, uint32_t mother_row, uint32_t slot, const uint8_t *genes, uint32_t generation,
                      random_stream *random) {
    animal_def def = {.slot = slot, .generation = generation, .genes = genes};
    def.position = random_in_disc(random, animal_position(&world->animals, mother_row), 14);
    def.heading = animal_velocity(&world->animals, mother_row);
    if (animal_add(world, &def) == NONE) return;
    world->species[slot].births++;
    world->totals.births++;
}

static void deliver_litter(sim_world *world, uint32_t row) {
    animal_store *animals = &world->animals;
    const life *mother = animal_life(animals, row);
    const heredity *womb = &animals->heredities[animals->hot.handle[row]];
    random_stream random = world_random(world, mother->id, RANDOM_BROOD);
    float mutation = SETTING(world, mutation) * world->events.conditions.factors[CONDITION_MUTATION];
    float own[SIM_GENE_COUNT], mate[SIM_GENE_COUNT], genome[SIM_GENE_COUNT];
    genome_unpack(womb->genes, own);
    genome_unpack(womb->mate_genes, mate);
    uint32_t slot = animals->hot.status[row].slot;
    for (uint32_t young = species_hunts(&world->species[slot]) ? 2 : 3; young > 0; young--) {
        uint8_t genes[SIM_GENE_COUNT];
        genome_cross(own, mate, (genome_rates){.mutation = mutation}, genome, &random);
        genome_pack(genome, genes);
        mating_add_young(world, row, slot, genes, mother->generation + 1, &random);
    }
}

void mating_deliver(sim_world *world) {
    for (uint32_t i = 0; i < world->mating.due_count; i++) {
        uint32_t handle = world->mating.due[i], row = animal_row(&world->animals, handle);
        if (row == NONE) continue;
        if (world->animals.heredities[handle].brood == BROOD_ORDINARY)
            deliver_litter(world, row);
        else
            speciation_give_birth(world, row);
    }
    world->mating.due_count = 0;
}
