// Ageing, growth, energy, satiety and death.
#pragma once

#include "server/sim/stores/animals.h"

enum { LARGE_SEA_FISH = 200000 };

typedef struct {
    uint32_t first, count;
} tick_span;

// The ticks whose turns are taken in this one. In a round there may be none.
tick_span biology_turns_due(const sim_world *world);

// The rows of one block whose turn it is.
typedef struct {
    uint32_t count, rows[ANIMAL_BLOCK];
} due_rows;

// Also starts to fetch their lives from memory.
void biology_find_turns(const sim_world *world, uint32_t block, due_rows *due);
// Writes only to those animals, and leaves in the block's scratch whatever reaches beyond them.
void biology_take_turns(const sim_world *world, uint32_t block, const due_rows *due);
// The deaths and matings that the turns left, in row order.
void biology_settle_turns(sim_world *world);
