// The WebSocket viewers: their greetings, views, acks and commands. It reaches the world only through sessions and
// the stream, so a server and a gateway share it.
#pragma once

#include "server/app/sessions/session.h"
#include "server/app/settings/settings.h"
#include "server/net/net.h"
#include "server/stream/stream.h"

#include <sys/queue.h>

typedef struct viewer viewer;

typedef struct {
    const session_methods *sessions;
    void *world;
    stream *stream;           // its owner updates it
    TAILQ_HEAD(, viewer) all; // oldest first
} viewers;

void viewers_start(viewers *self, const session_methods *sessions, void *world);
// Call it once every viewer has been removed.
void viewers_stop(viewers *self);
void viewers_follow_settings(viewers *self, const settings *chosen);

// For net_handlers.
void *viewers_add(viewers *self, net_peer *peer);
void viewers_hear(void *member, const json_t *message);
uint8_t *viewers_take_frame(void *member, size_t *size);
void viewers_remove(void *member);

// Call it when the stream has made frames.
void viewers_offer_frames(viewers *self);
// Sends every viewer a message, if it is not NULL, and takes the reference.
void viewers_announce(viewers *self, json_t *message);
// Call it every few seconds, since a focus lapses after ten. Returns how many more the world could take.
uint32_t viewers_share_focus(viewers *self);
