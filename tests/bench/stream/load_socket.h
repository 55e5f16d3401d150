// Just enough of a WebSocket client for shoald on loopback. libwebsockets' client reads a byte at a time, and would
// need a whole core for a thousand viewers.
#pragma once

#include "common/buffer.h"

#include <stdbool.h>
#include <uv.h>

typedef struct load_socket load_socket;

typedef struct {
    void (*opened)(load_socket *self);
    void (*message)(load_socket *self, uint8_t *bytes, size_t size);
    void (*lost)(load_socket *self);
} load_socket_handlers;

struct load_socket {
    uv_tcp_t tcp; // first, so that its callbacks can find the rest
    uv_connect_t connecting;
    const load_socket_handlers *handlers;
    int port;
    bool open, listening;
    buffer unread;
};

void load_socket_connect(load_socket *self, uv_loop_t *loop, int port, const load_socket_handlers *handlers);
// The message is under 126 bytes.
void load_socket_send(load_socket *self, const buffer *message);
// While it does not listen, it reads nothing and delivers nothing.
void load_socket_listen(load_socket *self, bool listening);
