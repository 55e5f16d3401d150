// What each command of protocol/commands.h does.
#pragma once

#include "protocol/commands.h"
#include "server/app/world/monitor.h"

typedef struct {
    aquarium *aquarium;
    const monitor *monitor;
    command_id id;
    const json_t *args; // which have passed command_check
    sim_source source;
    uint32_t actor;

    // What came of it:
    char text[512]; // one sentence for people
    vec2 position;  // where `feed` dropped its food
    json_t *data;   // the caller's to release, if it succeeded
} action;

// A refused action has changed nothing.
bool action_perform(action *self, failure *why);
