#include "server/store/writer.h"

#include "common/clock.h"
#include "common/history/moment.h"
#include "common/memory.h"
#include "server/store/folder.h"
#include "server/store/species_rows.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { RETRY_SECONDS = 1, STALL_SECONDS = 15 };

struct writer {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t handed, progressed;

    // Under the lock.
    batch queued;
    const sim_snapshot *queued_snapshot;
    world_position snapshot_position;
    bool stopping;
    double busy_since; // 0 while it waits for work
    writer_status published;

    // The thread's own.
    writer_def def;
    batch held; // taken from the queue and not yet durable
    checkpoint_writer *file;
    checkpoint next;
    bool commit_failed, vocabulary_written;
    writer_status status;
};

static void note_failure(writer *self, const failure *why) {
    self->status.health.why = *why;
    self->status.health.failures++;
}

static void list_checkpoint(writer *self, const char *now) {
    database *db = self->def.db;
    const checkpoint *next = &self->next, *oldest = self->def.base.id ? &self->def.base : next;
    database_run(db, "DELETE FROM checkpoints WHERE id <> ?1", sql_int(self->def.base.id));
    database_run(db, "INSERT INTO checkpoints VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)", sql_int(next->id),
                 sql_int(next->tick), sql_int(next->inputs), sql_int(next->rules), sql_int(next->bytes),
                 sql_int(next->checksum), sql_text(now));
    database_run(db, "DELETE FROM journal WHERE number <= ?1", sql_int(oldest->inputs));
    database_run(db, "DELETE FROM command_results WHERE unix_time < ?1", sql_int(time(NULL) - RESULT_LIFETIME_SECONDS));
}

// A checkpoint counts only once the transaction that also holds the history up to its tick lists it.
static bool commit(writer *self, bool with_checkpoint) {
    database *db = self->def.db;
    utc_text now = utc_text_of(time(NULL));
    database_begin(db, DATABASE_WRITE);
    if (!self->vocabulary_written) species_rows_write_vocabulary(db);
    batch_write(&self->held, db, now.text);
    if (with_checkpoint) list_checkpoint(self, now.text);
    failure why;
    self->commit_failed = !database_end(db, &why);
    if (self->commit_failed) {
        note_failure(self, &why);
        return false;
    }
    batch_clear(&self->held);
    self->vocabulary_written = true;
    self->status.durable_ticket = self->held.ticket;
    self->status.health.saved_tick = self->held.position.tick;
    self->status.health.database_bytes = file_size(db->file) + file_size(path_with(db->file, "-wal").text);
    self->status.health.commits++;
    return true;
}

static void begin_checkpoint(writer *self, const sim_snapshot *snapshot, world_position position) {
    self->next = (checkpoint){.id = self->def.next_checkpoint_id,
                              .tick = position.tick,
                              .inputs = position.inputs,
                              .rules = SIM_RULES_VERSION};
    size_t count;
    const sim_column *columns = sim_snapshot_columns(snapshot, &count);
    failure why;
    self->file = checkpoint_write_begin(folder_checkpoint(self->def.folder, self->next.id).text, columns, count, &why);
    if (self->file) return;
    note_failure(self, &why);
    self->status.wants_checkpoint = true;
}

