// Watches a world for notable moments, and records one at a time for the archive. It never changes the world.
#pragma once

#include "server/store/store.h"

typedef struct recorder recorder;

recorder *recorder_create(store *disk);
// A take that is under way is dropped.
void recorder_destroy(recorder *self);
// Call after every tick.
void recorder_watch(recorder *self, const sim_world *world);
