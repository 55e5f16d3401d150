#include "server/store/retention.h"

#include "common/memory.h"
#include "server/sim/api/base.h"

enum { MINUTE = 60 * SIM_TICKS_PER_SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

static const struct { int64_t age, spacing; } census_spacings[] = {{DAY, MINUTE}, {30 * DAY, 10 * MINUTE}};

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

void retention_apply(database *db, int64_t from_tick, int64_t to_tick) {
    for (size_t i = 0; i < COUNT_OF(census_spacings); i++)
        database_run(db, "DELETE FROM census WHERE tick > ?1 AND tick <= ?2 AND tick % ?3 <> 0",
                     sql_int(from_tick - census_spacings[i].age), sql_int(to_tick - census_spacings[i].age),
                     sql_int(census_spacings[i].spacing));
    int64_t from_hour = from_tick / HOUR * HOUR, to_hour = to_tick / HOUR * HOUR;
    if (to_hour > from_hour) fold_events(db, from_hour - FOLDING_AGE, to_hour - FOLDING_AGE);
}
