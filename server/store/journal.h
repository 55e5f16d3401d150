// The inputs accepted since the older checkpoint, and replaying them.
#pragma once

#include "common/history/database.h"
#include "server/sim/sim.h"

typedef struct {
    uint64_t number; // sim_summary.inputs once it is applied
    uint64_t tick;
    sim_input input;
} journal_entry;

// How far a world has come. The `world` table holds the position of the last commit.
typedef struct {
    uint64_t tick, inputs;
    uint32_t population, species_total;
} world_position;

world_position position_of(const sim_world *world);
// False if the database holds no world yet.
bool position_read(database *db, world_position *saved);
bool position_equals(world_position a, world_position b);

// The input as it will come back from the database, which keeps no negative zero.
sim_input journal_canonical(const sim_input *input);
void journal_write(database *db, const journal_entry *entry);
// Appends the journal_entry values numbered above `after`, in order.
void journal_read(database *db, uint64_t after, buffer *entries);

// Steps the world to `tick`, applying the entries that it lacks up to number `inputs`, each at its own tick.
bool journal_replay(const buffer *entries, sim_world *world, uint64_t tick, uint64_t inputs, failure *why);

// The position of `name` among `names`, or `count`.
size_t index_of_name(const char *const *names, size_t count, const char *name);
