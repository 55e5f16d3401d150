// What one transaction saves.
#pragma once

#include "server/store/attendance_rows.h"
#include "server/store/creature_rows.h"
#include "server/store/journal.h"
#include "server/store/position.h"

enum { RESULT_LIFETIME_SECONDS = 600, MOST_WAITING_BYTES = 16 << 20 };

typedef enum {
    CHANGE_RECORD,        // record; text: for a happening, the name of the token that acted, or NULL
    CHANGE_PROGRESS,      // record.species: a living species' figures, between censuses
    CHANGE_CREATION,      // record.tick; number: the fish; text: the seed
    CHANGE_LOSSY,         // record.tick: the journal no longer applies, and species live only if progress follows
    CHANGE_NAME,          // record.tick; number: the species; text
    CHANGE_SETTING,       // record.tick; key; text, or NULL to forget it
    CHANGE_RESULT,        // key; text; number: the Unix time
    CHANGE_CREATURE,      // creature
    CHANGE_ATTENDANCE,    // attendance
    CHANGE_ENTRY_ADDED,   // record.tick; number: its id in the programme; key: its times; text: its command
    CHANGE_ENTRY_REMOVED, // record.tick; number: its id
    CHANGE_ENTRY_FIRED,   // record.tick: the local time that was due; number: its id
} change_kind;

typedef struct {
    change_kind kind;
    union {
        sim_record record;
        creature creature;
        attendance_row attendance;
    };
    int64_t number;
    char *key, *text;
} change;

typedef struct {
    buffer changes; // of change, in order
    buffer inputs;  // of journal_entry
    world_position position;
    uint64_t fingerprint; // of the world at that position
    uint64_t ticket;
} batch;

void batch_add_record(batch *self, change_kind kind, const sim_record *record);
// Copies the texts.
void batch_add_values(batch *self, change_kind kind, uint64_t tick, int64_t number, const char *key, const char *text);
void batch_add_creature(batch *self, const creature *row);
void batch_add_happening(batch *self, uint64_t tick, const char *kind, sim_source source, const char *detail);
void batch_add_attendance(batch *self, const attendance_row *counts);
// Says who brought about the happening that was just added. NULL is nobody.
void batch_sign_happening(batch *self, const char *actor);
// Adds CHANGE_PROGRESS for each living species.
void batch_add_progress(batch *self, const sim_world *world);

// Appends `from`, and leaves it empty.
void batch_take(batch *self, batch *from);
// Bounds what waits for a failing disk: past a limit, drops the journal, censuses and meals, and returns true.
bool batch_drop_excess(batch *self);
void batch_clear(batch *self);
void batch_free(batch *self);

// Runs its statements in the open transaction. `now` is the wall time, for the `at` columns.
void batch_write(const batch *self, database *db, const char *now);
// A NULL value forgets the setting.
void setting_row_write(database *db, const char *key, const char *value);
