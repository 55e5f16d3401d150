#include "server/store/meal_rows.h"

enum { MINUTE = 60 * SIM_TICKS_PER_SECOND };

static void add(database *db, int64_t minute, int64_t eater, int64_t eaten, int64_t count) {
    database_run(db, "INSERT INTO meals VALUES (?1, ?2, ?3, 1, ?4) ON CONFLICT DO UPDATE SET count = count + ?4",
                 sql_int(minute), sql_int(eater), sql_int(eaten), sql_int(count));
    database_run(db, "INSERT INTO meal_totals VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET count = count + ?3",
                 sql_int(eater), sql_int(eaten), sql_int(count));
}

void meal_rows_add(database *db, uint64_t tick, const sim_meals *meals) {
    int64_t minute = ((int64_t)tick - 1) / MINUTE * MINUTE;
    for (int food = 0; food < SIM_FOOD_KIND_COUNT; food++)
        if (meals->foods[food]) add(db, minute, meals->species, -1 - food, meals->foods[food]);
    for (uint32_t i = 0; i < meals->prey_count; i++)
        add(db, minute, meals->species, meals->prey[i].species, meals->prey[i].kills);
}
