// What the files of server/net share.
#pragma once

#include "server/net/net.h"
#include "server/net/places.h"

#include <sys/queue.h>

struct net_server {
    uv_loop_t *loop;
    net_handlers handlers;
    net_rules rules;
    net_listener listener;
    uv_poll_t arrivals;
    uv_timer_t chores;
    places places;
    bool stopping;
    struct {
        const char *words, *reason; // NULL while WebSockets are let in
    } turning_away;
    net_statistics statistics; // but for those that `places` holds
    LIST_HEAD(, exchange) exchanges;
    LIST_HEAD(, net_peer) peers;
    struct lws_context *websockets;
    struct lws_vhost *websocket_host;
    net_peer *arriving_peer; // while libwebsockets adopts its socket
};
