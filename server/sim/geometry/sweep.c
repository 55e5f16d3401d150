#include "server/sim/geometry/sweep.h"

#include "common/memory.h"
#include "server/sim/geometry/radix_sort.h"

#include <stdlib.h>
#include <string.h>

// A job has room for one pair for each of its bodies, which is many times what a sea has.
enum { BODIES_IN_JOB = 512 };

struct sweep {
    uint32_t capacity;
    keyed *edges, *spare; // the bodies, by their left edges
    rect *boxes;          // in the order of `edges`
    body_pair *found;     // each job's, from the place of its first body
    uint32_t *found_counts;
};

sweep *sweep_create(uint32_t capacity) {
    sweep *sweeper = memory_zeroed(1, sizeof *sweeper);
    sweeper->capacity = capacity;
    sweeper->edges = memory_zeroed(capacity, sizeof *sweeper->edges);
    sweeper->spare = memory_zeroed(capacity, sizeof *sweeper->spare);
    sweeper->boxes = memory_zeroed(capacity, sizeof *sweeper->boxes);
    sweeper->found = memory_zeroed(capacity + BODIES_IN_JOB, sizeof *sweeper->found);
    sweeper->found_counts = memory_zeroed(capacity / BODIES_IN_JOB + 1, sizeof *sweeper->found_counts);
    return sweeper;
}

void sweep_destroy(sweep *sweeper) {
    if (!sweeper) return;
    free(sweeper->edges);
    free(sweeper->spare);
    free(sweeper->boxes);
    free(sweeper->found);
    free(sweeper->found_counts);
    free(sweeper);
}

// An integer that sorts as the float does.
static uint32_t sort_key(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

typedef struct {
    sweep *sweeper;
    const keyed *edges;
    uint32_t count;
} sweeping;

// The pairs of a job's bodies with those to their right.
static uint32_t list_pairs(const sweeping *pass, uint32_t job, body_pair *pairs, uint32_t limit) {
    const rect *boxes = pass->sweeper->boxes;
    const keyed *edges = pass->edges;
    uint32_t found = 0, count = pass->count;
    for (uint32_t i = job * BODIES_IN_JOB; i < min_u((job + 1) * BODIES_IN_JOB, count); i++) {
        rect box = boxes[i];
        for (uint32_t j = i + 1; j < count && boxes[j].left <= box.right; j++) {
            // One comparison that nearly always says no is predicted; above-or-below as two would not be.
            if (max_f(box.top, boxes[j].top) > min_f(box.bottom, boxes[j].bottom)) continue;
            if (found == limit) return found;
            pairs[found++] = (body_pair){min_u(edges[i].item, edges[j].item), max_u(edges[i].item, edges[j].item)};
        }
    }
    return found;
}

static void sweep_some(void *context, uint32_t job) {
    const sweeping *pass = context;
    sweep *sweeper = pass->sweeper;
    sweeper->found_counts[job] = list_pairs(pass, job, sweeper->found + (size_t)job * BODIES_IN_JOB, BODIES_IN_JOB);
}

uint32_t sweep_find_pairs(sweep *sweeper, thread_pool *pool, const capsule *shapes, uint32_t count, body_pair *pairs,
                          uint32_t limit) {
    count = min_u(count, sweeper->capacity);
    for (uint32_t i = 0; i < count; i++) sweeper->edges[i] = (keyed){sort_key(capsule_bounds(shapes[i]).left), i};
    sweeping pass = {sweeper, radix_sort(sweeper->edges, sweeper->spare, count, UINT32_MAX), count};
    for (uint32_t i = 0; i < count; i++) sweeper->boxes[i] = capsule_bounds(shapes[pass.edges[i].item]);
    uint32_t jobs = (count + BODIES_IN_JOB - 1) / BODIES_IN_JOB, total = 0;
    thread_pool_run(pool, jobs, sweep_some, &pass);
    for (uint32_t job = 0; job < jobs; job++) {
        uint32_t found = sweeper->found_counts[job];
        // One that ran out of room is done again.
        if (found == BODIES_IN_JOB || found > limit - total)
            found = list_pairs(&pass, job, pairs + total, limit - total);
        else
            memcpy(pairs + total, sweeper->found + (size_t)job * BODIES_IN_JOB, found * sizeof *pairs);
        total += found;
    }
    return total;
}
