// A gateway's link to the world's server: it joins, passes on what it hears, and joins again when the link ends.
#pragma once

#include "server/app/link/link_protocol.h"

typedef struct {
    void *context;
    void (*joined)(void *context);
    void (*lost)(void *context);
    // Takes the rest of a packet, and marks it broken if it makes no sense. `waited` is as in bus_message.
    void (*heard)(void *context, link_kind kind, packet *in, double waited);
} uplink_handlers;

typedef struct {
    const settings *settings;
    uplink_handlers handlers;
    bool connected, joined;
    channel_writer to_world;
    channel_reader from_world, broadcast;
    packet_writer draft;
    uint32_t missed_heartbeats;
    failure complaint; // the last one logged
} uplink;

// What viewers are told while there is no link. It fits a WebSocket's close frame.
#define UPLINK_MISSING "this gateway has no link to the world's server; try again shortly"

bool uplink_open(uplink *self, uv_loop_t *loop, const settings *chosen, uplink_handlers handlers, failure *why);
// Packets may still be drafted after this, and are dropped.
void uplink_close(uplink *self);
void uplink_free(uplink *self);
// Call it once a second.
void uplink_review(uplink *self, uint32_t viewers);

// Begins a packet about one session, call or asker, for uplink_send.
packet_writer *uplink_begin(uplink *self, link_kind kind, uint64_t number);
// Sends the draft, or drops it if there is no link.
void uplink_send(uplink *self);
