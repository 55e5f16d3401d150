// Keeps a world's past in its folder: moments, the journal between them, and clips. The writer's thread runs it, in
// transactions of its own, and nothing that goes wrong here is a failure to save.
#pragma once

#include "server/store/checkpoint.h"
#include "server/store/locked_folder.h"
#include "server/store/types.h"

// Zeroed but for the first two, it is ready for use.
typedef struct {
    locked_folder *folder;
    uint64_t budget;

    uint64_t bytes; // that it holds
    int64_t checkpoint_seen;
    double reviewed_at, measured_at;
    bool swept; // of the files that a crash or a failed transaction has left
} archive;

// Nine minutes, so that a checkpoint that must wait for another still comes within ten.
enum { MOMENT_TICKS = 9 * 60 * SIM_TICKS_PER_SECOND };

static inline bool archive_wants_moment(uint64_t earlier_tick, uint64_t tick) {
    return tick / MOMENT_TICKS != earlier_tick / MOMENT_TICKS;
}

// Call often. `newest` has id 0 if no checkpoint leads to the world.
void archive_tend(archive *self, const checkpoint *newest, const store_clip *clips, size_t clip_count);

// Before listing a checkpoint that the journal does not lead to: saves the journal that led to the last commit.
void archive_finish_journal(archive *self);
// In the transaction that lists such a checkpoint.
void archive_note_break(database *db, const char *folder);
// The archive needs the journal's inputs above this.
uint64_t archive_last_input(database *db);
