#include "server/app/link/registry.h"

#include "common/memory.h"

#include <search.h>
#include <stddef.h>

static int compare(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

void registry_add(registry *self, void *thing) { memory_required(tsearch(thing, &self->root, compare)); }

void registry_remove(registry *self, const void *thing) { tdelete(thing, &self->root, compare); }

// A node of the tree begins with the pointer that it holds.
static void *thing_in(void *node) { return node ? *(void **)node : NULL; }

void *registry_find(const registry *self, uint64_t number) { return thing_in(tfind(&number, &self->root, compare)); }

void *registry_any(const registry *self) { return thing_in(self->root); }
