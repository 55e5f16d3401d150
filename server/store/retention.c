#include "server/store/retention.h"

#include "common/memory.h"
#include "server/sim/api/base.h"

enum { MINUTE = 60 * SIM_TICKS_PER_SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

enum { MONTH = 30 * DAY, SPARSEST_SPACING = 6 * HOUR };

#define OFF_THE_BEAT "tick > ?1 AND tick <= ?2 AND tick % ?3 <> 0"
#define THIN_CENSUS "DELETE FROM census WHERE " OFF_THE_BEAT
#define THIN_MEALS "DELETE FROM meals WHERE " OFF_THE_BEAT
// A species' last sample is its picture for ever.
#define THIN_SAMPLES                                  \
    "DELETE FROM species_samples WHERE " OFF_THE_BEAT \
    " AND tick < (SELECT max(tick) FROM species_samples own WHERE own.species_id = species_samples.species_id)"

static const struct {
    const char *statement;
    int64_t age, spacing;
} thinnings[] = {
    {THIN_CENSUS, DAY, MINUTE},       {THIN_CENSUS, MONTH, 10 * MINUTE},       {THIN_SAMPLES, HOUR, MINUTE},
    {THIN_SAMPLES, DAY, 10 * MINUTE}, {THIN_SAMPLES, MONTH, SPARSEST_SPACING}, {THIN_MEALS, MONTH, SPARSEST_SPACING},
};

enum { FOLDING_AGE = DAY };

#define FOLDABLE "tick >= ?1 AND tick < ?2 AND source IN ('visitor', 'balance')"
#define IN_GROUPS "FROM events WHERE " FOLDABLE " GROUP BY tick / ?3, source, kind, species_id"

// The first of each kind in each hour stands for them all.
static void fold_events(database *db, int64_t from_tick, int64_t to_tick) {
    sql_value from = sql_int(from_tick), to = sql_int(to_tick), hour = sql_int(HOUR);
    database_run(db,
                 "UPDATE events SET count = total, detail = total || ' times in this hour', x = NULL, y = NULL"
                 " FROM (SELECT min(id) AS first, sum(count) AS total " IN_GROUPS
                 " HAVING count(*) > 1) WHERE id = first",
                 from, to, hour);
    database_run(db, "DELETE FROM events WHERE " FOLDABLE " AND id NOT IN (SELECT min(id) " IN_GROUPS ")", from, to,
                 hour);
}

static void fold_meals(database *db, int64_t from_tick, int64_t to_tick) {
    sql_value from = sql_int(from_tick), to = sql_int(to_tick), hour = sql_int(HOUR);
    database_run(db,
                 "INSERT OR REPLACE INTO meals SELECT tick / ?3 * ?3, species_id, eaten, 60, sum(count) FROM meals"
                 " WHERE tick >= ?1 AND tick < ?2 GROUP BY 1, 2, 3",
                 from, to, hour);
    database_run(db, "DELETE FROM meals WHERE tick >= ?1 AND tick < ?2 AND tick % ?3 <> 0", from, to, hour);
}

bool retention_has_all_meals_after(int64_t tick, int64_t now_tick) { return tick - HOUR > now_tick - MONTH; }

void retention_apply(database *db, int64_t from_tick, int64_t to_tick) {
    int64_t from_hour = from_tick / HOUR * HOUR, to_hour = to_tick / HOUR * HOUR;
    if (to_hour > from_hour) {
        fold_events(db, from_hour - FOLDING_AGE, to_hour - FOLDING_AGE);
        fold_meals(db, from_hour - FOLDING_AGE, to_hour - FOLDING_AGE);
    }
    for (size_t i = 0; i < COUNT_OF(thinnings); i++)
        database_run(db, thinnings[i].statement, sql_int(from_tick - thinnings[i].age),
                     sql_int(to_tick - thinnings[i].age), sql_int(thinnings[i].spacing));
}
