#include "server/store/batch.h"

#include "common/history/names.h"
#include "common/memory.h"
#include "server/store/meal_rows.h"
#include "server/store/news_rows.h"
#include "server/store/programme_rows.h"
#include "server/store/retention.h"
#include "server/store/species_rows.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static change *changes_of(const batch *self, size_t *count) {
    *count = self->changes.size / sizeof(change);
    return (change *)self->changes.bytes;
}

void batch_add_record(batch *self, change_kind kind, const sim_record *record) {
    buffer_append(&self->changes, &(change){.kind = kind, .record = *record}, sizeof(change));
}

void batch_add_values(batch *self, change_kind kind, uint64_t tick, int64_t number, const char *key, const char *text) {
    change added = {.kind = kind, .record.tick = tick, .number = number};
    if (key) added.key = memory_text_copy(key);
    if (text) added.text = memory_text_copy(text);
    buffer_append(&self->changes, &added, sizeof added);
}

void batch_add_creature(batch *self, const creature *row) {
    buffer_append(&self->changes, &(change){.kind = CHANGE_CREATURE, .creature = *row}, sizeof(change));
}

void batch_add_happening(batch *self, uint64_t tick, const char *kind, sim_source source, const char *detail) {
    sim_record record = {.kind = SIM_RECORD_HAPPENING, .tick = tick, .happening = {.source = source}};
    snprintf(record.happening.kind, sizeof record.happening.kind, "%s", kind);
    snprintf(record.happening.detail, sizeof record.happening.detail, "%s", detail ? detail : "");
    batch_add_record(self, CHANGE_RECORD, &record);
}

void batch_add_attendance(batch *self, const attendance_row *counts) {
    buffer_append(&self->changes, &(change){.kind = CHANGE_ATTENDANCE, .attendance = *counts}, sizeof(change));
}

void batch_sign_happening(batch *self, const char *actor) {
    size_t count;
    change *last = changes_of(self, &count);
    last += count - 1;
    assert(last->kind == CHANGE_RECORD && last->record.kind == SIM_RECORD_HAPPENING && !last->text);
    if (actor) last->text = memory_text_copy(actor);
}

void batch_add_progress(batch *self, const sim_world *world) {
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = sim_species_in_slot(world, slot);
        if (species && species->population > 0)
            batch_add_record(self, CHANGE_PROGRESS, &(sim_record){.kind = SIM_RECORD_CENSUS, .species = *species});
    }
}

void batch_take(batch *self, batch *from) {
    assert(from->ticket > self->ticket);
    assert(from->position.tick >= self->position.tick && from->position.inputs >= self->position.inputs);
    buffer_append(&self->changes, from->changes.bytes, from->changes.size);
    buffer_append(&self->inputs, from->inputs.bytes, from->inputs.size);
    self->position = from->position;
    self->fingerprint = from->fingerprint;
    self->ticket = from->ticket;
    from->changes.size = from->inputs.size = 0;
}

static bool is_count(const change *row) {
    return (row->kind == CHANGE_RECORD || row->kind == CHANGE_PROGRESS) &&
           (row->record.kind == SIM_RECORD_CENSUS || row->record.kind == SIM_RECORD_MEALS);
}

bool batch_drop_excess(batch *self) {
    if (self->changes.size + self->inputs.size < MOST_WAITING_BYTES) return false;
    size_t count, kept = 0;
    change *changes = changes_of(self, &count);
    for (size_t i = 0; i < count; i++)
        if (!is_count(&changes[i])) changes[kept++] = changes[i];
    self->changes.size = kept * sizeof(change);
    self->inputs.size = 0;
    return true;
}

void batch_clear(batch *self) {
    size_t count;
    change *changes = changes_of(self, &count);
    for (size_t i = 0; i < count; i++) {
        free(changes[i].key);
        free(changes[i].text);
    }
    self->changes.size = self->inputs.size = 0;
}

void batch_free(batch *self) {
    batch_clear(self);
    buffer_free(&self->changes);
    buffer_free(&self->inputs);
}

