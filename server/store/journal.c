#include "server/store/journal.h"

#include <stdio.h>
#include <string.h>

world_position position_of(const sim_world *world) {
    sim_summary summary = sim_summarise(world);
    return (world_position){summary.tick, summary.inputs, summary.population, summary.species_total};
}

bool position_read(database *db, world_position *saved) {
    sqlite3_stmt *row = database_row(db, "SELECT tick, inputs, population, species_total FROM world");
    *saved = (world_position){row_int(row, 0), row_int(row, 1), row_int(row, 2), row_int(row, 3)};
    return row != NULL;
}

bool position_equals(world_position a, world_position b) {
    return a.tick == b.tick && a.inputs == b.inputs && a.population == b.population &&
           a.species_total == b.species_total;
}

size_t index_of_name(const char *const *names, size_t count, const char *name) {
    size_t index = 0;
    while (index < count && strcmp(names[index], name) != 0) index++;
    return index;
}

sim_input journal_canonical(const sim_input *input) {
    sim_input canonical = *input;
    canonical.position = vec2_add(input->position, (vec2){0, 0});
    canonical.size += 0.0f;
    canonical.amount += 0.0;
    return canonical;
}

void journal_write(database *db, const journal_entry *entry) {
    const sim_input *input = &entry->input;
    database_run(db, "INSERT INTO journal VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)",
                 sql_int(entry->number), sql_int(entry->tick), sql_text(sim_input_kind_names[input->kind]),
                 sql_text(sim_source_names[input->source]), sql_int(input->actor), sql_int(input->placed),
                 sql_real(input->position.x), sql_real(input->position.y), sql_real(input->size),
                 sql_real(input->amount), sql_int(input->subject), sql_text(input->name));
}

// SQLite stores a NaN as NULL.
static double real_or_nan(sqlite3_stmt *row, int column) { return row_has(row, column) ? row_real(row, column) : NAN; }

void journal_read(database *db, uint64_t after, buffer *entries) {
    sqlite3_stmt *rows = database_query(db,
                                        "SELECT number, tick, kind, source, actor, placed, x, y, size, amount, subject,"
                                        " name FROM journal WHERE number > ?1 ORDER BY number",
                                        sql_int(after));
    while (database_next(db, rows)) {
        journal_entry entry = {.number = row_int(rows, 0), .tick = row_int(rows, 1)};
        entry.input = (sim_input){
            .kind = index_of_name(sim_input_kind_names, SIM_INPUT_KIND_COUNT, row_text(rows, 2)),
            .source = index_of_name(sim_source_names, SIM_SOURCE_COUNT, row_text(rows, 3)),
            .actor = row_int(rows, 4),
            .placed = row_int(rows, 5) != 0,
            .position = {(float)real_or_nan(rows, 6), (float)real_or_nan(rows, 7)},
            .size = (float)real_or_nan(rows, 8),
            .amount = real_or_nan(rows, 9),
            .subject = row_int(rows, 10),
        };
        snprintf(entry.input.name, sizeof entry.input.name, "%s", row_text(rows, 11));
        // Leaving out what this release does not know makes a gap, which replay reports.
        if (entry.input.kind < SIM_INPUT_KIND_COUNT && entry.input.source < SIM_SOURCE_COUNT)
            buffer_append(entries, &entry, sizeof entry);
    }
}

bool journal_replay(const buffer *entries, sim_world *world, uint64_t tick, uint64_t inputs, failure *why) {
    const journal_entry *all = (const journal_entry *)entries->bytes;
    world_position now = position_of(world);
    for (size_t i = 0; i < entries->size / sizeof *all && now.inputs < inputs; i++) {
        const journal_entry *entry = &all[i];
        if (entry->number <= now.inputs) continue;
        if (entry->number != now.inputs + 1 || entry->tick < now.tick || entry->tick > tick) break;
        for (; now.tick < entry->tick; now.tick++) sim_step(world);
        if (!sim_apply(world, &entry->input, NULL, why))
            return fail(why, FAILURE_UNAVAILABLE, "input %llu of the journal is refused on replay: %s",
                        (unsigned long long)entry->number, why->message);
        now.inputs++;
    }
    if (now.inputs != inputs)
        return fail(why, FAILURE_UNAVAILABLE, "the journal lacks input %llu", (unsigned long long)now.inputs + 1);
    for (; now.tick < tick; now.tick++) sim_step(world);
    return true;
}
