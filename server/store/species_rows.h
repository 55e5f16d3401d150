// A sim_species as rows of `species`, `species_details` and `species_samples`, and back.
#pragma once

#include "common/history/database.h"
#include "server/sim/api/species.h"

#define LOST_IN_RECOVERY "lost in recovery"

// Names the positions of the JSON arrays in `species_details` and `species_samples`.
void species_rows_write_vocabulary(database *db);

// A name that another species has gets the id after it.
void species_row_insert(database *db, const sim_species *species, const char *now);
void species_row_rename(database *db, int64_t id, const char *name);
// Saves what changes during its life, and whether it is extinct.
void species_row_update(database *db, const sim_species *species, const char *now);
// Saves what its members are like at a census.
void species_row_add_sample(database *db, uint64_t tick, const sim_species *species);
// Ends every living species, with the cause LOST_IN_RECOVERY.
void species_rows_close_all(database *db, uint64_t tick, const char *now);

// Fills in its lineage, and the description of its present or last members.
void species_row_read(database *db, int64_t id, sim_species *species);
// Also its life: dates, counts and first genome.
void species_row_read_whole(database *db, int64_t id, sim_species *species);
