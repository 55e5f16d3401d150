#include "server/store/creature_rows.h"

#include "server/store/json_list.h"
#include "server/store/name_index.h"

#include <stdio.h>

enum { FURTHER_GENES = SIM_GENE_COUNT - SIM_DRAWN_GENES, GENE_DIGITS = 5 };

static const char *const naming_names[NAMING_COUNT] = {"generated", "waiting", "approved", "rejected"};

void creature_row_write(database *db, const creature *row) {
    const sim_design *design = &row->design;
    json_list genome = json_list_of_floats(design->genome, SIM_DRAWN_GENES, GENE_DIGITS);
    json_list further = json_list_of_floats(design->genome + SIM_DRAWN_GENES, FURTHER_GENES, GENE_DIGITS);
    database_run(db,
                 "INSERT OR REPLACE INTO creatures"
                 " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, nullif(?13, ''), ?14, ?15, ?16, ?17)",
                 sql_int(row->id), sql_int(row->asked_tick), sql_text(sim_source_names[row->source]),
                 sql_int(row->round), sql_int(design->model), sql_text(genome.text), sql_text(further.text),
                 sql_text(sim_formation_names[design->formation]), sql_text(sim_defence_names[design->defence]),
                 sql_real(row->share.x), sql_real(row->share.y), sql_text(row->generated_name),
                 sql_text(row->typed_name), sql_text(naming_names[row->naming]),
                 row->naming >= NAMING_APPROVED ? sql_int(row->reviewed_tick) : sql_null(), sql_id(row->species),
                 row->species ? sql_int(row->released_tick) : sql_null());
}

static creature read_row(sqlite3_stmt *row) {
    creature found = {.id = row_int(row, 0),
                      .asked_tick = row_int(row, 1),
                      .source = row_choice(row, 2, sim_source_names, SIM_SOURCE_COUNT),
                      .round = row_int(row, 3),
                      .design = {.model = row_int(row, 4),
                                 .formation = row_choice(row, 7, sim_formation_names, SIM_FORMATION_COUNT),
                                 .defence = row_choice(row, 8, sim_defence_names, SIM_DEFENCE_COUNT)},
                      .share = {(float)row_real(row, 9), (float)row_real(row, 10)},
                      .naming = row_choice(row, 13, naming_names, NAMING_COUNT),
                      .reviewed_tick = row_int(row, 14),
                      .species = row_int(row, 15),
                      .released_tick = row_int(row, 16)};
    json_list_read(row_text(row, 5), found.design.genome, SIM_DRAWN_GENES);
    json_list_read(row_text(row, 6), found.design.genome + SIM_DRAWN_GENES, FURTHER_GENES);
    snprintf(found.generated_name, sizeof found.generated_name, "%s", row_text(row, 11));
    snprintf(found.typed_name, sizeof found.typed_name, "%s", row_text(row, 12));
    return found;
}

void creature_rows_read(database *db, creature_choice choice, uint32_t number, buffer *found) {
    static const char *const queries[] = {
        [CREATURES_WITH_ID] = "SELECT * FROM creatures WHERE id = ?1",
        [CREATURES_QUEUED] = "SELECT * FROM creatures WHERE species_id IS NULL ORDER BY round, id LIMIT ?1",
        [CREATURES_WITH_NAMES] =
            "SELECT * FROM (SELECT * FROM creatures WHERE naming = 'waiting' ORDER BY id DESC LIMIT ?1) ORDER BY id",
        [CREATURES_LAST_ASKED] = "SELECT * FROM creatures ORDER BY id DESC LIMIT ?1",
    };
    for (sqlite3_stmt *rows = database_query(db, queries[choice], sql_int(number)); database_next(db, rows);) {
        creature row = read_row(rows);
        buffer_append(found, &row, sizeof row);
    }
}

void creature_rows_cut(database *db, int64_t tick) {
    database_run(db, "DELETE FROM creatures WHERE asked_tick > ?1", sql_int(tick));
    database_run(db, "UPDATE creatures SET species_id = NULL, released_tick = NULL WHERE released_tick > ?1",
                 sql_int(tick));
    database_run(db,
                 "UPDATE creatures SET naming = 'waiting', reviewed_tick = NULL"
                 " WHERE naming = 'approved' AND reviewed_tick > ?1",
                 sql_int(tick));
}
