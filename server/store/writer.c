#include "server/store/writer.h"

#include "common/clock.h"
#include "common/history/moment.h"
#include "common/log.h"
#include "common/memory.h"
#include "server/store/archive/archive.h"
#include "server/store/species_rows.h"

#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { CHECK_SECONDS = 1, STALL_SECONDS = 15, MOST_WAITING_CLIPS = 8, REST_PER_WORK = 3 };

struct writer {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t handed, progressed;

    // Under the lock.
    batch queued;
    const sim_snapshot *queued_snapshot;
    world_position snapshot_position;
    store_clip clips[MOST_WAITING_CLIPS];
    size_t clip_count;
    bool stopping;
    bool is_awaited;   // the stepping thread has stopped for it
    double busy_since; // 0 while it waits for work
    writer_status published;

    // The thread's own.
    writer_def def;
    file_identity checked[CHECKPOINTS_KEPT]; // the files of def.usable, when they last matched their checksums
    batch unsaved;                           // taken from the queue and not yet durable
    checkpoint_writer *file;
    checkpoint next;
    archive archive;
    uint64_t checkpoints_lost;
    bool commit_failed, vocabulary_written;
    writer_status status;
};

_Static_assert(CHECKPOINTS_KEPT == 2, "the writer deals with a newer and an older one");

static void note_failure(writer *self, const failure *why) {
    self->status.health.why = *why;
    self->status.health.failures++;
}

static bool can_replay(const writer *self) { return self->def.usable[0].id != 0; }

// Reads the file only if it has been touched since it last matched.
static bool is_lost(writer *self, size_t index, failure *why) {
    const checkpoint *listed = &self->def.usable[index];
    const char *folder = self->def.folder->path;
    file_identity found;
    if (!listed->id || !file_identify(folder_checkpoint(folder, listed->id).text, &found, NULL) ||
        file_is_unchanged(found, self->checked[index]))
        return false;
    checkpoint_file file;
    checkpoint_file_open(&file, folder, listed);
    if (checkpoint_file_check(&file)) self->checked[index] = found;
    checkpoint_file_close(&file);
    *why = file.why;
    return file.lost;
}

static void check_checkpoints(writer *self) {
    checkpoint *usable = self->def.usable;
    for (size_t i = CHECKPOINTS_KEPT; i-- > 0;) {
        failure why;
        if (!is_lost(self, i, &why)) continue;
        log_warning("a new checkpoint will be written, because %s", why.message);
        self->checkpoints_lost++;
        self->status.wants_checkpoint = true;
        usable[i] = usable[1];
        self->checked[i] = self->checked[1];
        usable[1] = (checkpoint){0};
        if (can_replay(self)) continue;
        fail(&why, FAILURE_UNAVAILABLE, "a new checkpoint is being written, because %s", why.message);
        note_failure(self, &why);
    }
}

// False while nothing may be written in the folder.
static bool check_files(writer *self) {
    failure why;
    bool sound = locked_folder_check(self->def.folder, &why);
    if (sound)
        check_checkpoints(self);
    else
        note_failure(self, &why);
    self->status.health.files_lost = self->def.folder->rewrites + self->checkpoints_lost;
    return sound;
}

static void list_checkpoint(writer *self, const char *now) {
    database *db = &self->def.folder->db;
    const checkpoint *next = &self->next, *oldest = can_replay(self) ? &self->def.usable[0] : next;
    assert(oldest->inputs <= next->inputs && next->inputs <= self->unsaved.position.inputs);
    assert(oldest->tick <= next->tick && next->tick <= self->unsaved.position.tick);
    checkpoint_list_write(db, next, self->def.usable[0].id, now);
    if (!can_replay(self)) archive_note_break(db, self->def.folder->path);
    database_run(db, "DELETE FROM journal WHERE number <= min(?1, ?2)", sql_int(oldest->inputs),
                 sql_int(archive_last_input(db)));
    database_run(db, "DELETE FROM command_results WHERE unix_time < ?1", sql_int(time(NULL) - RESULT_LIFETIME_SECONDS));
}

// A checkpoint counts only once the transaction that also holds the history up to its tick lists it.
static bool commit(writer *self, bool with_checkpoint) {
    assert(!self->def.folder->unsound && (with_checkpoint || can_replay(self)));
    database *db = &self->def.folder->db;
    utc_text now = utc_text_of(time(NULL));
    database_begin(db, DATABASE_WRITE);
    if (!self->vocabulary_written) species_rows_write_vocabulary(db);
    batch_write(&self->unsaved, db, now.text);
    if (with_checkpoint) list_checkpoint(self, now.text);
    failure why;
    self->commit_failed = !locked_folder_commit(self->def.folder, &why);
    if (self->commit_failed) {
        note_failure(self, &why);
        return false;
    }
    batch_clear(&self->unsaved);
    self->vocabulary_written = true;
    self->status.durable_ticket = self->unsaved.ticket;
    self->status.health.saved_tick = self->unsaved.position.tick;
    self->status.health.database_bytes = file_size(db->file) + file_size(path_with(db->file, "-wal").text);
    self->status.health.commits++;
    return true;
}

