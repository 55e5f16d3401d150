// One socket's HTTP request and its response. A connection serves one and closes, which keeps late answers simple.
#pragma once

#include "server/net/address.h"
#include "server/net/http_text.h"
#include "server/net/server_state.h"

#include <http_parser.h>

// How every response begins, whatever its status.
#define EXCHANGE_STATUS_LINE_START "HTTP/1.1 "

typedef enum {
    EXCHANGE_READING_HEAD,
    EXCHANGE_READING_BODY,
    EXCHANGE_WITH_HANDLER,
    EXCHANGE_WRITING,
    EXCHANGE_LINGERING, // closing on unread bytes would reset the connection, and lose the response
} exchange_stage;

// Lives until its socket is closed and no handler holds it.
typedef struct exchange {
    net_request request; // first, so that a request leads back to its exchange
    net_server *server;  // NULL once the socket is closing
    LIST_ENTRY(exchange) exchanges;
    uv_tcp_t socket;
    bool socket_is_closed;
    exchange_stage stage;
    uint64_t deadline_ms;
    ip_address direct; // the socket's other end, which may be a proxy
    char direct_name[ADDRESS_NAME_SIZE], client_name[ADDRESS_NAME_SIZE];

    http_parser parser;
    http_text text;
    size_t bytes_read;
    bool client_has_finished;   // sending; it may or may not be listening
    bool began_status_line;     // to find that out
    const char *allowed_origin; // of a trusted page, or NULL

    bool wants_body; // false for HEAD
    net_response response;
    uv_write_t write;
    buffer outgoing; // what is being written; empty between writes
    int file;        // -1 unless the body comes from one
    size_t body_sent;
    net_part_source parts; // zeroed unless the body comes in parts
} exchange;

// Takes the socket.
exchange *exchange_open(net_server *server, int socket, ip_address direct);
// It is closed unless this is called again within that time.
void exchange_allow(exchange *self, unsigned seconds);
// For a few bytes ahead of the response, which an empty socket always takes.
void exchange_write_early(exchange *self, const char *text);
// Tells a handler that holds it. Closing it again does nothing.
void exchange_close(exchange *self);
// Call it when a handler has answered. Returns false if the client has gone, and then `self` may have gone too.
bool exchange_take_back(exchange *self);
// Closes those that are overdue, or whose clients have gone.
void exchanges_review(net_server *server);
