// One gateway, as the world's server sees it.
#pragma once

#include "server/app/link/link_protocol.h"
#include "server/app/link/registry.h"
#include "server/app/reports/monitor.h"

#include <sys/queue.h>

// What all the links share.
typedef struct {
    packet_writer draft;
    gateway_totals *totals;
} relay_outbox;

typedef struct gateway_link {
    uint64_t gateway; // its process's id
    LIST_ENTRY(gateway_link) links;
    relay_outbox *outbox;
    channel_reader from;
    channel_writer to;
    uint32_t viewers, missed_heartbeats;
    registry sessions, calls;
} gateway_link;

void relay_outbox_send(relay_outbox *self, channel_writer *channel);

// Begins a packet about one session or call, for gateway_link_send.
packet_writer *gateway_link_begin(gateway_link *self, link_kind kind, uint64_t number);
void gateway_link_send(gateway_link *self);
