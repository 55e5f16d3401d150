// The side of the desk that the server holds, and that viewer-facing code does not see.
#pragma once

#include "server/app/world/desk.h"
#include "server/app/world/monitor.h"
#include "server/app/world/token.h"

typedef struct {
    aquarium *aquarium;
    const monitor *monitor;
    token token;
    void (*settings_changed)(void *context);
    void (*food_dropped)(void *context, vec2 position);
    void *context;
} desk_def;

desk *desk_create(const desk_def *def);
// Sends the replies whose commits have finished. Call it when the store wakes the loop.
void desk_settle(desk *self);
// Waits for the disk, and sends every reply that is due.
void desk_drain(desk *self);
void desk_destroy(desk *self);
