// The thread that writes. It commits what it is handed, writes checkpoints between commits, and after a failure
// keeps everything and tries again.
#pragma once

#include "server/store/batch.h"
#include "server/store/checkpoint.h"
#include "server/store/store.h"

typedef struct writer writer;

typedef struct {
    const char *folder; // must outlive the writer, like `db`
    database *db;
    // The checkpoint from which the journal leads to the world. With none (id 0), nothing is committed until the
    // next is written, because a crash could not replay it.
    checkpoint base;
    int64_t next_checkpoint_id;
    uint64_t saved_tick;
    void (*wake)(void *context);
    void *context;
} writer_def;

writer *writer_start(const writer_def *def, failure *why);
// Finishes what it was handed, as far as the disk allows.
void writer_stop(writer *self);

// Empties `from`. A snapshot, if any, is of the batch's position, and is the writer's until it is no longer
// checkpointing.
void writer_hand_over(writer *self, batch *from, const sim_snapshot *snapshot);

typedef struct {
    uint64_t durable_ticket, failed_ticket;
    bool checkpointing;
    bool wants_checkpoint; // the last one failed, or the journal has a gap
    store_health health;
} writer_status;

writer_status writer_status_of(writer *self);
// Blocks until the ticket is durable or has failed, and, if asked, until no checkpoint is being written.
writer_status writer_await(writer *self, uint64_t ticket, bool and_checkpoint);
