// A steady view of a data folder that a server may be writing: one read transaction, with its checkpoints held open
// so that pruning cannot take them away.
#pragma once

#include "server/store/checkpoint.h"
#include "server/store/journal.h"

typedef struct {
    database db;
    world_position position;
    size_t checkpoint_count;
    checkpoint checkpoints[CHECKPOINTS_KEPT]; // newest first
    FILE *files[CHECKPOINTS_KEPT];            // NULL where one is missing
} saved_world;

bool saved_world_open(saved_world *self, const char *folder, failure *why);
// Reports a database error from any time since the opening.
bool saved_world_close(saved_world *self, failure *why);
