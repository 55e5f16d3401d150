// Carries HTTP requests to the world's server, and its responses back.
#pragma once

#include "server/app/gateway/uplink.h"
#include "server/app/relay/registry.h"
#include "server/net/net.h"

// A zeroed one needs only its uplink.
typedef struct {
    uplink *uplink;
    registry calls;
    uint64_t last_number;
} far_routes;

// Refuses at once if there is no link.
void far_routes_ask(far_routes *self, net_request *request);
void far_routes_hear_response(far_routes *self, letter *in);
void far_routes_hear_part(far_routes *self, letter *in);
// For a link that has ended: refuses the requests that wait, and cuts downloads short.
void far_routes_abandon(far_routes *self);
