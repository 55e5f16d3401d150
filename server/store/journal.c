#include "server/store/journal.h"

#include "server/store/name_index.h"
#include "server/store/schema.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

sim_input journal_canonical(const sim_input *input) {
    sim_input canonical = *input;
    canonical.position = vec2_add(input->position, (vec2){0, 0});
    canonical.size += 0.0f;
    canonical.amount += 0.0;
    if (canonical.payload.version == 0) canonical.payload.size = 0;
    for (size_t i = canonical.payload.size; i < SIM_PAYLOAD_SIZE; i++) canonical.payload.bytes[i] = 0;
    return canonical;
}

void journal_write(database *db, const journal_entry *entry) {
    const sim_input *input = &entry->input;
    assert(entry->number > 0 && input->payload.size <= SIM_PAYLOAD_SIZE);
    database_run(db,
                 "INSERT INTO journal (number, tick, kind, source, actor, placed, x, y, size, amount, subject, name,"
                 " payload_version, payload) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)",
                 sql_int(entry->number), sql_int(entry->tick), sql_text(sim_input_kind_names[input->kind]),
                 sql_text(sim_source_names[input->source]), sql_int(input->actor), sql_int(input->placed),
                 sql_real(input->position.x), sql_real(input->position.y), sql_real(input->size),
                 sql_real(input->amount), sql_int(input->subject), sql_text(input->name),
                 sql_id(input->payload.version),
                 input->payload.version ? sql_blob(input->payload.bytes, input->payload.size) : sql_null());
}

// SQLite stores a NaN as NULL.
static double real_or_nan(sqlite3_stmt *row, int column) { return row_has(row, column) ? row_real(row, column) : NAN; }

// False for an input that this release cannot hold.
static bool read_input(sqlite3_stmt *row, sim_input *input) {
    *input = (sim_input){
        .kind = index_of_name(sim_input_kind_names, SIM_INPUT_KIND_COUNT, row_text(row, 2)),
        .source = index_of_name(sim_source_names, SIM_SOURCE_COUNT, row_text(row, 3)),
        .actor = row_int(row, 4),
        .placed = row_int(row, 5) != 0,
        .position = {(float)real_or_nan(row, 6), (float)real_or_nan(row, 7)},
        .size = (float)real_or_nan(row, 8),
        .amount = real_or_nan(row, 9),
        .subject = row_int(row, 10),
        .payload.version = row_int(row, 12),
    };
    snprintf(input->name, sizeof input->name, "%s", row_text(row, 11));
    const void *payload = sqlite3_column_blob(row, 13);
    size_t size = (size_t)sqlite3_column_bytes(row, 13);
    if (size > SIM_PAYLOAD_SIZE) return false;
    if (payload) memcpy(input->payload.bytes, payload, size);
    input->payload.size = size;
    return input->kind < SIM_INPUT_KIND_COUNT && input->source < SIM_SOURCE_COUNT;
}

#define SELECT_ENTRIES(payload)                                                                                     \
    "SELECT number, tick, kind, source, actor, placed, x, y, size, amount, subject, name, " payload " FROM journal" \
    " WHERE number > ?1 AND number <= ?2 ORDER BY number"

void journal_read_span(database *db, uint64_t after, uint64_t last, buffer *entries) {
    const char *query = schema_format(db) < FORMAT_WITH_VERSIONS ? SELECT_ENTRIES("NULL, NULL")
                                                                 : SELECT_ENTRIES("payload_version, payload");
    for (sqlite3_stmt *rows = database_query(db, query, sql_int(after), sql_int(last)); database_next(db, rows);) {
        journal_entry entry = {.number = row_int(rows, 0), .tick = row_int(rows, 1)};
        // Leaving one out makes a gap, which journal_check_complete reports.
        if (read_input(rows, &entry.input)) buffer_append(entries, &entry, sizeof entry);
    }
}

void journal_read(database *db, uint64_t after, buffer *entries) { journal_read_span(db, after, INT64_MAX, entries); }

bool journal_check_complete(const buffer *entries, uint64_t after, uint64_t last, failure *why) {
    const journal_entry *all = (const journal_entry *)entries->bytes;
    uint64_t wanted = after + 1;
    for (size_t i = 0; i < entries->size / sizeof *all; i++) wanted += all[i].number == wanted;
    return wanted > last || fail(why, FAILURE_UNAVAILABLE, "the journal lacks input %" PRIu64, wanted);
}
