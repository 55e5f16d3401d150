#include "server/sim/contacts/sweep.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS, DIGITS = 32 / DIGIT_BITS };

typedef struct {
    uint32_t key, body;
} left_edge;

struct sweep {
    uint32_t capacity;
    left_edge *edges, *spare;
    rect *boxes; // in the order of `edges`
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

static uint32_t digit_of(left_edge edge, int digit) { return edge.key >> (digit * DIGIT_BITS) & (DIGIT_VALUES - 1); }

// A radix sort costs the same in any order, and is stable, so equal edges stay in order of index.
static void sort_edges(sweep *sweeper, uint32_t count) {
    for (int digit = 0; digit < DIGITS; digit++) {
        left_edge *from = sweeper->edges, *to = sweeper->spare;
        uint32_t starts[DIGIT_VALUES + 1] = {0};
        for (uint32_t i = 0; i < count; i++) starts[digit_of(from[i], digit) + 1]++;
        for (int value = 1; value < DIGIT_VALUES; value++) starts[value] += starts[value - 1];
        for (uint32_t i = 0; i < count; i++) to[starts[digit_of(from[i], digit)]++] = from[i];
        sweeper->edges = to;
        sweeper->spare = from;
    }
}

uint32_t sweep_find_pairs(sweep *sweeper, const capsule *shapes, uint32_t count, body_pair *pairs, uint32_t limit) {
    count = min_u(count, sweeper->capacity);
    for (uint32_t i = 0; i < count; i++) sweeper->edges[i] = (left_edge){sort_key(capsule_bounds(shapes[i]).left), i};
    sort_edges(sweeper, count);
    const left_edge *edges = sweeper->edges;
    rect *boxes = sweeper->boxes;
    for (uint32_t i = 0; i < count; i++) boxes[i] = capsule_bounds(shapes[edges[i].body]);

    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        rect box = boxes[i];
        for (uint32_t j = i + 1; j < count && boxes[j].left <= box.right; j++) {
            // One comparison that nearly always says no is predicted; above-or-below as two would not be.
            if (max_f(box.top, boxes[j].top) > min_f(box.bottom, boxes[j].bottom)) continue;
            if (found == limit) return found;
            pairs[found++] = (body_pair){min_u(edges[i].body, edges[j].body), max_u(edges[i].body, edges[j].body)};
        }
    }
    return found;
}
