// A world with its settings, its engine and, unless it is a throwaway, its store.
#pragma once

#include "server/app/clips/recorder.h"
#include "server/app/creatures/nursery.h"
#include "server/app/exhibit/exhibit.h"
#include "server/app/programme/programme.h"
#include "server/app/settings/settings.h"
#include "server/app/visits/attendance.h"
#include "server/app/world/engine.h"
#include "server/app/world/tick_timings.h"
#include "server/store/store.h"

typedef struct {
    settings *settings; // borrowed
    engine engine;
    sim_world *world;
    store *store;         // NULL for a world that is not kept
    recorder *recorder;   // NULL without an archive
    nursery *nursery;     // NULL without a store
    programme *programme; // the same
    exhibit exhibit;
    attendance attendance;
    tick_timings timings;
} hosted_world;

typedef struct {
    const char *folder;          // NULL to keep nothing
    void (*wake)(void *context); // as in store_def
    void *context;
    bool runs_flat_out; // so it may wait for the disk
} hosted_world_def;

// The new world that the settings describe, with the usual founders.
sim_world_def hosted_world_new_def(const settings *chosen);

// Resumes the folder's world or creates one, and brings world and settings into agreement.
bool hosted_world_open(hosted_world *self, settings *chosen, const hosted_world_def *def, failure *why);
// Saves, and frees everything even if that fails.
bool hosted_world_close(hosted_world *self, failure *why);

// One tick, recorded. Returns the seconds that it took.
double hosted_world_step(hosted_world *self);

// Gives one of the world's own settings a value in a stored world, and leaves its row as it is.
bool hosted_world_set(hosted_world *self, const setting *row, double number, sim_source source, failure *why);

// Brings the world into agreement with director.events.
void hosted_world_bar_events(hosted_world *self);

// Tells a world with `auto` detail whether to be tiered. Other worlds are left alone, so load never changes them.
void hosted_world_report_overload(hosted_world *self, bool overloaded);
