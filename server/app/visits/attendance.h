// Counts visits, their length, visitors' actions and the server's time in service, by the hour of the local clock.
#pragma once

#include "server/app/visits/visit.h"
#include "server/store/store.h"

// A zeroed one is ready.
typedef struct {
    attendance_row unsaved; // its seconds are kept below, with their fractions
    double visit_seconds, up_seconds;
    double reviewed_at;
    bool has_saved; // the first second is saved at once, so that a report knows that counting has begun
} attendance;

// `counted` is for a visit that goes on from an earlier connection.
void attendance_begin_visit(attendance *self, visit_state *visit, bool counted);
// Call it about once a second for each visit.
void attendance_follow_visit(attendance *self, visit_state *visit);
// Takes back the time since its visitor left.
void attendance_end_visit(attendance *self, visit_state *visit, double idle_seconds);
// One with a token counts only in a visit, as at a kiosk.
void attendance_note_action(attendance *self, visit_state *visit, bool has_token);

// Call it about once a second, and with `is_last` before the store closes.
void attendance_review(attendance *self, store *disk, bool is_last);
