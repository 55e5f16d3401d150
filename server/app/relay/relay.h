// The world's end of its gateways. It publishes the stream, and brings their viewers' commands and requests to the
// same sessions and routes as the server's own.
#pragma once

#include "server/app/endpoints/routes.h"
#include "server/app/sessions/local_sessions.h"

typedef struct relay relay;

typedef struct {
    const settings *settings;
    local_sessions *sessions;
    routes *routes;
    stream *stream;
    gateway_totals *totals; // kept up to date
} relay_def;

relay *relay_open(uv_loop_t *loop, const relay_def *def, failure *why);
// Sends what is due, and tells the gateways that the server is stopping.
void relay_close(relay *self);

// Call it when stream_update has returned true.
void relay_publish_update(relay *self);
// Sends a message to every viewer of every gateway.
void relay_announce(relay *self, const json_t *message);
// Call it when a setting has changed.
void relay_share_settings(relay *self);
// Call it once a second. Until the next call, that many of the gateways' viewers may tell the world where they look.
void relay_review(relay *self, uint32_t focuses);
