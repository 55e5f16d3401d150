// What a world reports for the history: plain values, safe to copy to another thread.
#pragma once

#include "server/sim/api/inputs.h"
#include "server/sim/api/species.h"

typedef enum {
    SIM_RECORD_SPECIES_BORN,
    SIM_RECORD_SPECIES_EXTINCT,
    SIM_RECORD_CENSUS, // one for each living species, on every tick that SIM_CENSUS_TICKS divides
    SIM_RECORD_HAPPENING,
    SIM_RECORD_SPECIES_RETURNED, // a founder that had been recorded as extinct has members again
    SIM_RECORD_MEALS,            // for each species that has eaten, before its census and before its extinction
} sim_record_kind;

enum { SIM_CENSUS_TICKS = 600 };

// An accepted command (but no pointer, leader or focus input), an event, or an act of the safety net:
// "immigration", "fertility-boost", "fertility-brake", "food-nudge", "hunter-nudge" or "drift-nudge".
typedef struct {
    char kind[32]; // the command's or event's name
    sim_source source;
    bool placed;
    vec2 position;
    uint32_t species; // the id of the one concerned, or 0
    char detail[160];
} sim_happening;

// What one species has eaten since its previous such record.
typedef struct {
    uint32_t species;                    // its id
    uint32_t foods[SIM_FOOD_KIND_COUNT]; // meals. Seaweed counts as algae
    uint32_t prey_count;
    struct {
        uint32_t species, kills;
    } prey[SIM_SPECIES_SLOTS];
} sim_meals;

typedef struct {
    sim_record_kind kind;
    uint64_t tick;
    union {
        sim_species species; // for the other kinds
        sim_meals meals;
        sim_happening happening;
    };
} sim_record;

// The records of the latest sim_create, sim_step or sim_apply, in order. The next such call replaces them.
const sim_record *sim_records(const sim_world *world, size_t *count);
