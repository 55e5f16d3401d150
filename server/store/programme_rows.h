// The programme's entries, and the times at which each has fired.
#pragma once

#include "common/history/database.h"

enum { PROGRAMME_TIMES_SIZE = 256, PROGRAMME_COMMAND_SIZE = 512, PROGRAMME_FIRINGS_KEPT = 128 };

typedef struct {
    uint32_t id;
    char times[PROGRAMME_TIMES_SIZE], command[PROGRAMME_COMMAND_SIZE];
    // The latest, newest first, in seconds of the local clock; then zeros. Negative for a time that was passed over.
    int64_t firings[PROGRAMME_FIRINGS_KEPT];
} programme_row;

// Appends a programme_row for each entry in force. Returns the highest id that was ever given.
uint32_t programme_rows_read(database *db, buffer *found);
void programme_row_add(database *db, int64_t id, uint64_t tick, const char *times, const char *command);
void programme_row_remove(database *db, int64_t id, uint64_t tick);
void programme_row_note_firing(database *db, int64_t id, int64_t local_time);
// Leaves the entries that were in force at the tick.
void programme_rows_cut(database *db, int64_t tick);
