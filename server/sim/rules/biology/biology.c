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

static bool has_slow_turn(const sim_world *world, const life *self) {
    return (world->tick + self->id * BIOLOGY_PERIOD) % SLOW_BIOLOGY_PERIOD < BIOLOGY_PERIOD;
}

static void take_turn(const sim_world *world, uint32_t row, turn_totals *totals, turn_lists *lists) {
    life *self = animal_life(&world->animals, row);
    random_stream random = world_random(world, self->id, RANDOM_BIOLOGY);
    self->age += turn_seconds * ageing_of(self);
    self->timer -= turn_seconds;
    self->suitor = 0;
    life_grow(self);
    metabolism_run(world, row, turn_seconds, totals->energy_spent);
    totals->mouthful_count += meals_strain(world, row, turn_seconds, &lists->mouthfuls[totals->mouthful_count]);
    if (has_slow_turn(world, self)) {
        metabolism_share_watch(world, row);
        lists->sheddings[totals->shedding_count++] = parasites_expose(world, row);
    }
    sim_death fate = fate_of(world, self, gut_burden(animal_gut(&world->animals, row)), &random);
    if (fate != SIM_DEATH_COUNT || mating_has_business(world, self))
        lists->turns[totals->count++] = (unsettled_turn){row, fate};
}

// A round takes its four ticks' turns with the sort. A large sea leaves half to the hunters' beat, the shortest, to
// even out its ticks. A smaller one has time to spare in every tick, and saves itself the second pass.
tick_span biology_turns_due(const sim_world *world) {
    const round_plan *round = &world->round;
    uint32_t tick = (uint32_t)world->tick;
    uint32_t left_over = round->under_way && world->fish >= LARGE_SEA_FISH ? ROUND_TICKS / 2 : 0;
    if (round_is_at(round, BEAT_SORT)) return (tick_span){tick, round_ticks(round) - left_over};
    return (tick_span){tick - round->beat + ROUND_TICKS - left_over, round->beat == BEAT_HUNT ? left_over : 0};
}

void biology_find_turns(const sim_world *world, uint32_t block, due_rows *due) {
    const animal_store *animals = &world->animals;
    tick_span ticks = biology_turns_due(world);
    due->count = world->kernel->find_turns(animals->hot.handle, block_rows(block, animals->count.rows), ticks.first,
                                           ticks.count, due->rows);
    for (uint32_t i = 0; i < due->count; i++) {
        __builtin_prefetch(animal_life(animals, due->rows[i]));
        __builtin_prefetch(&animals->drafting[due->rows[i]]);
        animal_fetch_early(animals, due->rows[i]);
    }
}

// What could not be asked for until its position and its life had come.
PREFETCHER fetch_surroundings(const sim_world *world, uint32_t row) {
    const animal_store *animals = &world->animals;
    vec2 position = animal_position(animals, row);
    __builtin_prefetch(&world->blooms.cells[grid_cell(&world->blooms.layout, position)]);
    __builtin_prefetch(water_cell_at(&world->water, position));
    __builtin_prefetch(animal_gut(animals, row));
    if (!has_slow_turn(world, animal_life(animals, row))) return;
    memory_fetch_early(animal_heredity(animals, row)->genes, SIM_GENE_COUNT + 64);
    memory_fetch_early(strains_at(&world->parasites, position), STRAINS_PER_CELL * sizeof(strain));
    kin_fetch_early(&world->kin, position);
}

void biology_take_turns(const sim_world *world, uint32_t block, const due_rows *due) {
    turn_totals totals = {.eaten = {NONE, 0}};
    turn_lists *lists = &world->scratch.turn_lists[block];
    for (uint32_t i = 0; i < due->count; i++) fetch_surroundings(world, due->rows[i]);
    for (uint32_t i = 0; i < due->count; i++)
        if (animal_is_alive(&world->animals, due->rows[i])) take_turn(world, due->rows[i], &totals, lists);
    for (const mouthful *taken = lists->mouthfuls; taken < lists->mouthfuls + totals.mouthful_count; taken++)
        totals.eaten = (cell_span){min_u(totals.eaten.first, taken->cell), max_u(totals.eaten.end, taken->cell + 1)};
    world->scratch.turn_totals[block] = totals;
}

// Each step of the way from a block to its animals' lives is fetched a few blocks ahead of the next.
PREFETCHER fetch_unsettled(const sim_world *world, uint32_t block, uint32_t last) {
    const turn_totals *totals = world->scratch.turn_totals;
    const turn_lists *lists = world->scratch.turn_lists;
    uint32_t far = min_u(block + 9, last), nearer = min_u(block + 6, last), nearest = min_u(block + 3, last);
    __builtin_prefetch(lists[far].turns);
    __builtin_prefetch(lists[far].sheddings);
    for (uint32_t i = 0; i < totals[nearer].shedding_count; i++)
        __builtin_prefetch(&world->parasites.strains[lists[nearer].sheddings[i].strain].spores);
    for (uint32_t i = 0; i < totals[nearer].count; i++) {
        __builtin_prefetch(&world->animals.hot.handle[lists[nearer].turns[i].row]);
        animal_fetch_early(&world->animals, lists[nearer].turns[i].row);
    }
    for (uint32_t i = 0; i < totals[nearest].count; i++) {
        __builtin_prefetch(animal_life(&world->animals, lists[nearest].turns[i].row));
        __builtin_prefetch(animal_gut(&world->animals, lists[nearest].turns[i].row));
    }
}

static void settle(sim_world *world, const turn_totals *totals, const turn_lists *lists) {
    for (uint32_t expense = 0; expense < SIM_EXPENSE_COUNT; expense++)
        world->totals.energy_spent[expense] += totals->energy_spent[expense];
    for (uint32_t i = 0; i < totals->shedding_count; i++) parasites_shed(world, lists->sheddings[i]);
    for (const unsettled_turn *turn = lists->turns; turn < lists->turns + totals->count; turn++) {
        if (turn->fate != SIM_DEATH_COUNT)
            animal_kill(world, turn->row, turn->fate);
        else
            mating_take_turn(world, turn->row);
    }
}

void biology_settle_turns(sim_world *world) {
    meals_settle_mouthfuls(world);
    for (uint32_t block = 0, blocks = block_count(world->animals.count.rows); block < blocks; block++) {
        fetch_unsettled(world, block, blocks - 1);
        settle(world, &world->scratch.turn_totals[block], &world->scratch.turn_lists[block]);
    }
}
