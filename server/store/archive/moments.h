// The archive's moments: checkpoints, each with the journal that leads on from it.
#pragma once

#include "server/store/archive/files.h"

enum { MOMENT_OPEN = -1 };

// A row of `moments`.
typedef struct {
    checkpoint saved;
    int64_t unix_time;
    bool follows; // the journal leads to it from the moment before
    // How far its journal leads. MOMENT_OPEN, for the newest alone, means the present: `journal` holds the rest.
    int64_t last_tick;
    uint64_t last_input; // in its journal files
} kept_moment;

// Appends them, oldest first.
void moments_read(database *db, buffer *moments);
// False if no moment's journal leads to the present.
bool moments_find_open(database *db, kept_moment *found);
// Lists one that is open, and returns its id.
int64_t moment_add(database *db, const checkpoint *saved, bool follows);

// Its journal passes to the moment before, if that leads to it.
void moment_remove(archive_place place, int64_t id);
// It then stands for its own tick alone.
void moment_drop_journal(archive_place place, int64_t id);
