// HTTP and WebSocket on one port of a libuv loop, with the limits that keep one client from hurting the rest.
// It knows nothing of the world. Every call and every handler runs on the loop's thread.
#pragma once

#include "protocol/message.h"

#include <uv.h>

enum { NET_ADDRESS_SIZE = 64, NET_MAX_PARAMETERS = 16, NET_HEADROOM = 32 };

#define NET_ENDLESS SIZE_MAX

typedef struct net_server net_server;
typedef struct net_peer net_peer; // a WebSocket

typedef struct {
    const char *name, *value;
} net_parameter;

typedef struct {
    int status;
    const char *content_type;
    const char *etag;      // optional; without one, the answer may not be cached
    const char *file_name; // optional: makes it a download
    bool gzipped;
    unsigned retry_after; // seconds, or 0
    const void *bytes;    // must outlive the response, unless `owns_bytes`
    bool owns_bytes;
    size_t size; // NET_ENDLESS for one in parts that lasts as long as its connection
} net_response;

// All of its text is decoded, and lasts until the request is answered.
typedef struct net_request {
    bool is_post; // else GET or HEAD
    const char *path;
    net_parameter parameters[NET_MAX_PARAMETERS];
    size_t parameter_count;
    const char *token;   // from `Authorization: Bearer`, or NULL
    const char *address; // the client's, behind any trusted proxies, as address_name writes it
    const char *known_etags;
    const char *last_event_id;
    bool accepts_gzip, accepts_events;
    buffer body;
    const char *charset; // what follows `charset=` in its Content-Type, or NULL
    // A handler that answers later may set this, to hear that the client has gone. It must still answer.
    void (*abandoned)(void *context, struct net_request *self);
    void *abandoned_context;
    // Set only in a request that came by some other way than a socket. It takes the response, and `file` unless -1.
    void (*answer)(struct net_request *self, net_response response, int file);
} net_request;

// For whoever brought the request. It may have been answered by the time that this returns.
static inline void net_request_abandon(net_request *self) {
    if (self->abandoned) self->abandoned(self->abandoned_context, self);
}

typedef struct {
    void *context;
    // Every request must be answered exactly once, now or later, even if its client has gone by then.
    void (*request)(void *context, net_request *request);
    // Returns what the handlers below are given.
    void *(*peer_opened)(void *context, net_peer *peer);
    void (*peer_message)(void *viewer, const json_t *message);
    // One whole message with NET_HEADROOM writable bytes before it, or NULL.
    uint8_t *(*peer_frame)(void *viewer, size_t *size);
    void (*peer_closed)(void *viewer);
} net_handlers;

typedef struct {
    int socket;
    char url[NET_ADDRESS_SIZE + 32]; // http://HOST:PORT, with the port that was really bound
} net_listener;

// Binds HOST:PORT or [IPV6]:PORT. Clients wait in the kernel's queue until a server takes the listener over.
bool net_listen(const char *address, net_listener *listener, failure *why);
bool net_check_address(const char *address, failure *why);

// The texts are borrowed and read at each request, so they may change.
typedef struct {
    const char *public_url, *origins; // the sites whose pages are let in, beside the server's own
    const char *trusted_proxies;
    uint32_t most_viewers;
    uint32_t most_viewers_at_address; // 0 for the usual share
} net_rules;

// Owns the listener from here on, even if it fails. Takes fewer viewers if the system allows too few descriptors.
net_server *net_server_create(uv_loop_t *loop, net_listener listener, const net_rules *rules,
                              const net_handlers *handlers, failure *why);
// Sends what is queued and says goodbye, for a second at most. Runs the loop: close every other handle first.
void net_server_destroy(net_server *self);
// Closes every WebSocket, and refuses new ones until it is called with NULL. `words` is a short literal for people,
// and `reason` is as in failure_reason.
void net_server_turn_away(net_server *self, const char *words, const char *reason);

typedef struct {
    uint32_t connections, peers, downloads;
    uint64_t requests, refusals, bytes_sent;
} net_statistics;

net_statistics net_server_statistics(const net_server *self);

void net_respond(net_request *request, net_response response);
// Sends an open file from its start in place of `bytes`, and closes it.
void net_respond_file(net_request *request, net_response response, int file);

// A body that comes from elsewhere, as fast as the client reads it.
typedef struct {
    void *context;
    void (*wants_part)(void *context); // to be answered by one net_add_part
    void (*ended)(void *context);      // however that happened; the request is gone
} net_part_source;

void net_respond_in_parts(net_request *request, net_response response, net_part_source source);
// One must come within 30 s of the last. An empty part, which may come at any time, cuts the response short.
void net_add_part(net_request *request, const void *bytes, size_t size);

// Takes the reference. The status follows from the message's `error`, if it has one.
void net_respond_json(net_request *request, json_t *message);
void net_refuse(net_request *request, const failure *why);
// NULL if it is absent.
const char *net_request_parameter(const net_request *request, const char *name);

// As in net_request.
const char *net_peer_address(const net_peer *peer);
// Takes the reference. A peer that lets a megabyte of these pile up unread is closed.
void net_peer_send(net_peer *peer, json_t *message);
// Frames are never queued: `peer_frame` is asked for one when the socket can take it.
void net_peer_offer_frame(net_peer *peer);
// Call it before each welcome, and when its role changes. One with a token has no limit on messages a second, and may
// take one of the kept places. A peer for which there is no place is told so and closed.
void net_peer_welcome(net_peer *peer, bool has_token);
