#include "server/store/store.h"

#include "common/clock.h"
#include "common/history/names.h"
#include "common/memory.h"
#include "server/store/archive/archive.h"
#include "server/store/keyed_texts.h"
#include "server/store/recovery.h"
#include "server/store/species_rows.h"
#include "server/store/unsaved_creatures.h"
#include "server/store/writer.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    COMMIT_SECONDS = 1,
    MOST_COMMITS_A_SECOND = 10, // not counting those for commands
    CHECKPOINT_SECONDS = 60,
    CHECKPOINT_RETRY_SECONDS = 5,
    LONGEST_REPLAY_SECONDS = 20,
    MOST_RESULTS = 20000,
};

struct store {
    locked_folder folder; // the writer's, once it has started
    database reading;
    writer *writer;
    store_recovery recovery;
    bool archives, may_wait;
    uint64_t tick; // the world's
    const char *actor;

    batch staged; // its ticket and position are those of the last commit
    double committed_at;
    buffer settings, results;
    unsaved_creatures creatures;

    sim_snapshot *snapshot;
    world_position checkpointed;
    double checkpoint_seconds, checkpointed_at, checkpoint_pause;
    double replay_seconds; // what the ticks since the last checkpoint took, and so would take again
};

static void destroy(store *self) {
    if (self->writer) writer_stop(self->writer);
    if (self->snapshot) sim_snapshot_destroy(self->snapshot);
    // The writing connection closes last, which folds the log into shoal.db.
    database_close(&self->reading);
    locked_folder_close(&self->folder);
    batch_free(&self->staged);
    keyed_texts_free(&self->settings);
    keyed_texts_free(&self->results);
    buffer_free(&self->creatures.entries);
    free(self);
}

static bool read_keyed_texts(store *self, failure *why) {
    database *db = &self->folder.db;
    database_begin(db, DATABASE_READ);
    for (sqlite3_stmt *rows = database_query(db, "SELECT key, value FROM settings"); database_next(db, rows);)
        keyed_texts_put(&self->settings, row_text(rows, 0), row_text(rows, 1), 0, 0);
    sqlite3_stmt *rows = database_query(db, "SELECT key, result, unix_time FROM command_results ORDER BY rowid");
    while (database_next(db, rows))
        keyed_texts_put(&self->results, row_text(rows, 0), row_text(rows, 1), row_int(rows, 2), 0);
    return database_end(db, why);
}

static bool start(store *self, const store_def *def, store_opening *opening, failure *why) {
    recovery recovered;
    if (!locked_folder_open(&self->folder, def->folder, why) || !read_keyed_texts(self, why) ||
        !recovery_run(&self->folder.db, def, &self->staged, opening, &recovered, why) ||
        !locked_folder_begin_writing(&self->folder, why) ||
        !database_open(&self->reading, self->folder.db.file, DATABASE_READ, why))
        return false;
    self->recovery = opening->recovery;
    self->staged.position = self->checkpointed = position_of(opening->world);
    self->tick = self->checkpointed.tick;
    self->archives = def->archive_bytes > 0;
    self->may_wait = def->may_wait;
    self->committed_at = self->checkpointed_at = clock_seconds();
    const writer_def writing = {.folder = &self->folder,
                                .usable = {recovered.usable[0], recovered.usable[1]},
                                .next_checkpoint_id = recovered.next_checkpoint_id,
                                .saved_tick = self->checkpointed.tick,
                                .archive_bytes = def->archive_bytes,
                                .wake = def->wake,
                                .context = def->context};
    self->writer = writer_start(&writing, why);
    if (!self->writer) return false;
    if (recovered.wants_checkpoint)
        store_checkpoint(self, opening->world);
    else // touches the snapshot's memory now, which would otherwise hold up the first checkpoint's tick
        self->snapshot = sim_snapshot_take(opening->world, NULL);
    // A world that is only resumed goes on even if the disk is full.
    return !opening->created || store_wait(self, self->staged.ticket, why);
}

