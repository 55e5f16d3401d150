#include "server/sim/rules/biology/biology.h"

#include "common/memory.h"
#include "server/sim/kernels/kernel.h"
#include "server/sim/rules/biology/mating.h"
#include "server/sim/rules/biology/meals.h"
#include "server/sim/rules/biology/metabolism.h"
#include "server/sim/rules/biology/parasites.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/life/vitals.h"
#include "server/sim/world.h"

#include <string.h>

static const float turn_seconds = (float)BIOLOGY_PERIOD / SIM_TICKS_PER_SECOND;

// The lean age more slowly, but the young grow up regardless.
static float ageing_of(const life *self) { return self->stage == STAGE_YOUNG ? 1 : min_f(1, metabolism_vigour(self)); }

// SIM_DEATH_COUNT for one that lives on.
static sim_death fate_of(const sim_world *world, const life *self, float burden, random_stream *random) {
    // Its parasites are to blame as often as they took the meal that would have saved it.
    if (self->energy <= 0) return random_chance(random, burden) ? SIM_DEATH_PARASITES : SIM_DEATH_STARVATION;
    float lifespan = life_trait(self, SIM_TRAIT_LIFESPAN) * SETTING(world, longevity);
    float frailty = (self->age - 0.8f * lifespan) / (0.04f * lifespan * lifespan), luck = random_unit(random);
    if (luck < frailty * turn_seconds * ageing_of(self)) return SIM_DEATH_OLD_AGE;
    return 1 - luck <= parasites_deadliness(burden) * turn_seconds ? SIM_DEATH_PARASITES : SIM_DEATH_COUNT;
}

static void take_turn(const sim_world *world, uint32_t row, block_turns *block) {
    life *self = animal_life(&world->animals, row);
    random_stream random = world_random(world, self->id, RANDOM_BIOLOGY);
    self->age += turn_seconds * ageing_of(self);
    self->timer -= turn_seconds;
    self->suitor = 0;
    life_grow(self);
    metabolism_run(world, row, turn_seconds, block->energy_spent);
    block->mouthful_count += meals_strain(world, row, turn_seconds, &block->mouthfuls[block->mouthful_count]);
    if ((world->tick + self->id * BIOLOGY_PERIOD) % SLOW_BIOLOGY_PERIOD < BIOLOGY_PERIOD) {
        metabolism_share_watch(world, row);
        block->sheddings[block->shedding_count++] = parasites_expose(world, row);
    }
    sim_death fate = fate_of(world, self, gut_burden(animal_gut(&world->animals, row)), &random);
    if (fate != SIM_DEATH_COUNT || mating_has_business(world, self))
        block->turns[block->count++] = (unsettled_turn){row, fate};
}

void biology_find_turns(const sim_world *world, uint32_t block, due_rows *due) {
    const animal_store *animals = &world->animals;
    due->count = world->kernel->find_turns(animals->hot.handle, block_rows(block, animals->count.rows),
                                           (uint32_t)world->tick, round_ticks(&world->round), due->rows);
    for (uint32_t i = 0; i < due->count; i++) {
        __builtin_prefetch(animal_life(animals, due->rows[i]));
        __builtin_prefetch(animal_gut(animals, due->rows[i]));
        animal_fetch_early(animals, due->rows[i]);
    }
}

void biology_take_turns(const sim_world *world, uint32_t block, const due_rows *due) {
    block_turns *turns = &world->scratch.turns[block];
    memset(turns, 0, offsetof(block_turns, turns));
    for (uint32_t i = 0; i < due->count; i++)
        if (animal_is_alive(&world->animals, due->rows[i])) take_turn(world, due->rows[i], turns);
}

static void settle(sim_world *world, const block_turns *block) {
    for (uint32_t expense = 0; expense < SIM_EXPENSE_COUNT; expense++)
        world->totals.energy_spent[expense] += block->energy_spent[expense];
    for (const mouthful *taken = block->mouthfuls; taken < block->mouthfuls + block->mouthful_count; taken++)
        meals_settle_mouthful(world, taken);
    for (uint32_t i = 0; i < block->shedding_count; i++) parasites_shed(world, block->sheddings[i]);
    for (const unsettled_turn *turn = block->turns; turn < block->turns + block->count; turn++) {
        if (turn->fate != SIM_DEATH_COUNT)
            animal_kill(world, turn->row, turn->fate);
        else
            mating_take_turn(world, turn->row);
    }
}

void biology_settle_turns(sim_world *world) {
    for (uint32_t block = 0; block < block_count(world->animals.count.rows); block++)
        settle(world, &world->scratch.turns[block]);
}
