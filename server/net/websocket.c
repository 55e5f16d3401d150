#include "server/net/websocket.h"

#include "common/allowance.h"
#include "common/log.h"
#include "common/memory.h"
#include "protocol/refusal.h"
#include "server/net/address.h"

#include <errno.h>
#include <fcntl.h>
#include <libwebsockets.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_BACKLOG = 1 << 20,
    LAST_WORDS_MS = 500,
    TRIAL_MS = 5000,
    LONGEST_KEY = 64,
    CLOSE_TRY_AGAIN_LATER = 1013
};

_Static_assert(NET_HEADROOM >= LWS_PRE, "frames are written in place");

// The burst covers the acks and views that gather while a network stalls.
static const allowance_rule message_rate = {.size = 1000, .refill = 200};

typedef struct outgoing {
    STAILQ_ENTRY(outgoing) queue;
    buffer padded; // LWS_PRE bytes, then the message
} outgoing;

struct net_peer {
    LIST_ENTRY(net_peer) peers;
    net_server *server;
    struct lws *link;
    char address[ADDRESS_NAME_SIZE];
    place_kind place;
    uint64_t trial_end_ms;
    void *viewer; // NULL unless the handshake is done and the socket is open
    buffer incoming;
    allowance messages;
    bool has_token;

    STAILQ_HEAD(, outgoing) queue;
    size_t backlog; // the queue's memory, in bytes
    bool has_frame;

    int close_code; // 0 until it is dismissed
    const char *close_reason;
    uint64_t hang_up_ms;
    bool hung_up;
};

static void dismiss(net_peer *self, int code, const char *reason) {
    if (self->close_code) return;
    self->close_code = code;
    self->close_reason = reason;
    self->hang_up_ms = uv_now(self->server->loop) + LAST_WORDS_MS;
    if (code != LWS_CLOSE_STATUS_GOINGAWAY) log_info("closed a viewer at %s: %s", self->address, reason);
}

const char *net_peer_address(const net_peer *peer) { return peer->address; }

static void drop_oldest(net_peer *self) {
    outgoing *oldest = STAILQ_FIRST(&self->queue);
    STAILQ_REMOVE_HEAD(&self->queue, queue);
    self->backlog -= oldest->padded.capacity;
    buffer_free(&oldest->padded);
    free(oldest);
}

static bool write_message(net_peer *self, uint8_t *bytes, size_t size) {
    self->server->statistics.bytes_sent += size;
    return lws_write(self->link, bytes, size, LWS_WRITE_BINARY) >= 0;
}

static bool write_frame(net_peer *self) {
    size_t size = 0;
    uint8_t *frame = self->server->handlers.peer_frame(self->viewer, &size);
    return !frame || write_message(self, frame, size);
}

void net_peer_send(net_peer *peer, json_t *message) {
    if (!peer->close_code) {
        outgoing *queued = memory_zeroed(1, sizeof *queued);
        buffer_append(&queued->padded, (uint8_t[LWS_PRE]){0}, LWS_PRE);
        message_to_msgpack(message, &queued->padded);
        STAILQ_INSERT_TAIL(&peer->queue, queued, queue);
        peer->backlog += queued->padded.capacity;
        lws_callback_on_writable(peer->link);
    }
    json_decref(message);
    if (peer->backlog > LARGEST_BACKLOG) dismiss(peer, LWS_CLOSE_STATUS_POLICY_VIOLATION, "its answers lie unread");
}

// Asking libwebsockets to report a socket writable takes several system calls, which cost more than the write. So a
// frame is written at once unless something is ahead of it; the library keeps whatever the socket does not take.
void net_peer_offer_frame(net_peer *peer) {
    if (peer->has_frame || peer->close_code) return;
    peer->has_frame = !STAILQ_EMPTY(&peer->queue) || lws_partial_buffered(peer->link);
    if (peer->has_frame)
        lws_callback_on_writable(peer->link);
    else if (!write_frame(peer))
        dismiss(peer, LWS_CLOSE_STATUS_GOINGAWAY, "the connection broke");
}

// libwebsockets allows one write for each time that it reports the socket writable.
static int write_next(net_peer *peer) {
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
    if (peer->has_frame || !STAILQ_EMPTY(&peer->queue)) lws_callback_on_writable(peer->link);
    return written ? 0 : -1;
}

static void refuse(net_peer *self, const failure *why) {
    self->server->statistics.refusals++;
    net_peer_send(self, message_error(why));
}

static void end_trial(net_peer *self, bool has_token) {
    places *all = &self->server->places;
    failure why;
    if (!places_admit_viewer(all, self->address, has_token, &why)) {
        refuse(self, &why);
        dismiss(self, CLOSE_TRY_AGAIN_LATER, "there is no room for it");
        return;
    }
    places_leave(all, PLACE_TRIAL, self->address);
    places_take(all, self->place = PLACE_VIEWER, self->address);
}