static void note_checkpoint(writer *self, bool succeeded) {
    self->status.wants_checkpoint = self->status.checkpoint_failed = !succeeded;
}

static file_path next_file(const writer *self) { return folder_checkpoint(self->def.folder->path, self->next.id); }

static bool begin_checkpoint(writer *self, const sim_snapshot *snapshot, world_position position) {
    assert(!self->file);
    self->next = (checkpoint){.id = self->def.next_checkpoint_id,
                              .tick = position.tick,
                              .inputs = position.inputs,
                              .rules = SIM_RULES_VERSION,
                              .state_version = SIM_STATE_VERSION};
    size_t count;
    const sim_column *columns = sim_snapshot_columns(snapshot, &count);
    failure why;
    self->file = checkpoint_write_begin(next_file(self).text, columns, count, &why);
    if (!self->file) note_failure(self, &why);
    return self->file != NULL;
}

static void keep_checkpoint(writer *self) {
    checkpoint *usable = self->def.usable;
    // With the log copied back, shoal.db alone names checkpoints that exist, should the log ever be parted from it.
    sqlite3_wal_checkpoint_v2(self->def.folder->db.handle, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    folder_prune_checkpoints(self->def.folder->path, self->next.id, usable[0].id);
    usable[1] = usable[0];
    usable[0] = self->next;
    self->checked[1] = self->checked[0];
    file_identify(next_file(self).text, &self->checked[0], NULL);
    self->def.next_checkpoint_id++;
    self->status.health.checkpoints++;
    self->status.health.checkpoint_tick = self->next.tick;
    self->status.health.checkpoint_bytes = self->next.bytes;
}

static bool finish_checkpoint(writer *self) {
    checkpoint_writer *file = self->file;
    self->file = NULL;
    if (!check_files(self)) {
        checkpoint_write_cancel(file);
        return false;
    }
    failure why;
    if (!checkpoint_write_end(file, &self->next, &why)) {
        note_failure(self, &why);
        return false;
    }
    if (!can_replay(self)) archive_finish_journal(&self->archive);
    bool listed = commit(self, true);
    if (listed)
        keep_checkpoint(self);
    else
        remove(next_file(self).text);
    return listed;
}

static void update_status(writer *self) {
    writer_status *status = &self->status;
    bool cannot_commit =
        self->commit_failed || self->def.folder->unsound || (!can_replay(self) && status->wants_checkpoint);
    if (cannot_commit) status->failed_ticket = self->unsaved.ticket;
    if (cannot_commit && !self->file && batch_drop_excess(&self->unsaved)) {
        memset(self->def.usable, 0, sizeof self->def.usable);
        status->wants_checkpoint = true;
    }
    status->health.saving = !cannot_commit && !status->checkpoint_failed;
}

static void tend_archive(writer *self) {
    store_clip clips[MOST_WAITING_CLIPS];
    pthread_mutex_lock(&self->lock);
    size_t count = self->clip_count;
    memcpy(clips, self->clips, count * sizeof *clips);
    self->clip_count = 0;
    pthread_mutex_unlock(&self->lock);
    archive_tend(&self->archive, &self->def.usable[0], clips, count);
    while (count > 0) buffer_free(&clips[--count].recording);
    self->status.health.archive_bytes = self->archive.bytes;
}

// `due` is false between the slices of a checkpoint, unless there is something new to commit.
static void work(writer *self, bool due, const sim_snapshot *snapshot, world_position snapshot_position) {
    assert(due || !snapshot);
    bool may_write = due && check_files(self);
    if (snapshot && !(may_write && begin_checkpoint(self, snapshot, snapshot_position))) note_checkpoint(self, false);
    if (may_write && can_replay(self) && self->unsaved.ticket > self->status.durable_ticket) commit(self, false);
    if (self->file && !checkpoint_write_more(self->file)) note_checkpoint(self, finish_checkpoint(self));
    update_status(self);
}

static struct timespec deadline_in(double seconds) {
    double whole = 0, fraction = modf(clock_seconds() + seconds, &whole);
    return (struct timespec){(time_t)whole, (long)(fraction * 1e9)};
}

// Called with the lock held, between the slices of a checkpoint. The tick has a thread on every core, and waits for the
// one whose core is taken, so it is taken only briefly. A commit ends the rest.
static void rest(writer *self, double seconds_worked) {
    struct timespec deadline = deadline_in(REST_PER_WORK * seconds_worked);
    if (self->queued.ticket == self->unsaved.ticket && !self->stopping && !self->is_awaited)
        pthread_cond_timedwait(&self->handed, &self->lock, &deadline);
}

// Called with the lock held. Returns true if none came, and it is time to check the files and retry a failed commit.
static bool wait_for_work(writer *self) {
    struct timespec deadline = deadline_in(CHECK_SECONDS);
    self->busy_since = 0;
    while (self->queued.ticket == self->unsaved.ticket && !self->file && !self->stopping)
        if (pthread_cond_timedwait(&self->handed, &self->lock, &deadline) != 0) return true;
    return false;
}

static void *run(void *argument) {
    writer *self = argument;
    pthread_mutex_lock(&self->lock);
    for (;;) {
        bool timed_out = wait_for_work(self), fresh = self->queued.ticket != self->unsaved.ticket;
        if (self->stopping && !fresh && !self->file) break;
        if (fresh) batch_take(&self->unsaved, &self->queued);
        const sim_snapshot *snapshot = self->queued_snapshot;
        world_position position = self->snapshot_position;
        self->queued_snapshot = NULL;
        self->busy_since = clock_seconds();
        pthread_mutex_unlock(&self->lock);

        double began = clock_thread_seconds();
        work(self, fresh || timed_out, snapshot, position);
        bool news = fresh || !self->file;

        pthread_mutex_lock(&self->lock);
        self->published = self->status;
        self->published.checkpointing = self->file || self->queued_snapshot;
        pthread_cond_broadcast(&self->progressed);
        pthread_mutex_unlock(&self->lock);
        if (news && self->def.wake) self->def.wake(self->def.context);
        // Last, so that no answer waits for it.
        if (!self->file && !self->def.folder->unsound) tend_archive(self);
        pthread_mutex_lock(&self->lock);
        if (self->file) rest(self, clock_thread_seconds() - began);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static void destroy(writer *self) {
    pthread_cond_destroy(&self->handed);
    pthread_cond_destroy(&self->progressed);
    pthread_mutex_destroy(&self->lock);
    while (self->clip_count > 0) buffer_free(&self->clips[--self->clip_count].recording);
    batch_free(&self->queued);
    batch_free(&self->unsaved);
    free(self);
}

writer *writer_start(const writer_def *def, failure *why) {
    writer *self = memory_zeroed(1, sizeof *self);
    self->def = *def;
    self->archive = (archive){.folder = def->folder, .budget = def->archive_bytes};
    self->status.health = (store_health){.saving = true,
                                         .saved_tick = def->saved_tick,
                                         .checkpoint_tick = def->usable[0].tick,
                                         .checkpoint_bytes = def->usable[0].bytes,
                                         .database_bytes = file_size(def->folder->db.file)};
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
    fail(why, FAILURE_UNAVAILABLE, "cannot start the thread that saves: out of memory or threads (%s)",
         strerror(error));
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
        assert(!self->published.checkpointing);
        self->queued_snapshot = snapshot;
        self->snapshot_position = from->position;
        self->published.checkpointing = true;
    }
    batch_take(&self->queued, from);
    pthread_mutex_unlock(&self->lock);
    pthread_cond_signal(&self->handed);
}

void writer_hand_clip(writer *self, store_clip *clip) {
    pthread_mutex_lock(&self->lock);
    if (self->clip_count < MOST_WAITING_CLIPS)
        self->clips[self->clip_count++] = *clip;
    else
        buffer_free(&clip->recording);
    pthread_mutex_unlock(&self->lock);
    clip->recording = (buffer){0};
}

writer_status writer_status_of(writer *self) {
    pthread_mutex_lock(&self->lock);
    writer_status status = self->published;
    double busy_since = self->busy_since;
    pthread_mutex_unlock(&self->lock);
    if (busy_since > 0 && clock_seconds() - busy_since > STALL_SECONDS)
        status.health.saving = fail(&status.health.why, FAILURE_UNAVAILABLE,
                                    "the disk that holds %s has stopped answering", self->def.folder->path);
    return status;
}

writer_status writer_await(writer *self, uint64_t ticket, bool and_checkpoint) {
    const writer_status *now = &self->published;
    pthread_mutex_lock(&self->lock);
    self->is_awaited = true;
    while ((ticket > now->durable_ticket && ticket > now->failed_ticket) || (and_checkpoint && now->checkpointing))
        pthread_cond_wait(&self->progressed, &self->lock);
    self->is_awaited = false;
    writer_status status = *now;
    pthread_mutex_unlock(&self->lock);
    return status;
}
