// Stepping a restored world through the journal, and telling whether it became the world that was saved.
#pragma once

#include "server/store/journal.h"
#include "server/store/position.h"

// Steps the world to the target, applying the entries that it lacks, each at its own tick. Refuses if its counts then
// differ from the target's, or its fingerprint from the one given, which may be NO_FINGERPRINT.
bool replay_to(const buffer *journal, sim_world *world, world_position target, uint64_t fingerprint, failure *why);
// Refuses unless the history's living species are exactly the world's.
bool replay_compare_species(database *db, const sim_world *world, failure *why);
