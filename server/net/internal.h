// What the files of server/net share.
#pragma once

#include "server/net/net.h"

#include <libwebsockets.h>
#include <sys/queue.h>

typedef struct exchange exchange; // one HTTP request and its response

// An accepted socket. It carries one exchange, or becomes a peer.
typedef struct {
    net_server *server;
    struct lws *link;
    char address[NET_ADDRESS_SIZE];
    exchange *exchange;
    net_peer *peer;
} connection;

struct net_server {
    uv_loop_t *loop;
    net_handlers handlers;
    net_listener listener;
    uv_poll_t arrivals;
    uv_timer_t chores;
    struct lws_context *context;
    struct lws_vhost *host;
    uint32_t max_peers, max_connections;
    bool stopping;
    const char *turning_away; // why, or NULL
    net_statistics statistics;
    LIST_HEAD(, net_peer) peers;
};

// A copy of a request header, or NULL if it is absent. The caller frees it.
char *http_header(const connection *self, enum lws_token_indexes header);
// These return what libwebsockets expects of its callback.
int http_begin(connection *self, const char *path);
int http_receive(connection *self, const void *bytes, size_t size);
int http_finish_body(connection *self);
int http_write(connection *self);
int http_confirm_upgrade(connection *self, const char *protocol);
void http_detach(connection *self);

int websocket_open(connection *self);
int websocket_receive(net_peer *peer, const void *bytes, size_t size);
int websocket_write(net_peer *peer);
void websocket_detach(connection *self);
// Hangs up on the peers that were dismissed, once their last words are out.
void websocket_reap(net_server *server);
