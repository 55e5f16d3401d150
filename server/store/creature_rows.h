// A creature that a visitor has asked for, as a row of `creatures`, and back.
#pragma once

#include "common/history/database.h"
#include "server/sim/api/design.h"

typedef enum { NAMING_GENERATED, NAMING_WAITING, NAMING_APPROVED, NAMING_REJECTED, NAMING_COUNT } creature_naming;

typedef struct {
    uint32_t id; // its ticket, from 1
    uint64_t asked_tick;
    sim_source source;
    uint32_t round; // of the queue: an earlier round goes first
    sim_design design;
    vec2 share; // where to release it, as shares of the sea, which a fork may resize
    char generated_name[SIM_OFFERED_NAME_SIZE];
    char typed_name[SIM_NAME_SIZE]; // only while it waits, or is approved
    creature_naming naming;
    uint64_t reviewed_tick;
    uint32_t species; // 0 while it waits
    uint64_t released_tick;
} creature;

void creature_row_write(database *db, const creature *row);

typedef enum {
    CREATURES_WITH_ID,
    CREATURES_QUEUED,     // in the queue's order
    CREATURES_WITH_NAMES, // that wait for approval: the newest `number`, oldest first
    CREATURES_LAST_ASKED,
} creature_choice;

// Appends those that it finds to `found`, a buffer of creature. `number` is an id, or a limit.
void creature_rows_read(database *db, creature_choice choice, uint32_t number, buffer *found);
// Undoes what came after a tick, but for the rejection of names, whose text is gone.
void creature_rows_cut(database *db, int64_t tick);
