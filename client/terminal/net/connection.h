// libwebsockets client connections on a libuv loop: trying each address, TLS, and saying what failed.
#pragma once

#include "client/terminal/net/proxy.h"

#include <libwebsockets.h>
#include <uv.h>

// A loop, and the means to reach one server from it. It must stay at one address while it is open.
typedef struct {
    uv_loop_t loop;
    endpoint server;
    proxy through;
    struct lws_context *context;
    struct lws_vhost *vhost;
} network;

// Finds the invocation's server and token. There is nothing to close after a failure.
bool network_open(network *self, const invocation *call, failure *why);
// Runs the loop until it is idle, so first close its connections and other handles.
void network_close(network *self);

// One exchange at a time, as many times as it is dialled.
typedef struct connection connection;

typedef struct {
    // Gets the libwebsockets callbacks of the exchange. Non-zero closes the connection.
    int (*on_event)(void *context, struct lws *wsi, enum lws_callback_reasons reason, void *in, size_t size);
    // Called from the loop once for each dial, when the connection has closed or could not be made.
    void (*on_end)(void *context, const failure *why);
    void *context;
} connection_listener;

connection *connection_create(network *net, connection_listener listener);
// The listener hears no more.
void connection_destroy(connection *self);

// A NULL method opens a WebSocket. The path follows the server's prefix.
void connection_dial(connection *self, const char *method, const char *path);
// Ends the exchange if it takes longer than this from now. A dial allows 10 seconds; 0 is for ever.
void connection_allow(connection *self, unsigned seconds);
// NULL while there is none.
struct lws *connection_socket(const connection *self);
// Ends the exchange now. Safe inside on_event.
void connection_hang_up(connection *self);
