// Bringing a stored world back to where its history ends.
#pragma once

#include "server/store/batch.h"
#include "server/store/checkpoint_list.h"
#include "server/store/types.h"

typedef struct {
    // The checkpoints from which the journal leads to the world, newest first; id 0 where there is none.
    checkpoint usable[CHECKPOINTS_KEPT];
    int64_t next_checkpoint_id;
    bool wants_checkpoint;
} recovery;

// Creates the world if the database holds none. Adds to `staged` whatever the history needs to agree with it.
// Only reads the database, and changes no file when it refuses.
bool recovery_run(database *db, const store_def *def, batch *staged, store_opening *opening, recovery *result,
                  failure *why);
