#include "server/store/position.h"

#include "server/store/schema.h"

world_position position_of(const sim_world *world) {
    sim_summary summary = sim_summarise(world);
    return (world_position){summary.tick, summary.inputs, summary.population, summary.species_total};
}

bool position_equals(world_position a, world_position b) {
    return a.tick == b.tick && a.inputs == b.inputs && a.population == b.population &&
           a.species_total == b.species_total;
}

bool position_read(database *db, world_position *saved) {
    sqlite3_stmt *row = database_row(db, "SELECT tick, inputs, population, species_total FROM world");
    *saved = (world_position){row_int(row, 0), row_int(row, 1), row_int(row, 2), row_int(row, 3)};
    return row != NULL;
}

uint64_t position_read_fingerprint(database *db) {
    return schema_format(db) < FORMAT_WITH_VERSIONS ? NO_FINGERPRINT
                                                    : database_run(db, "SELECT fingerprint FROM world");
}

void position_write(database *db, world_position reached, uint64_t fingerprint, const char *now) {
    database_run(db,
                 "UPDATE world SET tick = ?1, inputs = ?2, population = ?3, species_total = ?4, fingerprint = ?5,"
                 " saved_at = ?6",
                 sql_int(reached.tick), sql_int(reached.inputs), sql_int(reached.population),
                 sql_int(reached.species_total), sql_int(fingerprint), sql_text(now));
}
