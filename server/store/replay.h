// Stepping a restored world through the journal, and telling whether it became the world that was saved.
#pragma once

#include "server/store/journal.h"
#include "server/store/position.h"

// Is shown the world after each tick of a long replay, and can end it.
typedef struct {
    bool (*go_on)(void *context, const sim_world *world);
    void *context;
} replay_watcher;

// The watcher may be NULL.
bool replay_step_to(sim_world *world, uint64_t tick, const replay_watcher *watcher, failure *why);
// Steps to the entry's tick and applies it, unless the world has had it. Refuses one that is not the next.
bool replay_entry(const journal_entry *entry, sim_world *world, const replay_watcher *watcher, failure *why);

// Steps the world to the target, applying the entries that it lacks, each at its own tick. Refuses if its counts then
// differ from the target's, or its fingerprint from the one given, which may be NO_FINGERPRINT.
bool replay_to(const buffer *journal, sim_world *world, world_position target, uint64_t fingerprint, failure *why);
// Refuses unless the history's living species are exactly the world's.
bool replay_compare_species(database *db, const sim_world *world, failure *why);