void net_peer_welcome(net_peer *peer, bool has_token) {
    peer->has_token = has_token;
    if (peer->place == PLACE_TRIAL && !peer->close_code) end_trial(peer, has_token);
}

static void deliver(net_peer *self) {
    failure why;
    json_t *message = NULL;
    if (lws_frame_is_binary(self->link))
        message = message_from_msgpack(self->incoming.bytes, self->incoming.size, &why);
    else
        fail(&why, FAILURE_BAD_REQUEST, "messages must be binary msgpack, not text");
    if (message)
        self->server->handlers.peer_message(self->viewer, message);
    else
        refuse(self, &why);
    json_decref(message);
}

static int receive(net_peer *peer, const void *bytes, size_t size) {
    if (peer->close_code) return 0;
    failure why;
    double now = (double)uv_now(peer->server->loop) / 1e3;
    if (peer->incoming.size + size > MESSAGE_MAX_REQUEST_SIZE) {
        fail(&why, FAILURE_TOO_LARGE, "a message may be %d bytes at most", MESSAGE_MAX_REQUEST_SIZE);
        refuse(peer, &why);
        dismiss(peer, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE, "a message was too large");
    } else if (!peer->has_token && !allowance_spend(&peer->messages, message_rate, 1, now)) {
        fail(&why, FAILURE_RATE_LIMITED, "a connection may send %g messages a second at most", message_rate.refill);
        refuse_as(&why, "too_often");
        refuse(peer, &why);
        dismiss(peer, LWS_CLOSE_STATUS_POLICY_VIOLATION, "it sent too many messages");
    } else {
        if (size > 0) buffer_append(&peer->incoming, bytes, size);
        if (!lws_is_final_fragment(peer->link)) return 0;
        deliver(peer);
        peer->incoming.size = 0;
    }
    return 0;
}

static void forget_viewer(net_peer *self) {
    if (self->viewer) self->server->handlers.peer_closed(self->viewer);
    self->viewer = NULL;
}

static void destroy(net_peer *self) {
    forget_viewer(self);
    places_leave(&self->server->places, self->place, self->address);
    LIST_REMOVE(self, peers);
    while (!STAILQ_EMPTY(&self->queue)) drop_oldest(self);
    buffer_free(&self->incoming);
    free(self);
}

// The library starts on the handshake before it returns a socket's handle, so a peer meets its own here.
static void claim(struct lws *link) {
    net_server *server = lws_context_user(lws_get_context(link));
    if (!server->arriving_peer) return;
    lws_set_opaque_user_data(link, server->arriving_peer);
    server->arriving_peer->link = link;
    server->arriving_peer = NULL;
}

static int on_event(struct lws *link, enum lws_callback_reasons reason, void *unused, void *in, size_t size) {
    (void)unused;
    if (reason == LWS_CALLBACK_SERVER_NEW_CLIENT_INSTANTIATED) claim(link);
    net_peer *peer = link ? lws_get_opaque_user_data(link) : NULL;
    if (!peer) return 0;
    switch (reason) {
    case LWS_CALLBACK_ESTABLISHED:
        peer->viewer = peer->server->handlers.peer_opened(peer->server->handlers.context, peer);
        return 0;
    case LWS_CALLBACK_RECEIVE: return peer->viewer ? receive(peer, in, size) : 0;
    case LWS_CALLBACK_SERVER_WRITEABLE: return peer->viewer ? write_next(peer) : 0;
    case LWS_CALLBACK_CLOSED: forget_viewer(peer); return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        lws_set_opaque_user_data(link, NULL);
        destroy(peer);
        return 0;
    default: return 0;
    }
}

static bool choose_place(net_server *server, const websocket_arrival *arrival, place_kind *place, failure *why) {
    if (!arrival->key || !*arrival->key || strlen(arrival->key) > LONGEST_KEY)
        return fail(why, FAILURE_BAD_REQUEST, "a WebSocket's request needs a Sec-WebSocket-Key");
    if (arrival->subprotocols && !strstr(arrival->subprotocols, MESSAGE_SUBPROTOCOL))
        return fail(why, FAILURE_BAD_REQUEST, "the subprotocol must be " MESSAGE_SUBPROTOCOL);
    if (server->turning_away.words)
        return fail(why, FAILURE_UNAVAILABLE, "%s", server->turning_away.words) ||
               refuse_as(why, server->turning_away.reason);
    *place = places_admit_viewer(&server->places, arrival->address, false, why) ? PLACE_VIEWER : PLACE_TRIAL;
    if (*place == PLACE_VIEWER) return true;
    log_warning("%s", why->message);
    return places_admit_trial(&server->places, arrival->address);
}

