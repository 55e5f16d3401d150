// Places that connections point at for a while: to scare fish, or to say where a viewer is looking.
#pragma once

#include "server/sim/stores/saved.h"

enum { MOST_POINTERS = 64 };

#define POINTER_FIELDS(X)   \
    X(uint64_t, end_tick, ) \
    X(vec2, position, )     \
    X(float, radius, )      \
    X(uint32_t, actor, )
SAVED_STRUCT(pointer, POINTER_FIELDS);

typedef struct {
    pointer items[MOST_POINTERS];
    uint32_t count;
} pointer_list;

enum { SCARE_RANGE = 100 }; // units

// Replaces the actor's earlier one. In a full list, the one nearest its end gives way.
void pointers_set(pointer_list *self, pointer given);
void pointers_expire(pointer_list *self, uint64_t tick);
