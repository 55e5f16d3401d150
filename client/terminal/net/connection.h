// One libwebsockets client connection at a time on a libuv loop: trying each address, TLS, and saying what failed.
#pragma once

#include "client/terminal/net/endpoint.h"

#include <libwebsockets.h>
#include <uv.h>

typedef struct connection connection;

typedef struct {
    // Gets the libwebsockets callbacks of the exchange. Non-zero closes the connection.
    int (*on_event)(void *context, struct lws *wsi, enum lws_callback_reasons reason, void *in, size_t size);
    // Called from the loop once for each dial, when the connection has closed or could not be made.
    void (*on_end)(void *context, const failure *why);
    void *context;
} connection_listener;

// Borrows `server`.
connection *connection_create(uv_loop_t *loop, const endpoint *server, connection_listener listener, failure *why);
// Runs the loop until it is idle, so close the loop's other handles first.
void connection_destroy(connection *self);

// A NULL method opens a WebSocket. The path follows the server's prefix.
void connection_dial(connection *self, const char *method, const char *path);
// Ends the exchange if it takes longer than this from now. A dial allows 10 seconds; 0 is for ever.
void connection_allow(connection *self, unsigned seconds);
// NULL while there is none.
struct lws *connection_socket(const connection *self);