// The library is shown a request with only the headers that it needs, since its own parser loses some.
static void adopt(net_peer *self, int socket, const websocket_arrival *arrival) {
    buffer request = {0};
    buffer_printf(&request,
                  "GET /ws HTTP/1.1\r\nHost: shoal\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                  "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n%s\r\n",
                  arrival->key, arrival->subprotocols ? "Sec-WebSocket-Protocol: " MESSAGE_SUBPROTOCOL "\r\n" : "");
    buffer_append(&request, arrival->first_bytes, arrival->first_size);
    net_server *server = self->server;
    server->arriving_peer = self;
    lws_adopt_socket_vhost_readbuf(server->websocket_host, socket, (const char *)request.bytes, request.size);
    if (server->arriving_peer) destroy(self); // the library has closed the socket
    server->arriving_peer = NULL;
    buffer_free(&request);
}

bool websocket_open(net_server *server, const websocket_arrival *arrival, failure *why) {
    place_kind place = PLACE_VIEWER;
    if (!choose_place(server, arrival, &place, why)) return false;
    int socket = fcntl(arrival->socket, F_DUPFD_CLOEXEC, 0);
    if (socket < 0)
        return fail(why, FAILURE_UNAVAILABLE, "cannot take another viewer: %s", strerror(errno)) ||
               refuse_as(why, "server_full");
    net_peer *self = memory_zeroed(1, sizeof *self);
    *self = (net_peer){.server = server, .place = place, .trial_end_ms = uv_now(server->loop) + TRIAL_MS};
    snprintf(self->address, sizeof self->address, "%s", arrival->address);
    STAILQ_INIT(&self->queue);
    LIST_INSERT_HEAD(&server->peers, self, peers);
    places_take(&server->places, place, self->address);
    adopt(self, socket, arrival);
    return true;
}

void net_server_turn_away(net_server *self, const char *words, const char *reason) {
    self->turning_away.words = words;
    self->turning_away.reason = reason;
    for (net_peer *peer = LIST_FIRST(&self->peers); peer && words; peer = LIST_NEXT(peer, peers))
        dismiss(peer, LWS_CLOSE_STATUS_GOINGAWAY, words);
}

// Closing from inside a callback would lose the close code, so it is done from a timer.
void websockets_review(net_server *server) {
    for (net_peer *peer = LIST_FIRST(&server->peers), *next = NULL; peer; peer = next) {
        next = LIST_NEXT(peer, peers);
        if (!peer->viewer || peer->hung_up) continue;
        if (peer->place == PLACE_TRIAL && uv_now(server->loop) > peer->trial_end_ms && !peer->close_code)
            end_trial(peer, false);
        if (!peer->close_code || (!STAILQ_EMPTY(&peer->queue) && uv_now(server->loop) < peer->hang_up_ms)) continue;
        peer->hung_up = true;
        lws_close_reason(peer->link, (enum lws_close_status)peer->close_code, (unsigned char *)peer->close_reason,
                         strlen(peer->close_reason));
        lws_set_timeout(peer->link, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
    }
}

static void log_library_line(int level, const char *line) {
    (void)level;
    log_debug("libwebsockets: %.*s", (int)strcspn(line, "\n"), line);
}

bool websockets_start(net_server *server, failure *why) {
    static const struct lws_protocols protocols[] = {
        {.name = MESSAGE_SUBPROTOCOL, .callback = on_event, .rx_buffer_size = 1024, .tx_packet_size = 1 << 20}, {0}};
    static const lws_retry_bo_t keep_alive = {.secs_since_valid_ping = 20, .secs_since_valid_hangup = 60};
    void *loops[] = {server->loop};
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN | LWS_SERVER_OPTION_SKIP_SERVER_CANONICAL_NAME,
        .foreign_loops = loops,
        .pcontext = &server->websockets,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .retry_and_idle_policy = &keep_alive,
        .user = server,
        .timeout_secs = 10,
        .uid = -1,
        .gid = -1,
    };
    lws_set_log_level(LLL_ERR, log_library_line);
    server->websockets = lws_create_context(&info);
    server->websocket_host = server->websockets ? lws_create_vhost(server->websockets, &info) : NULL;
    return server->websocket_host ||
           fail(why, FAILURE_UNAVAILABLE, "libwebsockets cannot use libuv; install the package libwebsockets-evlib-uv");
}

// On a foreign loop the first call only closes the library's handles; the second frees it.
void websockets_stop(net_server *server) {
    if (server->websockets) lws_context_destroy(server->websockets);
    uv_run(server->loop, UV_RUN_DEFAULT);
    if (server->websockets) lws_context_destroy(server->websockets);
}
