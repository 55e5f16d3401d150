#include "common/allowance.h"
#include "common/log.h"
#include "common/memory.h"
#include "server/net/internal.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_BACKLOG = 1 << 20, LAST_WORDS_MS = 500 };

_Static_assert(NET_HEADROOM >= LWS_PRE, "frames are written in place");

// The burst covers the acks and views that gather while a network stalls.
static const allowance_rule message_rate = {.size = 1000, .refill = 200};

typedef struct outgoing {
    STAILQ_ENTRY(outgoing) queue;
    buffer padded; // LWS_PRE bytes, then the message
} outgoing;

struct net_peer {
    LIST_ENTRY(net_peer) peers;
    connection *connection;
    void *viewer;
    buffer incoming;
    allowance messages;
    bool trusted;

    STAILQ_HEAD(, outgoing) queue;
    size_t backlog; // the queue's memory, in bytes
    bool has_frame;

    enum lws_close_status close_code; // 0 until it is dismissed
    const char *close_reason;
    uint64_t hang_up_ms;
    bool hung_up;
};

static void dismiss(net_peer *self, enum lws_close_status code, const char *reason) {
    if (self->close_code) return;
    self->close_code = code;
    self->close_reason = reason;
    self->hang_up_ms = uv_now(self->connection->server->loop) + LAST_WORDS_MS;
    if (code != LWS_CLOSE_STATUS_GOINGAWAY) log_info("closed a viewer at %s: %s", self->connection->address, reason);
}

const char *net_peer_address(const net_peer *peer) { return peer->connection->address; }

void net_peer_trust(net_peer *peer, bool trusted) { peer->trusted = trusted; }

static void drop_oldest(net_peer *self) {
    outgoing *oldest = STAILQ_FIRST(&self->queue);
    STAILQ_REMOVE_HEAD(&self->queue, queue);
    self->backlog -= oldest->padded.capacity;
    buffer_free(&oldest->padded);
    free(oldest);
}

static bool write_message(net_peer *self, uint8_t *bytes, size_t size) {
    self->connection->server->statistics.bytes_sent += size;
    return lws_write(self->connection->link, bytes, size, LWS_WRITE_BINARY) >= 0;
}

static bool write_frame(net_peer *self) {
    size_t size = 0;
    uint8_t *frame = self->connection->server->handlers.peer_frame(self->viewer, &size);
    return !frame || write_message(self, frame, size);
}

void net_peer_send(net_peer *peer, json_t *message) {
    if (!peer->close_code) {
        outgoing *queued = memory_zeroed(1, sizeof *queued);
        buffer_append(&queued->padded, (uint8_t[LWS_PRE]){0}, LWS_PRE);
        message_to_msgpack(message, &queued->padded);
        STAILQ_INSERT_TAIL(&peer->queue, queued, queue);
        peer->backlog += queued->padded.capacity;
        lws_callback_on_writable(peer->connection->link);
    }
    json_decref(message);
    if (peer->backlog > LARGEST_BACKLOG) dismiss(peer, LWS_CLOSE_STATUS_POLICY_VIOLATION, "its answers lie unread");
}

// Asking libwebsockets to report a socket writable takes several system calls, which cost more than the write. So a
// frame is written at once unless something is ahead of it; the library keeps whatever the socket does not take.
void net_peer_offer_frame(net_peer *peer) {
    if (peer->has_frame || peer->close_code) return;
    peer->has_frame = !STAILQ_EMPTY(&peer->queue) || lws_partial_buffered(peer->connection->link);
    if (peer->has_frame)
        lws_callback_on_writable(peer->connection->link);
    else if (!write_frame(peer))
        dismiss(peer, LWS_CLOSE_STATUS_GOINGAWAY, "the connection broke");
}

