// Measurements of a world, for reports and tests.
#pragma once

#include "server/sim/api/land.h"
#include "server/sim/api/species.h"

#define SIM_PHASES(X)                   \
    X(PHASE_TIMERS, "timers")           \
    X(PHASE_OBJECTS, "objects")         \
    X(PHASE_ENVIRONMENT, "environment") \
    X(PHASE_BALANCE, "balance")         \
    X(PHASE_BIOLOGY, "biology")         \
    X(PHASE_PREDATORS, "predators")     \
    X(PHASE_FLOCKING, "flocking")       \
    X(PHASE_BOOKKEEPING, "bookkeeping")
SIM_NAMED_ENUM(sim_phase, SIM_PHASES, SIM_PHASE_COUNT);

// Nanoseconds by sim_phase for the latest tick; zeros if the engine has no clock.
const uint64_t *sim_phase_times(const sim_world *world);

#define SIM_EXPENSES(X)             \
    X(EXPENSE_SWIMMING, "swimming") \
    X(EXPENSE_FLIGHT, "flight")     \
    X(EXPENSE_FORAGING, "foraging") \
    X(EXPENSE_BREEDING, "breeding") \
    X(EXPENSE_TEMPERATURE, "temperature")
SIM_NAMED_ENUM(sim_expense, SIM_EXPENSES, SIM_EXPENSE_COUNT);

// Running totals since the world began.
typedef struct {
    uint64_t births, meals;
    uint64_t immigrants; // that the safety net has brought
    uint64_t prey_deaths[SIM_DEATH_COUNT], hunter_deaths[SIM_DEATH_COUNT];
    uint64_t energy_spent[SIM_EXPENSE_COUNT]; // in thousandths of a point
    uint64_t ticks_at_capacity;
    uint64_t ticks_at_species_cap[SIM_SPECIES_SLOTS]; // under the safety net's brake
} sim_totals;

const sim_totals *sim_totals_of(const sim_world *world);

// The world as it stands. The school figures are over animals that do not hunt.
typedef struct {
    float nearest_median;        // distance to the nearest neighbour
    float crowded_share;         // with a neighbour closer than 6
    float polarisation;          // length of the mean heading of a fish and its own species within 60
    float neighbours;            // mean number of animals within 60
    float slowest;               // speed of the slowest animal
    float small_fish_generation; // mean over tier 1
    float hunter_generation;
    float preferred_celsius; // mean over all animals
    float divergence;        // mean RMS gene distance between living species
} sim_survey;

// Allocates, and takes as long as some tens of ticks.
sim_survey sim_survey_of(const sim_world *world);

// A shoal is the fish of one species that are linked by gaps of 30 units or less.
typedef struct {
    float share_in_shoals; // of 200 or more, among the prey that keep any formation but the loose one
    uint32_t largest;
    struct {
        float share; // of all animals
        uint8_t commonest_slot;
    } places[SIM_PLACE_COUNT];
} sim_shoal_survey;

// Allocates, and takes as long as some ticks.
sim_shoal_survey sim_shoal_survey_of(const sim_world *world);
