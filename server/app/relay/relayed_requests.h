// A gateway's HTTP requests, answered by the server's own routes. A file goes in parts, as the gateway asks for them.
#pragma once

#include "server/app/endpoints/routes.h"
#include "server/app/relay/gateway_link.h"

// Each takes the rest of a packet of that kind.
void relayed_requests_hear_request(gateway_link *self, packet *in, routes *answering);
void relayed_requests_hear_more(gateway_link *self, packet *in);
void relayed_requests_hear_done(gateway_link *self, packet *in);

void relayed_requests_end(gateway_link *self);
