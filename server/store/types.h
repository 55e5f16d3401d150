// The values that the store takes and gives.
#pragma once

#include "common/buffer.h"
#include "server/sim/sim.h"

#define STORE_DATABASE_NAME "shoal.db"

typedef struct {
    const char *folder;        // made if missing
    sim_world_def new_world;   // used only if the folder holds none
    sim_engine engine;         // the world comes back using it
    double checkpoint_seconds; // 0 for a minute. Sooner, if replaying the ticks since would take over 20 s
    uint64_t archive_bytes;    // for past moments and clips; 0 keeps none
    bool may_wait;             // for the disk, so that a world that is run flat out misses none of its moments
    // Called on the writer thread when a ticket or the health may have changed: a place for uv_async_send. Optional.
    void (*wake)(void *context);
    void *context;
} store_def;

typedef enum {
    STORE_RECOVERY_NONE,  // the world is new
    STORE_RECOVERY_EXACT, // it is the world of the last commit
    STORE_RECOVERY_LOSSY, // it goes on from a checkpoint, and only the history remembers the ticks since
    STORE_RECOVERY_COUNT,
} store_recovery;
extern const char *const store_recovery_names[STORE_RECOVERY_COUNT];

typedef struct {
    sim_world *world; // the caller's to destroy, after store_close
    bool created;
    store_recovery recovery;
    uint64_t replayed_ticks, lost_ticks;
    char warning[1024]; // empty, or what recovery had to work round
} store_opening;

typedef struct {
    bool saving; // else `why` is what /healthz should say
    failure why;
    store_recovery recovery; // as at the opening
    uint64_t saved_tick, checkpoint_tick;
    uint64_t commits, checkpoints, failures; // since the store was opened
    uint64_t files_lost;                     // how often it has found files gone or changed, and written them again
    uint64_t database_bytes, checkpoint_bytes, archive_bytes;
    double checkpoint_pause_seconds; // how long the latest checkpoint held the stepping thread
} store_health;

// A recorded stretch of the stream.
typedef struct {
    const char *kind, *event; // static texts; `event` may be NULL
    uint32_t species;         // the id of the one that it shows, or 0
    uint64_t tick;            // of what it is about
    uint64_t first_tick, last_tick;
    vec2 position;
    float merit; // from 1 for the least notable
    buffer recording;
} store_clip;
