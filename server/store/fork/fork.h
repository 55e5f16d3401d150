// Making a new data folder from another's past. It changes nothing in that one, whose server may be running.
//
//     fork_begin     copies the history, and gets the world
//     fork_apply, fork_keep_setting     any changes to it
//     fork_end       shoal.db appears last, and until then no server will start in the folder
#pragma once

#include "common/buffer.h"
#include "server/store/folder.h"
#include "server/store/replay.h"

typedef struct {
    const char *from, *into;
    const char *at; // a TIME as people type it, or NULL for the last tick saved
    bool restocks;  // takes the species from the history, and needs no checkpoint
    bool reseeds, keeps_clips;
    uint64_t seed;
    uint32_t fish; // for a new sea of that size, or 0
    sim_engine engine;
    replay_watcher watcher;
} fork_def;

typedef struct {
    uint64_t first_tick, tick; // of the replay; known before the watcher is called
    int64_t unix_time;         // when the original was at `tick`
    char note[768];            // empty, or sentences on what had to be worked round
} fork_report;

typedef struct world_fork world_fork;

// Blocks while it replays. A refusal leaves nothing behind.
world_fork *fork_begin(const fork_def *def, fork_report *report, failure *why);
const sim_world *fork_world(const world_fork *self);

// `recorded` adds it to the history's events.
bool fork_apply(world_fork *self, const sim_input *input, bool recorded, failure *why);
// The live settings that are saved with the world, as in store.h. The caller frees the text, which is NULL for none.
char *fork_kept_setting(world_fork *self, const char *key);
void fork_keep_setting(world_fork *self, const char *key, const char *value);
// Writes one more file in the new folder, which goes again if the fork fails.
bool fork_add_file(world_fork *self, file_path file, const buffer *contents, failure *why);

// Saves it if `complete`. Otherwise, or if that fails, it takes away what it has written. Frees it either way.
bool fork_end(world_fork *self, bool complete, failure *why);