store *store_open(const store_def *def, store_opening *opening, failure *why) {
    store *self = memory_zeroed(1, sizeof *self);
    self->checkpoint_seconds = def->checkpoint_seconds > 0 ? def->checkpoint_seconds : CHECKPOINT_SECONDS;
    *opening = (store_opening){0};
    if (start(self, def, opening, why)) return self;
    destroy(self);
    if (opening->world) sim_destroy(opening->world);
    opening->world = NULL;
    return NULL;
}

static store_ticket hand_over(store *self, const sim_world *world, const sim_snapshot *snapshot) {
    // An input that reached the world by another way than store_apply would be missing from every replay.
    assert(position_of(world).inputs ==
           self->staged.position.inputs + self->staged.inputs.size / sizeof(journal_entry));
    self->staged.position = position_of(world);
    self->staged.fingerprint = sim_fingerprint(world);
    self->staged.ticket++;
    writer_hand_over(self->writer, &self->staged, snapshot);
    return self->staged.ticket;
}

store_ticket store_commit(store *self, const sim_world *world) {
    self->committed_at = clock_seconds();
    bool unchanged = self->staged.changes.size == 0 && position_equals(self->staged.position, position_of(world));
    return unchanged ? self->staged.ticket : hand_over(self, world, NULL);
}

void store_checkpoint(store *self, const sim_world *world) {
    if (writer_status_of(self->writer).checkpointing) {
        store_commit(self, world);
        return;
    }
    self->committed_at = self->checkpointed_at = clock_seconds();
    self->checkpointed = position_of(world);
    self->replay_seconds = 0;
    self->snapshot = sim_snapshot_take(world, self->snapshot);
    batch_add_progress(&self->staged, world);
    hand_over(self, world, self->snapshot);
    self->checkpoint_pause = clock_seconds() - self->checkpointed_at;
}

bool store_close(store *self, const sim_world *world, failure *why) {
    // Even with nothing new to save, a commit has the writer check that its files are still there.
    writer_status status = writer_await(self->writer, hand_over(self, world, NULL), true);
    if (!status.health.saving || status.wants_checkpoint || !position_equals(self->checkpointed, position_of(world))) {
        store_checkpoint(self, world);
        status = writer_await(self->writer, self->staged.ticket, true);
    }
    assert(!status.health.saving || status.durable_ticket == self->staged.ticket);
    if (!status.health.saving) fail(why, status.health.why.code, "the last save failed: %s", status.health.why.message);
    destroy(self);
    return status.health.saving;
}

static bool checkpoint_is_due(store *self, const sim_world *world, double age) {
    bool for_archive = self->archives && archive_wants_moment(self->checkpointed.tick, self->tick);
    writer_status status =
        for_archive && self->may_wait ? writer_await(self->writer, 0, true) : writer_status_of(self->writer);
    if (status.checkpointing) return false;
    if (status.checkpoint_failed) return age >= fmin(CHECKPOINT_RETRY_SECONDS, self->checkpoint_seconds);
    if (status.wants_checkpoint || for_archive) return true;
    return (age >= self->checkpoint_seconds || self->replay_seconds >= LONGEST_REPLAY_SECONDS) &&
           !position_equals(self->checkpointed, position_of(world));
}

// A second of the wall clock or of the world's, whichever is sooner, within what a disk can flush.
static bool commit_is_due(const store *self, const sim_world *world, double age) {
    return age >= COMMIT_SECONDS ||
           (age >= 1.0 / MOST_COMMITS_A_SECOND &&
            position_of(world).tick - self->staged.position.tick >= COMMIT_SECONDS * SIM_TICKS_PER_SECOND);
}

void store_idle(store *self, const sim_world *world) {
    double now = clock_seconds();
    if (checkpoint_is_due(self, world, now - self->checkpointed_at))
        store_checkpoint(self, world);
    else if (commit_is_due(self, world, now - self->committed_at))
        store_commit(self, world);
}

// Returns whether a species was born, died out or returned.
static bool stage_records(store *self, const sim_world *world) {
    size_t count;
    const sim_record *records = sim_records(world, &count);
    bool lineage_changed = false;
    for (size_t i = 0; i < count; i++) {
        batch_add_record(&self->staged, CHANGE_RECORD, &records[i]);
        if (records[i].kind == SIM_RECORD_HAPPENING) batch_sign_happening(&self->staged, self->actor);
        lineage_changed |= records[i].kind == SIM_RECORD_SPECIES_BORN ||
                           records[i].kind == SIM_RECORD_SPECIES_EXTINCT ||
                           records[i].kind == SIM_RECORD_SPECIES_RETURNED;
    }
    return lineage_changed;
}

