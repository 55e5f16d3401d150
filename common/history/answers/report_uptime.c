// How much of a report's span the server ran for, and its longest gaps. The history has only each hour's total.
#include "common/history/answers/report_parts.h"
#include "common/memory.h"
#include "common/span.h"

#include <stdlib.h>

// Less than a minute may only be rounding, or seconds that are still to be saved.
enum { SHORTEST_GAP = SPAN_MINUTE, LISTED_GAPS = 5 };

typedef struct {
    int64_t from, end;
} interval;

static interval overlap(interval a, interval b) {
    interval both = {a.from > b.from ? a.from : b.from, a.end < b.end ? a.end : b.end};
    return both.end > both.from ? both : (interval){both.from, both.from};
}

static json_int_t length_of(interval of) { return of.end - of.from; }

// From when counting began to the last count. Nothing is known of the time outside it.
static interval time_on_record(database *db) {
    sqlite3_stmt *first =
        database_row(db, "SELECT unixepoch(at), min(up_seconds, 3600) FROM attendance ORDER BY at LIMIT 1");
    sqlite3_stmt *last =
        database_row(db, "SELECT unixepoch(at), min(up_seconds, 3600) FROM attendance ORDER BY at DESC LIMIT 1");
    if (!first || !last) return (interval){0};
    int64_t end = row_int(last, 0) + row_int(last, 1),
            saved = database_run(db, "SELECT unixepoch(saved_at) FROM world");
    if (saved >= end + SHORTEST_GAP && saved <= row_int(last, 0) + SPAN_HOUR) end = saved;
    int64_t first_end = row_int(first, 0) == row_int(last, 0) ? end : row_int(first, 0) + SPAN_HOUR;
    return (interval){first_end - row_int(first, 1), end};
}

typedef struct {
    json_int_t from, seconds;
} gap;

typedef struct {
    gap open, longest[LISTED_GAPS + 1];
    int64_t open_up_seconds; // in the open gap's first hour
    json_int_t count;
} gap_list;

static void close_gap(gap_list *self) {
    if (self->open.seconds == 0) return;
    json_int_t place = self->count < LISTED_GAPS ? self->count : LISTED_GAPS;
    for (; place > 0 && self->longest[place - 1].seconds < self->open.seconds; place--)
        self->longest[place] = self->longest[place - 1];
    self->longest[place] = self->open;
    self->count++;
    self->open = (gap){0};
}

// Neighbouring stretches that fall short are one gap, which took the end of the first and the start of the last.
static void note_stretch(gap_list *self, interval stretch, int64_t up_seconds) {
    int64_t missing = length_of(stretch) - up_seconds;
    if (length_of(stretch) == 0) return;
    if (missing < SHORTEST_GAP) {
        close_gap(self);
    } else if (self->open.seconds == 0) {
        self->open = (gap){stretch.from, missing};
        self->open_up_seconds = up_seconds;
    } else {
        self->open = (gap){self->open.from + self->open_up_seconds, self->open.seconds + missing};
        self->open_up_seconds = 0;
        if (up_seconds > 0) close_gap(self);
    }
}

static json_t *gaps_json(const gap_list *self) {
    json_t *list = json_array();
    for (const gap *each = self->longest; each < self->longest + LISTED_GAPS && each->seconds > 0; each++)
        json_array_append_new(list,
                              json_pack("{so sI}", "from", local_time_json(each->from), "seconds", each->seconds));
    return list;
}

void report_add_uptime(inquiry *ask, const report_span *covered, json_t *answer) {
    interval recorded = overlap(time_on_record(ask->db), (interval){covered->from, covered->end});
    json_int_t up_seconds = 0, *by_period = memory_zeroed(covered->period_count + 1, sizeof *by_period);
    gap_list gaps = {0};
    int64_t reached = recorded.from;
    sqlite3_stmt *rows = database_query(
        ask->db, "SELECT unixepoch(at), up_seconds FROM attendance WHERE at >= ?1 AND at < ?2 ORDER BY at",
        sql_text(utc_text_of(covered->from).text), sql_text(utc_text_of(covered->end).text));
    for (size_t period = 0; database_next(ask->db, rows);) {
        int64_t at = row_int(rows, 0);
        interval hour = overlap((interval){at, at + SPAN_HOUR}, (interval){reached, recorded.end});
        note_stretch(&gaps, (interval){reached, hour.from}, 0);
        note_stretch(&gaps, hour, row_int(rows, 1));
        reached = hour.end;
        while (period + 1 < covered->period_count && at >= covered->edges[period + 1]) period++;
        by_period[period] += row_int(rows, 1);
        up_seconds += row_int(rows, 1);
    }
    note_stretch(&gaps, (interval){reached, recorded.end}, 0);
    close_gap(&gaps);

    for (size_t i = 0; i < covered->period_count; i++) {
        interval known = overlap(recorded, (interval){covered->edges[i], covered->edges[i + 1]});
        json_object_update_new(json_array_get(json_object_get(answer, "periods"), i),
                               json_pack("{sI sI}", "recorded_seconds", length_of(known), "up_seconds", by_period[i]));
    }
    bool is_known = length_of(recorded) > 0;
    json_object_set_new(answer, "uptime",
                        json_pack("{so? so? sI sI sI so}", "from", is_known ? local_time_json(recorded.from) : NULL,
                                  "to", is_known ? local_time_json(recorded.end - 1) : NULL, "recorded_seconds",
                                  length_of(recorded), "up_seconds", up_seconds, "gap_count", gaps.count, "gaps",
                                  gaps_json(&gaps)));
    free(by_period);
}
