// A report's visits: in all, by period, and by hour of the week.
#include "common/history/answers/report_parts.h"
#include "common/memory.h"

#include <stdlib.h>

enum { WEEKDAYS = 7, HOURS = 24 };

typedef struct {
    json_int_t visits, seconds, actions;
} tally;

static void add(tally *sum, tally more) {
    *sum = (tally){sum->visits + more.visits, sum->seconds + more.seconds, sum->actions + more.actions};
}

// An idle kiosk takes back seconds, perhaps from an earlier hour, so only a finished sum is held above zero.
static json_t *tally_json(tally sum) {
    return json_pack("{sI sI sI}", "visits", sum.visits, "seconds", sum.seconds > 0 ? sum.seconds : 0, "actions",
                     sum.actions);
}

static json_t *hours_json(tally week[HOURS][WEEKDAYS]) {
    json_t *hours = json_array();
    for (int hour = 0; hour < HOURS; hour++) {
        tally sum = {0};
        json_t *visits = json_array();
        for (int day = 0; day < WEEKDAYS; day++) {
            add(&sum, week[hour][day]);
            json_array_append_new(visits, json_integer(week[hour][day].visits));
        }
        json_t *row = tally_json(sum);
        json_object_set_new(row, "weekdays", visits);
        json_array_append_new(hours, row);
    }
    return hours;
}

static json_t *periods_json(const report_span *covered, const tally *sums) {
    json_t *periods = json_array();
    for (size_t i = 0; i < covered->period_count; i++) {
        json_t *row = json_pack("{so}", "from", local_time_json(covered->edges[i]));
        json_object_update_new(row, tally_json(sums[i]));
        json_array_append_new(periods, row);
    }
    return periods;
}

void report_add_visits(inquiry *ask, const report_span *covered, json_t *answer) {
    tally all = {0}, week[HOURS][WEEKDAYS] = {0}, *periods = memory_zeroed(covered->period_count + 1, sizeof *periods);
    json_object_set_new(answer, "counted_utc_offset", json_null());
    sqlite3_stmt *rows = database_query(
        ask->db,
        "SELECT unixepoch(at), visits, visit_seconds, actions, unixepoch(day) + 3600 * hour - unixepoch(at)"
        " FROM attendance WHERE at >= ?1 AND at < ?2 ORDER BY at",
        sql_text(utc_text_of(covered->from).text), sql_text(utc_text_of(covered->end).text));
    for (size_t period = 0; database_next(ask->db, rows);) {
        struct tm local = local_fields(row_int(rows, 0));
        tally hour = {row_int(rows, 1), row_int(rows, 2), row_int(rows, 3)};
        while (period + 1 < covered->period_count && row_int(rows, 0) >= covered->edges[period + 1]) period++;
        add(&all, hour);
        add(&periods[period], hour);
        add(&week[local.tm_hour][(local.tm_wday + 6) % WEEKDAYS], hour);
        if (row_int(rows, 4) != local.tm_gmtoff)
            json_object_set_new(answer, "counted_utc_offset", json_integer(row_int(rows, 4)));
    }
    json_object_set_new(answer, "visits", tally_json(all));
    json_object_set_new(answer, "periods", periods_json(covered, periods));
    json_object_set_new(answer, "hours", hours_json(week));
    free(periods);
}