void store_record_tick(store *self, const sim_world *world) {
    self->tick = position_of(world).tick;
    const uint64_t *phases = sim_phase_times(world);
    for (size_t i = 0; i < SIM_PHASE_COUNT; i++) self->replay_seconds += (double)phases[i] * 1e-9;
    // Viewers hear of a new species at once, and will ask the history about it.
    if (stage_records(self, world)) store_commit(self, world);
    store_idle(self, world);
}

bool store_accepts(store *self, failure *why) {
    store_health health = store_health_of(self);
    return health.saving ||
           fail(why, health.why.code, "commands are refused while saving fails: %s", health.why.message);
}

void store_name_actor(store *self, const char *actor) { self->actor = actor; }

bool store_apply(store *self, sim_world *world, const sim_input *input, sim_outcome *outcome, failure *why) {
    journal_entry entry = {.input = journal_canonical(input)};
    if (!sim_apply(world, &entry.input, outcome, why)) return false;
    world_position position = position_of(world);
    entry.number = position.inputs;
    entry.tick = position.tick;
    buffer_append(&self->staged.inputs, &entry, sizeof entry);
    stage_records(self, world);
    return true;
}

bool store_find_species(store *self, const char *id_or_name, sim_species *found, failure *why) {
    database_follow_file(&self->reading);
    database_begin(&self->reading, DATABASE_READ);
    int64_t id = species_resolve(&self->reading, id_or_name, why);
    if (id) species_row_read(&self->reading, id, found);
    return database_end(&self->reading, why) && id;
}

// The world knows of the births and renamings that are still on their way to the database.
static int64_t owner_in_world(const sim_world *world, const char *name) {
    char *wanted = name_key(name);
    int64_t owner = 0;
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS && !owner; slot++) {
        const sim_species *species = sim_species_in_slot(world, slot);
        if (!species || !species->id) continue;
        char *key = name_key(species->name);
        if (strcmp(key, wanted) == 0) owner = species->id;
        free(key);
    }
    free(wanted);
    return owner;
}

static int64_t owner_of(store *self, const sim_world *world, const char *name) {
    int64_t owner = name_owner(&self->reading, name);
    return owner ? owner : owner_in_world(world, name);
}

void store_unused_name(store *self, const sim_world *world, const char *wanted, uint32_t species,
                       char name[SIM_NAME_SIZE]) {
    database_follow_file(&self->reading);
    int64_t owner = owner_of(self, world, wanted);
    snprintf(name, SIM_NAME_SIZE, owner && owner != species ? "%s (%u)" : "%s", wanted, species);
}

bool store_give_name(store *self, sim_world *world, uint32_t species, const char *name, sim_source source,
                     failure *why) {
    sim_input input = {.kind = SIM_INPUT_RENAME, .source = source, .subject = species};
    snprintf(input.name, sizeof input.name, "%s", name);
    if (!store_apply(self, world, &input, NULL, why)) return false;
    batch_add_values(&self->staged, CHANGE_NAME, self->tick, species, NULL, name);
    return true;
}

bool store_rename(store *self, sim_world *world, const char *species, const char *name, sim_source source,
                  sim_outcome *outcome, failure *why) {
    sim_species found;
    if (!name_check(name, SIM_NAME_SIZE - 1, why) || !store_find_species(self, species, &found, why)) return false;
    int64_t owner = owner_of(self, world, name);
    if (owner && owner != found.id)
        return fail(why, FAILURE_BAD_REQUEST, "species %lld is already called '%s': choose another name",
                    (long long)owner, name);
    if (!store_give_name(self, world, found.id, name, source, why)) return false;
    if (outcome) *outcome = (sim_outcome){.id = found.id};
    return true;
}

void store_record_event(store *self, const sim_world *world, const char *kind, sim_source source, const char *detail) {
    batch_add_happening(&self->staged, position_of(world).tick, kind, source, detail);
    batch_sign_happening(&self->staged, self->actor);
}

