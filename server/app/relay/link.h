// What the files of the relay share: one gateway, as the world's server sees it.
#pragma once

#include "server/app/relay/post.h"
#include "server/app/relay/registry.h"
#include "server/app/relay/relay.h"
#include "server/stream/relay/broadcast.h"

#include <sys/queue.h>

typedef struct gateway_link {
    uint64_t gateway; // its process's id
    LIST_ENTRY(gateway_link) links;
    relay *relay;
    channel_reader from;
    channel_writer to;
    uint32_t viewers, silent_pulses;
    registry sessions, calls;
} gateway_link;

struct relay {
    relay_def def;
    bus *bus;
    channel_writer to_all;
    letter_writer draft;
    broadcast *broadcast;
    LIST_HEAD(, gateway_link) links;
    registry links_by_gateway;
    uint32_t focuses_left;
};

// Begins a letter about one session or call, for link_send.
letter_writer *link_begin(gateway_link *self, post_kind kind, uint64_t number);
void link_send(gateway_link *self);

// Each takes the rest of a letter of that kind.
void link_hear_hello(gateway_link *self, letter *in);
void link_hear_command(gateway_link *self, letter *in);
void link_hear_focus(gateway_link *self, letter *in);
void link_hear_close(gateway_link *self, letter *in);
void link_end_sessions(gateway_link *self);

void link_hear_request(gateway_link *self, letter *in);
void link_hear_more(gateway_link *self, letter *in);
void link_hear_done(gateway_link *self, letter *in);
void link_end_calls(gateway_link *self);
