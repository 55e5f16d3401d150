// Getting back the world of an earlier tick: from the latest sound checkpoint or moment before it, through the journal.
#pragma once

#include "server/store/replay.h"
#include "server/store/saved_world.h"

typedef struct {
    sim_world *world; // the caller's to take or destroy
    uint64_t tick;    // that it will reach: the one wanted, unless the rules have changed since
    char note[768];   // empty, or sentences on what had to be worked round

    buffer journal_files; // of buffer, in order
    buffer journal;       // the entries that follow them
    uint64_t last_input;  // that those hold
    uint64_t fingerprint; // that it must end with, or NO_FINGERPRINT
} past_world;

// Reads all that the replay will need, so that the folder may then be let go. Free it even if this fails.
bool past_world_load(past_world *self, saved_world *saved, const char *folder, uint64_t tick, failure *why);
// Applies every input up to and at its tick.
bool past_world_replay(past_world *self, const replay_watcher *watcher, failure *why);
void past_world_free(past_world *self);
