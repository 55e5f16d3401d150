#include "server/sim/geometry/sweep.h"

#include "common/memory.h"
#include "server/sim/geometry/radix_sort.h"

#include <stdlib.h>
#include <string.h>

struct sweep {
    uint32_t capacity;
    keyed *edges, *spare; // the bodies, by their left edges
    rect *boxes;          // in the order of `edges`
};

sweep *sweep_create(uint32_t capacity) {
    sweep *sweeper = memory_zeroed(1, sizeof *sweeper);
    sweeper->capacity = capacity;
    sweeper->edges = memory_zeroed(capacity, sizeof *sweeper->edges);
    sweeper->spare = memory_zeroed(capacity, sizeof *sweeper->spare);
    sweeper->boxes = memory_zeroed(capacity, sizeof *sweeper->boxes);
    return sweeper;
}

void sweep_destroy(sweep *sweeper) {
    if (!sweeper) return;
    free(sweeper->edges);
    free(sweeper->spare);
    free(sweeper->boxes);
    free(sweeper);
}

// An integer that sorts as the float does.
static uint32_t sort_key(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

uint32_t sweep_find_pairs(sweep *sweeper, const capsule *shapes, uint32_t count, body_pair *pairs, uint32_t limit) {
    count = min_u(count, sweeper->capacity);
    for (uint32_t i = 0; i < count; i++) sweeper->edges[i] = (keyed){sort_key(capsule_bounds(shapes[i]).left), i};
    const keyed *edges = radix_sort(sweeper->edges, sweeper->spare, count, UINT32_MAX);
    rect *boxes = sweeper->boxes;
    for (uint32_t i = 0; i < count; i++) boxes[i] = capsule_bounds(shapes[edges[i].item]);

    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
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
