// One clip being recorded: a viewer of its own stream of the world, which runs by the world's clock, so that a clip
// plays at the usual speed however fast the world ran. docs/protocol.md gives the recording's format.
#pragma once

#include "server/store/types.h"
#include "server/stream/stream.h"

enum { NO_SLOT = SIM_SPECIES_SLOTS };

// What the camera follows: one animal while it lives, else the nearest member of a species, else nothing.
typedef struct {
    vec2 position;
    float width; // of the view, in units
    uint32_t slot;
    bool has_animal;
    uint32_t animal; // the low bits of its id
} take_subject;

// A zeroed one is idle.
typedef struct {
    stream *stream;
    stream_viewer *viewer;
    bool is_surveyed;
    take_subject subject;
    vec2 camera, camera_velocity;
    uint64_t frames;
    buffer nearby; // of sim_animal
    store_clip clip;
} take;

void take_open(take *self);
// Call once in each tick until it returns true, which in a large sea takes a few. The stream's sights can then be read.
bool take_survey(take *self, const sim_world *world);
// After the survey. `clip` says what it is of.
void take_start(take *self, const sim_world *world, take_subject subject, store_clip clip);
// Call after every later tick.
void take_record(take *self, const sim_world *world);
// The caller owns the recording.
store_clip take_close(take *self);