// libwebsockets allows one write for each time that it reports the socket writable.
int websocket_write(net_peer *peer) {
    if (peer->hung_up) return 0;
    bool written = true;
    const outgoing *oldest = STAILQ_FIRST(&peer->queue);
    if (oldest) {
        written = write_message(peer, oldest->padded.bytes + LWS_PRE, oldest->padded.size - LWS_PRE);
        drop_oldest(peer);
    } else if (peer->has_frame) {
        written = write_frame(peer);
        peer->has_frame = false;
    }
    if (peer->has_frame || !STAILQ_EMPTY(&peer->queue)) lws_callback_on_writable(peer->connection->link);
    return written ? 0 : -1;
}

static void refuse(net_peer *self, const failure *why) {
    self->connection->server->statistics.refusals++;
    net_peer_send(self, message_error(why));
}

static void deliver(net_peer *self) {
    failure why;
    json_t *message = NULL;
    if (lws_frame_is_binary(self->connection->link))
        message = message_from_msgpack(self->incoming.bytes, self->incoming.size, &why);
    else
        fail(&why, FAILURE_BAD_REQUEST, "messages must be binary msgpack, not text");
    if (message)
        self->connection->server->handlers.peer_message(self->viewer, message);
    else
        refuse(self, &why);
    json_decref(message);
}

int websocket_receive(net_peer *peer, const void *bytes, size_t size) {
    if (peer->close_code) return 0;
    failure why;
    double now = (double)uv_now(peer->connection->server->loop) / 1e3;
    if (peer->incoming.size + size > MESSAGE_MAX_REQUEST_SIZE) {
        fail(&why, FAILURE_TOO_LARGE, "a message may be %d bytes at most", MESSAGE_MAX_REQUEST_SIZE);
        refuse(peer, &why);
        dismiss(peer, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE, "a message was too large");
    } else if (!peer->trusted && !allowance_spend(&peer->messages, message_rate, 1, now)) {
        fail(&why, FAILURE_RATE_LIMITED, "a connection may send %g messages a second at most", message_rate.refill);
        refuse(peer, &why);
        dismiss(peer, LWS_CLOSE_STATUS_POLICY_VIOLATION, "it sent too many messages");
    } else {
        if (size > 0) buffer_append(&peer->incoming, bytes, size);
        if (!lws_is_final_fragment(peer->connection->link)) return 0;
        deliver(peer);
        peer->incoming.size = 0;
    }
    return 0;
}

int websocket_open(connection *self) {
    net_server *server = self->server;
    net_peer *peer = self->peer = memory_zeroed(1, sizeof *peer);
    peer->connection = self;
    STAILQ_INIT(&peer->queue);
    LIST_INSERT_HEAD(&server->peers, peer, peers);
    server->statistics.peers++;
    peer->viewer = server->handlers.peer_opened(server->handlers.context, peer);
    return 0;
}

void websocket_detach(connection *self) {
    net_peer *peer = self->peer;
    if (!peer) return;
    self->peer = NULL;
    self->server->handlers.peer_closed(peer->viewer);
    self->server->statistics.peers--;
    LIST_REMOVE(peer, peers);
    while (!STAILQ_EMPTY(&peer->queue)) drop_oldest(peer);
    buffer_free(&peer->incoming);
    free(peer);
}

void net_server_turn_away(net_server *self, const char *reason) {
    self->turning_away = reason;
    for (net_peer *peer = LIST_FIRST(&self->peers); peer && reason; peer = LIST_NEXT(peer, peers))
        dismiss(peer, LWS_CLOSE_STATUS_GOINGAWAY, reason);
}

// Closing from inside a callback would lose the close code, so it is done from a timer.
void websocket_reap(net_server *server) {
    for (net_peer *peer = LIST_FIRST(&server->peers), *next = NULL; peer; peer = next) {
        next = LIST_NEXT(peer, peers);
        if (!peer->close_code || peer->hung_up) continue;
        if (!STAILQ_EMPTY(&peer->queue) && uv_now(server->loop) < peer->hang_up_ms) continue;
        peer->hung_up = true;
        struct lws *link = peer->connection->link;
        lws_close_reason(link, peer->close_code, (unsigned char *)peer->close_reason, strlen(peer->close_reason));
        lws_set_timeout(link, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
    }
}
