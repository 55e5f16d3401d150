// How far a world has come. The `world` table holds the position and the fingerprint of the last commit.
#pragma once

#include "common/history/database.h"
#include "server/sim/sim.h"

typedef struct {
    uint64_t tick, inputs;
    uint32_t population, species_total;
} world_position;

// Format 1 of the database kept none. A world whose fingerprint happens to be this only goes unchecked.
enum { NO_FINGERPRINT = 0 };

world_position position_of(const sim_world *world);
bool position_equals(world_position a, world_position b);

// False if the database holds no world yet.
bool position_read(database *db, world_position *saved);
uint64_t position_read_fingerprint(database *db);
void position_write(database *db, world_position reached, uint64_t fingerprint, const char *now);
