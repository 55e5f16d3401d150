// Sweep-and-prune: the broad phase for large bodies that all move every tick.
// It keeps nothing between calls, so the pairs and their order depend only on the shapes given.
#pragma once

#include "common/thread_pool.h"
#include "server/sim/geometry/narrow_phase.h"

typedef struct sweep sweep;

sweep *sweep_create(uint32_t capacity);
void sweep_destroy(sweep *sweeper);

// Writes each pair whose bounds meet once, at most `limit` of them, and returns how many it wrote.
// Shapes beyond the capacity are left out. The pool may be NULL.
uint32_t sweep_find_pairs(sweep *sweeper, thread_pool *pool, const capsule *shapes, uint32_t count, body_pair *pairs,
                          uint32_t limit);
