// What living costs.
#pragma once

#include "server/sim/api/statistics.h"
#include "server/sim/stores/animals.h"

// A factor on what it burns. The lean burn less, so a shoal that runs short can wait for the next bloom.
static inline float metabolism_vigour(const life *self) { return mix_f(0.35f, 1.65f, self->energy * (1.0f / 100)); }

// Drains its energy and empties its stomach. It changes only that animal, and adds to `spent`.
void metabolism_run(const sim_world *world, uint32_t row, float seconds, uint32_t spent[SIM_EXPENSE_COUNT]);
// Prey must keep watch, unless its body protects it or it keeps with many of its kind, who share the work:
// only species that shoal or keep to a bed do. Renews its wariness.
void metabolism_share_watch(const sim_world *world, uint32_t row);
// What it has eaten lately, less its parasites' share, over what living here costs at a vigour of 1.
float metabolism_plenty(const sim_world *world, uint32_t row);
