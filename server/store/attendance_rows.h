// Anonymous counts of visits, and the server's time in service, by the hour.
#pragma once

#include "common/history/database.h"

// What is to be added to an hour.
typedef struct {
    int64_t start; // of an hour of the local clock, as a Unix time
    int64_t utc_offset;
    int64_t visits, visit_seconds, actions, up_seconds;
} attendance_row;

void attendance_row_add(database *db, const attendance_row *counts);
