// The simulation: a pure library. A world and its inputs give the next world and some records, with the same bits
// on any CPU and any number of threads. It does no I/O, and a tick allocates nothing.
//
// This header and those it includes are all that other folders use. One thread at a time may touch a world.
#pragma once

#include "common/failure.h"
#include "common/thread_pool.h"
#include "server/sim/api/design.h"
#include "server/sim/api/device.h"
#include "server/sim/api/inputs.h"
#include "server/sim/api/land.h"
#include "server/sim/api/records.h"
#include "server/sim/api/settings.h"
#include "server/sim/api/snapshot.h"
#include "server/sim/api/statistics.h"
#include "server/sim/api/view.h"

typedef struct {
    uint64_t seed;
    uint32_t fish; // the starting and intended standing population, SIM_MIN_FISH to SIM_MAX_FISH
    uint64_t first_tick, first_animal_id;
    sim_settings settings;
    const sim_founder *founders; // one for each of SIM_FOUNDERS, or NULL for the usual
} sim_world_def;

// How a world is stepped. None of it changes the result.
typedef struct {
    thread_pool *pool;          // borrowed; NULL for one thread
    const char *kernel;         // NULL or "auto" for the fastest that this CPU has
    uint64_t (*clock_ns)(void); // times the phases; may be NULL
    sim_device *device;         // borrowed; takes neighbours and the move from the kernel; may be NULL
} sim_engine;

sim_world_def sim_default_world_def(void);
// The new world's records are the births of its founders.
sim_world *sim_create(const sim_world_def *def, failure *why);
void sim_destroy(sim_world *world);

// The species that a new sea takes over from another.
typedef struct {
    // By slot, with every founder in its own; id 0 in an empty one. Those with members share out the new sea's fish.
    sim_species species[SIM_SPECIES_SLOTS];
    uint32_t species_total; // how many have ever lived
} sim_stock;

// Like sim_create, but it leaves no records. Each species' members get its mean genome, with some variation.
sim_world *sim_create_stocked(const sim_world_def *def, const sim_stock *stock, failure *why);
// Tells such a world of a name that was given before it, so that a repeat gets a later numeral.
void sim_note_name(sim_world *world, const char *name);
// A new sea with that world's tick, settings, schedules, totals and living species.
sim_world *sim_create_moved(const sim_world *from, uint32_t fish, failure *why);
// Gives it other luck, the climate's included, from its next tick on.
void sim_reseed(sim_world *world, uint64_t seed);

// Fails for a kernel that is unknown or that this CPU lacks.
bool sim_use_engine(sim_world *world, const sim_engine *engine, failure *why);
// That of its device, while it has one.
const char *sim_kernel_name(const sim_world *world);
// The kernels that this CPU can run, fastest first; NULL past the last.
const char *sim_available_kernel(uint32_t index);

void sim_step(sim_world *world);

// Covers everything that a snapshot holds. Comparable between builds with the same SIM_RULES_VERSION.
uint64_t sim_hash(const sim_world *world);
// A cheap digest, for every commit: the settings, counters, totals and the motion of up to 16,384 animals. Worlds that
// have parted differ in it at once or soon after. Comparable between builds with the same SIM_RULES_VERSION and
// SIM_STATE_VERSION.
uint64_t sim_fingerprint(const sim_world *world);
