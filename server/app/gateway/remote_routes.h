// Carries HTTP requests to the world's server, and its responses back.
#pragma once

#include "server/app/gateway/uplink.h"
#include "server/app/link/registry.h"
#include "server/net/net.h"

// A zeroed one needs only its uplink.
typedef struct {
    uplink *uplink;
    registry calls;
    uint64_t last_number;
} remote_routes;

// Refuses at once if there is no link.
void remote_routes_ask(remote_routes *self, net_request *request);
void remote_routes_hear_response(remote_routes *self, packet *in);
void remote_routes_hear_part(remote_routes *self, packet *in);
// For a link that has ended: refuses the requests that wait, and cuts downloads short.
void remote_routes_abandon(remote_routes *self);
