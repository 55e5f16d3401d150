// The WebSocket viewers: their greetings, views, acks and commands. It reaches the world only through sessions and
// the stream, so a server and a gateway share it.
#pragma once

#include "server/app/settings/settings.h"
#include "server/app/world/session.h"
#include "server/net/net.h"
#include "server/stream/stream.h"

#include <sys/queue.h>

typedef struct viewer viewer;

typedef struct {
    const session_methods *sessions;
    void *world;
    stream *stream;               // its owner updates it
    TAILQ_HEAD(, viewer) viewers; // oldest first
} audience;

void audience_start(audience *self, const session_methods *sessions, void *world);
// Call it once every viewer has been dismissed.
void audience_stop(audience *self);
void audience_follow_settings(audience *self, const settings *chosen);

// For net_handlers.
void *audience_admit(audience *self, net_peer *peer);
void audience_hear(void *member, const json_t *message);
uint8_t *audience_take_frame(void *member, size_t *size);
void audience_dismiss(void *member);

// Call it when the stream has made frames.
void audience_offer_frames(audience *self);
// Sends every viewer a message, if it is not NULL, and takes the reference.
void audience_announce(audience *self, json_t *message);
// Call it every few seconds, since a focus lapses after ten. Returns how many more the world could take.
uint32_t audience_share_focus(audience *self);
