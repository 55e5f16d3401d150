// Visitors' creatures on their way into the sea. Their species may hold a share of the slots, and the rest wait in a
// queue that is saved with the world. Addresses take turns in it, so that no one visitor can keep the others waiting.
#pragma once

#include "server/app/settings/settings.h"
#include "server/store/store.h"

enum { NURSERY_MOST_WAITING = 60, NURSERY_MOST_FROM_ONE_ADDRESS = 30 };

typedef struct nursery nursery;

// Borrows all three.
nursery *nursery_open(store *disk, sim_world *world, const settings *chosen, failure *why);
void nursery_close(nursery *self);

// Gives it its ticket and its turn, releases it if that has come, and saves it. `address` is kept in memory only.
bool nursery_admit(nursery *self, creature *asked, const char *address, failure *why);
// Releases those whose turn has come. Call it between ticks, and commit if it returns true.
bool nursery_release_due(nursery *self);
// Saves a change to one that was admitted.
void nursery_update(nursery *self, const creature *changed);

uint32_t nursery_waiting(const nursery *self);
// From 1, or 0 for one that does not wait.
uint32_t nursery_position(const nursery *self, uint32_t id);
// An estimate, in the world's seconds, for the one at that position. 0 if there is room for it now.
double nursery_wait(const nursery *self, uint32_t position);
