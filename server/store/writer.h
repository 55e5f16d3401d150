// The thread that writes. It commits what it is handed, writes checkpoints between commits, and after a failure
// keeps everything and tries again. Before each commit, and every second, it checks that its files are still there.
#pragma once

#include "server/store/batch.h"
#include "server/store/checkpoint_list.h"
#include "server/store/locked_folder.h"
#include "server/store/types.h"

typedef struct writer writer;

typedef struct {
    locked_folder *folder; // the writer's alone, until it stops
    // The checkpoints from which the journal leads to the world, newest first. With none (id 0), nothing is committed
    // until the next is written, because a crash could not replay it.
    checkpoint usable[CHECKPOINTS_KEPT];
    int64_t next_checkpoint_id;
    uint64_t saved_tick, archive_bytes;
    void (*wake)(void *context);
    void *context;
} writer_def;

writer *writer_start(const writer_def *def, failure *why);
// Finishes what it was handed, as far as the disk allows.
void writer_stop(writer *self);

// Empties `from`. A snapshot, if any, is of the batch's position, and is the writer's until it is no longer
// checkpointing.
void writer_hand_over(writer *self, batch *from, const sim_snapshot *snapshot);
// Takes its recording. It is archived after the next commit, or dropped if too many wait.
void writer_hand_clip(writer *self, store_clip *clip);

typedef struct {
    uint64_t durable_ticket, failed_ticket;
    bool checkpointing;
    bool wants_checkpoint; // one was lost or could not be written, or the journal has a gap
    bool checkpoint_failed;
    store_health health;
} writer_status;

writer_status writer_status_of(writer *self);
// Blocks until the ticket is durable or has failed, and, if asked, until no checkpoint is being written.
writer_status writer_await(writer *self, uint64_t ticket, bool and_checkpoint);
