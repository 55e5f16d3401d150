// The WebSockets, which libwebsockets serves once an HTTP request has asked for one.
#pragma once

#include "server/net/server_state.h"

// Reads the process's limit on descriptors, so set that first.
bool websockets_start(net_server *server, failure *why);
// Dismisses the peers whose trial is over, and hangs up on the dismissed once their last words are out.
void websockets_review(net_server *server);
// Runs the loop until it has nothing left to do.
void websockets_stop(net_server *server);

typedef struct {
    int socket; // stays the caller's
    const char *address;
    const char *key, *subprotocols; // the request's headers, or NULL
    const void *first_bytes;        // that came after the request
    size_t first_size;
} websocket_arrival;

// If it refuses, nothing has been written to the socket.
bool websocket_open(net_server *server, const websocket_arrival *arrival, failure *why);
