// The latest inputs, as rows of `journal`: those since the older checkpoint, and any that the archive is yet to take.
#pragma once

#include "common/history/database.h"
#include "server/sim/sim.h"

typedef struct {
    uint64_t number; // sim_summary.inputs once it is applied
    uint64_t tick;
    sim_input input;
} journal_entry;

// The input as it will come back from the database, which keeps no negative zero and no unused byte of a payload.
sim_input journal_canonical(const sim_input *input);
void journal_write(database *db, const journal_entry *entry);
// Appends the journal_entry values numbered above `after`, in order.
void journal_read(database *db, uint64_t after, buffer *entries);
void journal_read_span(database *db, uint64_t after, uint64_t last, buffer *entries);
// Refuses unless it has every input numbered above `after`, up to `last`.
bool journal_check_complete(const buffer *entries, uint64_t after, uint64_t last, failure *why);
