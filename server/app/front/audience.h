// The WebSocket viewers: their greetings, views, acks and commands. It reaches the world only through the desk and
// the stream, so that it could stand in front of a world that runs elsewhere.
#pragma once

#include "server/app/world/desk.h"
#include "server/net/net.h"
#include "server/stream/stream.h"

#include <sys/queue.h>

typedef struct viewer viewer;

typedef struct {
    desk *desk;
    stream *stream;
    TAILQ_HEAD(, viewer) viewers; // oldest first
    uint32_t last_actor;
} audience;

void audience_start(audience *self, desk *front_desk, stream *frames);

// For net_handlers.
void *audience_admit(audience *self, net_peer *peer);
void audience_hear(void *member, const json_t *message);
uint8_t *audience_take_frame(void *member, size_t *size);
void audience_dismiss(void *member);

// Call it when stream_update has made frames.
void audience_offer_frames(audience *self);
void audience_announce_clock(audience *self);
// Call it every few seconds, since a focus lapses after ten.
void audience_share_focus(audience *self);