void store_keep_creature(store *self, const creature *row) {
    batch_add_creature(&self->staged, row);
    unsaved_creatures_forget(&self->creatures, writer_status_of(self->writer).durable_ticket);
    unsaved_creatures_note(&self->creatures, row, self->staged.ticket + 1);
}

bool store_find_creatures(store *self, creature_choice choice, uint32_t number, buffer *found, failure *why) {
    database_follow_file(&self->reading);
    database_begin(&self->reading, DATABASE_READ);
    creature_rows_read(&self->reading, choice, number, found);
    if (choice == CREATURES_WITH_ID && found->size == 0 && unsaved_creatures_find(&self->creatures, number))
        buffer_append(found, &(creature){.id = number}, sizeof(creature));
    for (size_t i = 0; i < found->size / sizeof(creature); i++) {
        creature *row = (creature *)found->bytes + i;
        const creature *newer = unsaved_creatures_find(&self->creatures, row->id);
        if (newer) *row = *newer;
    }
    return database_end(&self->reading, why);
}

bool store_read_programme(store *self, buffer *found, uint32_t *last_id, failure *why) {
    database_begin(&self->reading, DATABASE_READ);
    *last_id = programme_rows_read(&self->reading, found);
    return database_end(&self->reading, why);
}

void store_add_entry(store *self, const programme_row *entry) {
    batch_add_values(&self->staged, CHANGE_ENTRY_ADDED, self->tick, entry->id, entry->times, entry->command);
}

void store_remove_entry(store *self, uint32_t id) {
    batch_add_values(&self->staged, CHANGE_ENTRY_REMOVED, self->tick, id, NULL, NULL);
}

void store_note_firing(store *self, uint32_t id, int64_t local_time) {
    batch_add_values(&self->staged, CHANGE_ENTRY_FIRED, (uint64_t)local_time, id, NULL, NULL);
}

void store_add_attendance(store *self, const attendance_row *counts) { batch_add_attendance(&self->staged, counts); }

void store_keep_clip(store *self, store_clip *clip) { writer_hand_clip(self->writer, clip); }

void store_keep_setting(store *self, const char *key, const char *value) {
    batch_add_values(&self->staged, CHANGE_SETTING, self->tick, 0, key, value);
    keyed_texts_put(&self->settings, key, value, 0, 0);
}

const char *store_kept_setting(const store *self, const char *key) {
    const keyed_text *kept = keyed_texts_find(&self->settings, key);
    return kept ? kept->text : NULL;
}

void store_keep_result(store *self, const char *key, const char *result) {
    int64_t now = time(NULL);
    batch_add_values(&self->staged, CHANGE_RESULT, 0, now, key, result);
    keyed_texts_put(&self->results, key, result, now, self->staged.ticket + 1);
    keyed_texts_expire(&self->results, now - RESULT_LIFETIME_SECONDS, MOST_RESULTS);
}

const char *store_find_result(const store *self, const char *key, store_ticket *ticket) {
    const keyed_text *kept = keyed_texts_find(&self->results, key);
    if (!kept || kept->unix_time < time(NULL) - RESULT_LIFETIME_SECONDS) return NULL;
    *ticket = kept->ticket;
    return kept->text;
}

static store_state state_of(const writer_status *status, store_ticket ticket, failure *why) {
    if (ticket <= status->durable_ticket) return STORE_DURABLE;
    if (ticket > status->failed_ticket) return STORE_PENDING;
    if (why) *why = status->health.why;
    return STORE_FAILED;
}

store_state store_ticket_state(store *self, store_ticket ticket, failure *why) {
    writer_status status = writer_status_of(self->writer);
    return state_of(&status, ticket, why);
}

bool store_wait(store *self, store_ticket ticket, failure *why) {
    assert(ticket <= self->staged.ticket); // or it would wait for ever
    writer_status status = writer_await(self->writer, ticket, false);
    return state_of(&status, ticket, why) == STORE_DURABLE;
}

store_health store_health_of(store *self) {
    store_health health = writer_status_of(self->writer).health;
    health.checkpoint_pause_seconds = self->checkpoint_pause;
    health.recovery = self->recovery;
    return health;
}
