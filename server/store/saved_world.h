// A steady view of a data folder that a server may be writing: one read transaction, with its checkpoints held open
// so that pruning cannot take them away.
#pragma once

#include "server/store/checkpoint_list.h"
#include "server/store/position.h"

typedef struct {
    database db;
    world_position position;
    size_t checkpoint_count;
    checkpoint_file checkpoints[CHECKPOINTS_KEPT]; // newest first
} saved_world;

// A process that also writes the database cannot peek.
bool saved_world_open(saved_world *self, const char *folder, database_access reading, failure *why);
// Reports a database error from any time since the opening.
bool saved_world_close(saved_world *self, failure *why);
