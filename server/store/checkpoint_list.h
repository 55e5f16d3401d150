// The checkpoints that a database lists, and their files.
#pragma once

#include "common/history/database.h"
#include "server/store/checkpoint.h"
#include "server/store/folder.h"

enum { CHECKPOINTS_KEPT = 2 };

// Newest first. Returns how many.
size_t checkpoint_list_read(database *db, checkpoint found[CHECKPOINTS_KEPT]);
// Lists `added`, and keeps of the others only the one with that id.
void checkpoint_list_write(database *db, const checkpoint *added, int64_t kept_id, const char *now);

// Whether this release turns it and the journal after it into the same worlds as the release that wrote them.
static inline bool checkpoint_has_current_rules(const checkpoint *listed) { return listed->rules == SIM_RULES_VERSION; }
// Whether those worlds also have the same hashes and fingerprints.
static inline bool checkpoint_is_current(const checkpoint *listed) {
    return checkpoint_has_current_rules(listed) && listed->state_version == SIM_STATE_VERSION;
}

typedef struct {
    checkpoint listed;
    file_path path;
    FILE *stream; // NULL if it could not be opened
    // After a failure: the file is missing or damaged. Otherwise it may be sound, and must be left alone.
    bool lost;
    failure why; // names the file
} checkpoint_file;

// Close it whether or not this succeeds. The other calls fail if it did.
bool checkpoint_file_open(checkpoint_file *self, const char *folder, const checkpoint *listed);
bool checkpoint_file_open_at(checkpoint_file *self, const char *path, const checkpoint *listed);
void checkpoint_file_close(checkpoint_file *self);
// Whether it holds exactly what was written.
bool checkpoint_file_check(checkpoint_file *self);
// Checks it, and restores its world.
sim_world *checkpoint_file_load(checkpoint_file *self);