static void finish_checkpoint(writer *self) {
    failure why;
    bool written = checkpoint_write_end(self->file, &self->next, &why);
    self->file = NULL;
    if (!written) note_failure(self, &why);
    self->status.wants_checkpoint = !written || !commit(self, true);
    if (self->status.wants_checkpoint) {
        remove(folder_checkpoint(self->def.folder, self->next.id).text);
        return;
    }
    // With the log copied back, shoal.db alone names checkpoints that exist, should the log ever be parted from it.
    sqlite3_wal_checkpoint_v2(self->def.db->handle, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    folder_prune_checkpoints(self->def.folder, self->next.id, self->def.base.id);
    self->def.base = self->next;
    self->def.next_checkpoint_id++;
    self->status.health.checkpoints++;
    self->status.health.checkpoint_tick = self->next.tick;
    self->status.health.checkpoint_bytes = self->next.bytes;
}

static void work(writer *self, bool may_commit) {
    writer_status *status = &self->status;
    if (may_commit && self->def.base.id && self->held.ticket > status->durable_ticket) commit(self, false);
    if (self->file && !checkpoint_write_more(self->file)) finish_checkpoint(self);

    bool stuck = self->commit_failed || (!self->def.base.id && status->wants_checkpoint);
    if (stuck) status->failed_ticket = self->held.ticket;
    if (stuck && !self->file && batch_shed(&self->held)) {
        self->def.base = (checkpoint){0};
        status->wants_checkpoint = true;
    }
    status->health.saving = !self->commit_failed && !status->wants_checkpoint;
}

// Called with the lock held. Returns true if it is time to try a failed commit again.
static bool wait_for_work(writer *self) {
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += RETRY_SECONDS;
    self->busy_since = 0;
    while (self->queued.ticket == self->held.ticket && !self->file && !self->stopping) {
        if (!self->commit_failed)
            pthread_cond_wait(&self->handed, &self->lock);
        else if (pthread_cond_timedwait(&self->handed, &self->lock, &deadline) != 0)
            return true;
    }
    return false;
}

static void *run(void *argument) {
    writer *self = argument;
    pthread_mutex_lock(&self->lock);
    for (;;) {
        bool retry = wait_for_work(self), fresh = self->queued.ticket != self->held.ticket;
        if (self->stopping && !fresh && !self->file) break;
        if (fresh) batch_take(&self->held, &self->queued);
        const sim_snapshot *snapshot = self->queued_snapshot;
        world_position position = self->snapshot_position;
        self->queued_snapshot = NULL;
        self->busy_since = clock_seconds();
        pthread_mutex_unlock(&self->lock);

        if (snapshot) begin_checkpoint(self, snapshot, position);
        bool checkpointing = self->file != NULL;
        work(self, fresh || retry);
        bool news = fresh || retry || (checkpointing && !self->file);

        pthread_mutex_lock(&self->lock);
        self->published = self->status;
        self->published.checkpointing = self->file || self->queued_snapshot;
        pthread_cond_broadcast(&self->progressed);
        if (!news || !self->def.wake) continue;
        pthread_mutex_unlock(&self->lock);
        self->def.wake(self->def.context);
        pthread_mutex_lock(&self->lock);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static void destroy(writer *self) {
    pthread_cond_destroy(&self->handed);
    pthread_cond_destroy(&self->progressed);
    pthread_mutex_destroy(&self->lock);
    batch_free(&self->queued);
    batch_free(&self->held);
    free(self);
}

writer *writer_start(const writer_def *def, failure *why) {
    writer *self = memory_zeroed(1, sizeof *self);
    self->def = *def;
    self->status.health = (store_health){.saving = true,
                                         .saved_tick = def->saved_tick,
                                         .checkpoint_tick = def->base.tick,
                                         .checkpoint_bytes = def->base.bytes,
                                         .database_bytes = file_size(def->db->file)};
    self->published = self->status;
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&self->handed, &steady);
    pthread_condattr_destroy(&steady);
    pthread_cond_init(&self->progressed, NULL);
    pthread_mutex_init(&self->lock, NULL);
    int error = pthread_create(&self->thread, NULL, run, self);
    if (error == 0) return self;
    fail(why, FAILURE_UNAVAILABLE, "cannot start the thread that saves: %s", strerror(error));
    destroy(self);
    return NULL;
}

void writer_stop(writer *self) {
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_signal(&self->handed);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
    destroy(self);
}

void writer_hand_over(writer *self, batch *from, const sim_snapshot *snapshot) {
    pthread_mutex_lock(&self->lock);
    if (snapshot) {
        self->queued_snapshot = snapshot;
        self->snapshot_position = from->position;
        self->published.checkpointing = true;
    }
    batch_take(&self->queued, from);
    pthread_mutex_unlock(&self->lock);
    pthread_cond_signal(&self->handed);
}

writer_status writer_status_of(writer *self) {
    pthread_mutex_lock(&self->lock);
    writer_status status = self->published;
    double busy_since = self->busy_since;
    pthread_mutex_unlock(&self->lock);
    if (busy_since > 0 && clock_seconds() - busy_since > STALL_SECONDS)
        status.health.saving = fail(&status.health.why, FAILURE_UNAVAILABLE,
                                    "the disk that holds %s has stopped answering", self->def.folder);
    return status;
}

writer_status writer_await(writer *self, uint64_t ticket, bool and_checkpoint) {
    const writer_status *now = &self->published;
    pthread_mutex_lock(&self->lock);
    while ((ticket > now->durable_ticket && ticket > now->failed_ticket) || (and_checkpoint && now->checkpointing))
        pthread_cond_wait(&self->progressed, &self->lock);
    writer_status status = *now;
    pthread_mutex_unlock(&self->lock);
    return status;
}
