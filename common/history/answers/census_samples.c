#include "common/history/answers/census_samples.h"

#include <math.h>

// The first census from `tick` to the span's end, or -1.
static int64_t census_from(inquiry *ask, const census_samples *self, int64_t tick) {
    sqlite3_stmt *row =
        database_row(ask->db, "SELECT tick FROM census WHERE tick BETWEEN ?1 AND ?2 ORDER BY tick LIMIT 1",
                     sql_int(tick), sql_int(self->to));
    return row ? row_int(row, 0) : -1;
}

static void add_sample(inquiry *ask, census_samples *self, int64_t tick) {
    json_int_t total = 0;
    sqlite3_stmt *rows =
        database_query(ask->db, "SELECT species_id, population FROM census WHERE tick = ?1", sql_int(tick));
    while (database_next(ask->db, rows)) {
        census_reading taken = {lineage_find(ask->lineage, row_int(rows, 0)), (int32_t)json_array_size(self->ticks),
                                (int32_t)row_int(rows, 1)};
        total += taken.population;
        if (taken.node != NO_NODE && (self->only == NO_NODE || self->only == taken.node))
            buffer_append(&self->readings, &taken, sizeof taken);
    }
    json_array_append_new(self->ticks, json_integer(tick));
    json_array_append_new(self->totals, json_integer(total));
}

void census_sample_evenly(inquiry *ask, census_samples *self, int64_t limit) {
    int64_t first = census_from(ask, self, self->from), taken = -1;
    int64_t last = database_run(ask->db, "SELECT max(tick) FROM census WHERE tick <= ?1", sql_int(self->to));
    for (int64_t left = limit - 1; left >= 0 && first >= 0; left--) {
        int64_t wanted =
            left == 0 ? last : last - (int64_t)ceil((double)(last - first) * (double)left / (double)(limit - 1));
        int64_t tick = census_from(ask, self, wanted > first ? wanted : first);
        if (tick > taken) add_sample(ask, self, taken = tick);
    }
}

int64_t census_sample_page(inquiry *ask, census_samples *self, int64_t after, int64_t limit) {
    for (int64_t tick; (tick = census_from(ask, self, after < self->from ? self->from : after + 1)) >= 0;
         after = tick) {
        if (limit-- == 0) return after;
        add_sample(ask, self, tick);
    }
    return -1;
}
