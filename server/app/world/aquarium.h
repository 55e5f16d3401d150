// A world with its settings, its threads and, unless it is a throwaway, its store.
#pragma once

#include "server/app/settings/settings.h"
#include "server/app/world/timings.h"
#include "server/store/store.h"

typedef struct {
    settings *settings; // borrowed
    thread_pool *pool;
    sim_world *world;
    store *store; // NULL for a world that is not kept
    timings timings;
} aquarium;

typedef struct {
    const char *folder;          // NULL to keep nothing
    void (*wake)(void *context); // as in store_def
    void *context;
} aquarium_def;

// Starts the threads that the settings ask for; the caller destroys the engine's pool.
sim_engine aquarium_engine(const settings *chosen);

// Resumes the folder's world or creates one, and brings world and settings into agreement.
bool aquarium_open(aquarium *self, settings *chosen, const aquarium_def *def, failure *why);
// Saves, and frees everything even if that fails.
bool aquarium_close(aquarium *self, failure *why);

// One tick, recorded. Returns the seconds that it took.
double aquarium_step(aquarium *self);

// A live change, kept with the world. The text "default" forgets an earlier one.
bool aquarium_change_setting(aquarium *self, setting *row, const char *text, sim_source source, failure *why);
// Call it after a preset: what that changed in the world becomes a live change.
void aquarium_adopt_world_settings(aquarium *self);

// Tells a world with `auto` detail whether to use tiers. Other worlds are left alone, so load never changes them.
void aquarium_report_overload(aquarium *self, bool overloaded);
