// Things that packets name by number. Each is a struct whose first member is its number, a uint64_t.
#pragma once

#include <stdint.h>

// A zeroed one is empty and ready for use.
typedef struct {
    void *root;
} registry;

void registry_add(registry *self, void *thing);
void registry_remove(registry *self, const void *thing);
// These two give NULL if there is none.
void *registry_find(const registry *self, uint64_t number);
void *registry_any(const registry *self);