static void write_happening(database *db, uint64_t tick, const sim_happening *happening, const char *actor,
                            const char *now) {
    char *detail = text_as_printable(happening->detail);
    database_run(db,
                 "INSERT INTO events (tick, at, kind, source, detail, x, y, species_id, actor)"
                 " VALUES (?1, ?2, ?3, ?4, ?5, round(?6, 1), round(?7, 1), ?8, ?9)",
                 sql_int(tick), sql_text(now), sql_text(happening->kind), sql_text(sim_source_names[happening->source]),
                 sql_text(detail), happening->placed ? sql_real(happening->position.x) : sql_null(),
                 happening->placed ? sql_real(happening->position.y) : sql_null(), sql_id(happening->species),
                 sql_text(actor));
    free(detail);
}

static void write_record(database *db, const sim_record *record, const char *actor, const char *now) {
    switch (record->kind) {
    case SIM_RECORD_SPECIES_BORN: species_row_insert(db, &record->species, now); break;
    case SIM_RECORD_SPECIES_RETURNED:
    case SIM_RECORD_SPECIES_EXTINCT: species_row_update(db, &record->species, now); break;
    case SIM_RECORD_HAPPENING: write_happening(db, record->tick, &record->happening, actor, now); break;
    case SIM_RECORD_MEALS: meal_rows_add(db, record->tick, &record->meals); break;
    case SIM_RECORD_CENSUS:
        species_row_update(db, &record->species, now);
        species_row_add_sample(db, record->tick, &record->species);
        database_run(db, "INSERT OR REPLACE INTO census VALUES (?1, ?2, ?3)", sql_int(record->tick),
                     sql_int(record->species.id), sql_int(record->species.population));
        break;
    }
    news_rows_add(db, record, now);
}

void setting_row_write(database *db, const char *key, const char *value) {
    database_run(db, value ? "INSERT OR REPLACE INTO settings VALUES (?1, ?2)" : "DELETE FROM settings WHERE key = ?1",
                 sql_text(key), sql_text(value));
}

static void write_change(database *db, const change *row, const char *now) {
    sql_value tick = sql_int(row->record.tick), number = sql_int(row->number);
    switch (row->kind) {
    case CHANGE_RECORD: write_record(db, &row->record, row->text, now); break;
    case CHANGE_PROGRESS: species_row_update(db, &row->record.species, now); break;
    case CHANGE_CREATURE: creature_row_write(db, &row->creature); break;
    case CHANGE_ATTENDANCE: attendance_row_add(db, &row->attendance); break;
    case CHANGE_ENTRY_ADDED: programme_row_add(db, row->number, row->record.tick, row->key, row->text); break;
    case CHANGE_ENTRY_REMOVED: programme_row_remove(db, row->number, row->record.tick); break;
    case CHANGE_ENTRY_FIRED: programme_row_note_firing(db, row->number, (int64_t)row->record.tick); break;
    case CHANGE_NAME:
        database_run(db,
                     "INSERT INTO replaced_values (tick, species_id, value) SELECT ?1, id, name FROM species"
                     " WHERE id = ?2",
                     tick, number);
        species_row_rename(db, row->number, row->text);
        break;
    case CHANGE_CREATION:
        database_run(db,
                     "INSERT INTO world (id, seed, fish, first_tick, tick, created_at, saved_at)"
                     " VALUES (1, ?1, ?2, ?3, ?3, ?4, ?4)",
                     sql_text(row->text), number, tick, sql_text(now));
        break;
    case CHANGE_LOSSY:
        database_run(db, "DELETE FROM journal");
        species_rows_close_all(db, row->record.tick, now);
        break;
    case CHANGE_SETTING:
        database_run(db,
                     "INSERT INTO replaced_values (tick, setting, value)"
                     " VALUES (?1, ?2, (SELECT value FROM settings WHERE key = ?2))",
                     tick, sql_text(row->key));
        setting_row_write(db, row->key, row->text);
        break;
    case CHANGE_RESULT:
        database_run(db, "INSERT OR REPLACE INTO command_results VALUES (?1, ?2, ?3)", sql_text(row->key), number,
                     sql_text(row->text));
        break;
    }
}

void batch_write(const batch *self, database *db, const char *now) {
    size_t count;
    const change *changes = changes_of(self, &count);
    for (size_t i = 0; i < count; i++) write_change(db, &changes[i], now);
    const journal_entry *inputs = (const journal_entry *)self->inputs.bytes;
    for (size_t i = 0; i < self->inputs.size / sizeof *inputs; i++) journal_write(db, &inputs[i]);
    retention_apply(db, database_run(db, "SELECT tick FROM world"), self->position.tick);
    position_write(db, self->position, self->fingerprint, now);
}
