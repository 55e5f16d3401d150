#include "server/store/fork/history_cut.h"

#include "common/history/moment.h"
#include "common/history/tick_times.h"
#include "common/memory.h"
#include "server/store/batch.h"
#include "server/store/programme_rows.h"
#include "server/store/retention.h"
#include "server/store/species_rows.h"

#include <stdlib.h>

enum { MINUTE = 60 * SIM_TICKS_PER_SECOND, HOUR = 60 * MINUTE };

#define LIVING_THEN "born_tick <= ?1 AND (extinct_tick IS NULL OR extinct_tick > ?1)"
// The minute or hour that the tick falls in goes whole.
#define LATER_MEALS "tick > ?1 - 60 * 3600 AND tick + minutes * 3600 > ?1"

static void cut_meals(database *db, sql_value tick, int64_t last_tick) {
    if (retention_has_all_meals_after(tick.integer, last_tick)) {
        database_run(db,
                     "UPDATE meal_totals SET count = count - later FROM (SELECT species_id AS eater, eaten AS what,"
                     " sum(count) AS later FROM meals WHERE " LATER_MEALS " GROUP BY 1, 2)"
                     " WHERE species_id = eater AND eaten = what",
                     tick);
        database_run(db, "DELETE FROM meals WHERE " LATER_MEALS, tick);
    } else {
        database_run(db, "DELETE FROM meals WHERE " LATER_MEALS, tick);
        database_run(db, "DELETE FROM meal_totals WHERE species_id IN (SELECT id FROM species WHERE " LIVING_THEN ")",
                     tick);
        database_run(db,
                     "INSERT INTO meal_totals SELECT species_id, eaten, sum(count) FROM meals"
                     " WHERE species_id IN (SELECT id FROM species WHERE " LIVING_THEN ") GROUP BY 1, 2",
                     tick);
    }
    database_run(db,
                 "DELETE FROM meal_totals WHERE count <= 0"
                 " OR max(species_id, eaten) > (SELECT max(id) FROM species WHERE born_tick <= ?1)",
                 tick);
}

static void cut_events(database *db, sql_value tick) {
    database_run(db, "DELETE FROM events WHERE tick > ?1", tick);
    database_run(db,
                 "UPDATE events SET count = 1, detail = 'once or more in this hour'"
                 " WHERE count > 1 AND tick >= ?1 / ?2 * ?2",
                 tick, sql_int(HOUR));
    database_run(db, "UPDATE sqlite_sequence SET seq = (SELECT ifnull(max(id), 0) FROM events) WHERE name = 'events'");
}

static void undo_replacements(database *db, sql_value tick) {
    sqlite3_stmt *rows = database_query(
        db, "SELECT species_id, setting, value FROM replaced_values WHERE tick > ?1 ORDER BY id DESC", tick);
    while (database_next(db, rows)) {
        if (row_has(rows, 0))
            species_row_rename(db, row_int(rows, 0), row_text(rows, 2));
        else
            setting_row_write(db, row_text(rows, 1), row_has(rows, 2) ? row_text(rows, 2) : NULL);
    }
    database_run(db, "DELETE FROM replaced_values WHERE tick > ?1", tick);
}

// For what the caller then finds to have been alive, or to have died otherwise, this is undone.
static void close_living(database *db, sql_value tick, const char *at) {
    database_run(db,
                 "UPDATE species SET population = 0, extinct_tick = ?1, extinct_at = ?2, extinction_cause = ?3,"
                 " extinction_species_id = NULL, extinction_food = NULL WHERE " LIVING_THEN,
                 tick, sql_text(at), sql_text(LOST_IN_RECOVERY));
}

// A founder that was extinct then may have come back since, so the world's extinct species are written too.
static void describe_from_world(database *db, const sim_world *world) {
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = sim_species_in_slot(world, slot);
        sql_value id = sql_int(species->id);
        bool is_recorded =
            database_run(db, "SELECT 1 FROM species WHERE id = ?1 AND extinct_tick = ?2 AND extinction_cause <> ?3", id,
                         sql_int(species->extinct_tick), sql_text(LOST_IN_RECOVERY));
        if (!species->id || (!species->population && is_recorded)) continue;
        database_run(db, "UPDATE species SET peak_population = 0, generations = 0 WHERE id = ?1", id);
        species_row_update(db, species, utc_text_of(time_at_tick(db, (int64_t)species->extinct_tick)).text);
    }
}

static void describe_from_census(database *db, sql_value tick) {
    database_run(db,
                 "WITH counts AS (SELECT species_id, population FROM census WHERE tick = (SELECT max(tick) FROM census)"
                 " UNION ALL SELECT id, 2 FROM species WHERE born_tick > (SELECT ifnull(max(tick), -1) FROM census))"
                 " UPDATE species SET population = counts.population, peak_population = counts.population,"
                 " generations = 0, extinct_tick = NULL, extinct_at = NULL, extinction_cause = NULL FROM counts"
                 " WHERE id = species_id AND extinct_tick = ?1 AND extinction_cause = ?2",
                 tick, sql_text(LOST_IN_RECOVERY));
    database_run(db, "UPDATE species SET peak_population = max(population, peak) FROM (SELECT species_id,"
                     " max(population) AS peak FROM census GROUP BY 1) WHERE id = species_id AND population > 0");
    database_run(db, "UPDATE species_details SET births = 0, deaths = '[]'"
                     " WHERE species_id IN (SELECT id FROM species WHERE population > 0)");
}

void history_cut(database *db, int64_t tick, const sim_world *world) {
    static const char *const deletions[] = {
        "DELETE FROM census WHERE tick > ?1",
        "DELETE FROM species_samples WHERE tick > ?1",
        "DELETE FROM news WHERE tick > ?1",
        "DELETE FROM clips WHERE max(tick, last_tick) > ?1",
        "DELETE FROM species_details WHERE species_id IN (SELECT id FROM species WHERE born_tick > ?1)",
        "DELETE FROM species WHERE born_tick > ?1",
    };
    int64_t last_tick = database_run(db, "SELECT tick FROM world");
    utc_text at = utc_text_of(time_at_tick(db, tick));
    sql_value then = sql_int(tick);
    if (tick < last_tick) {
        cut_meals(db, then, last_tick);
        cut_events(db, then);
        database_run(db, "DELETE FROM attendance WHERE at > ?1", sql_text(at.text));
    }
    programme_rows_cut(db, tick);
    creature_rows_cut(db, tick);
    for (size_t i = 0; i < COUNT_OF(deletions); i++) database_run(db, deletions[i], then);
    undo_replacements(db, then);
    if (world || tick < last_tick) close_living(db, then, at.text);
    if (world)
        describe_from_world(db, world);
    else if (tick < last_tick)
        describe_from_census(db, then);
}
