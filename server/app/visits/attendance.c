#include "server/app/visits/attendance.h"

#include "common/clock.h"
#include "common/span.h"

#include <math.h>

enum {
    SHORTEST_VISIT_SECONDS = 2,        // unless it does something
    LONGEST_VISIT_SECONDS = SPAN_HOUR, // after which a page has been left open, and adds no more
    LONGEST_GAP_SECONDS = 10,          // between reviews; in a longer one the machine was asleep
    SAVE_SECONDS = 20,
};

static void count(attendance *self, visit_state *visit) {
    self->unsaved.visits += !visit->counted;
    visit->counted = true;
}

void attendance_begin_visit(attendance *self, visit_state *visit, bool counted) {
    attendance_end_visit(self, visit, 0);
    *visit = (visit_state){.under_way = true, .counted = counted, .noted_at = clock_seconds()};
}

void attendance_follow_visit(attendance *self, visit_state *visit) {
    double now = clock_seconds(), passed = now - visit->noted_at;
    if (!visit->under_way || (!visit->counted && passed < SHORTEST_VISIT_SECONDS)) return;
    count(self, visit);
    double added = fmin(fmin(passed, LONGEST_GAP_SECONDS), LONGEST_VISIT_SECONDS - visit->seconds);
    visit->noted_at = now;
    visit->seconds += added;
    self->visit_seconds += added;
}

void attendance_end_visit(attendance *self, visit_state *visit, double idle_seconds) {
    attendance_follow_visit(self, visit);
    self->visit_seconds -= fmin(idle_seconds, visit->seconds);
    *visit = (visit_state){0};
}

void attendance_note_action(attendance *self, visit_state *visit, bool has_token) {
    if (visit->under_way) count(self, visit);
    self->unsaved.actions += visit->under_way || !has_token;
}

static void save(attendance *self, store *disk) {
    attendance_row *row = &self->unsaved;
    row->visit_seconds = lround(self->visit_seconds);
    row->up_seconds = lround(self->up_seconds);
    if (row->visits || row->actions || row->visit_seconds || row->up_seconds) store_add_attendance(disk, row);
    self->visit_seconds -= (double)row->visit_seconds;
    self->up_seconds -= (double)row->up_seconds;
    row->visits = row->actions = 0;
    self->has_saved = true;
}

void attendance_review(attendance *self, store *disk, bool is_last) {
    double now = clock_seconds();
    time_t wall = time(NULL);
    struct tm local;
    localtime_r(&wall, &local);
    attendance_row *row = &self->unsaved;
    int64_t hour_start = wall - (wall + local.tm_gmtoff) % SPAN_HOUR;
    if (row->start) {
        self->up_seconds += fmin(now - self->reviewed_at, LONGEST_GAP_SECONDS);
        if (is_last || !self->has_saved || hour_start != row->start || row->visits || row->actions ||
            self->up_seconds >= SAVE_SECONDS)
            save(self, disk);
    }
    self->reviewed_at = now;
    row->start = hour_start;
    row->utc_offset = local.tm_gmtoff;
}
