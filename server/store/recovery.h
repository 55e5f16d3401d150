// Bringing a stored world back to where its history ends.
#pragma once

#include "server/store/batch.h"
#include "server/store/checkpoint.h"
#include "server/store/store.h"

typedef struct {
    checkpoint base; // what the journal leads on from; id 0 if it does not, and a checkpoint must come first
    int64_t next_checkpoint_id;
    bool wants_checkpoint;
} recovery;

// Creates the world if the database holds none. Adds to `staged` whatever the history needs to agree with it.
bool recovery_run(database *db, const store_def *def, batch *staged, store_opening *opening, recovery *result,
                  failure *why);

// Replays to `target`, and refuses if the world then differs from it.
bool recovery_replay(const buffer *journal, sim_world *world, world_position target, failure *why);
// Refuses unless the history's living species are exactly the world's.
bool recovery_compare_species(database *db, const sim_world *world, failure *why);
