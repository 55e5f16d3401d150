// One HTTP request and its response. A connection serves one and closes, which keeps late answers simple.
#pragma once

#include "server/net/internal.h"

enum { EXCHANGE_MAX_TEXTS = NET_MAX_PARAMETERS + 4 };

typedef enum { EXCHANGE_READING, EXCHANGE_WITH_HANDLER, EXCHANGE_ANSWERED } exchange_stage;

// Lives until its connection has gone and no handler holds it.
struct exchange {
    net_request request; // first, so that a request leads back to its exchange
    connection *connection;
    exchange_stage stage;
    bool wants_body; // false for HEAD
    char *texts[EXCHANGE_MAX_TEXTS];
    size_t text_count;
    bool refused; // and `why` is the answer, once the body has been read out of the way
    failure why;

    net_response response;
    buffer head;
    int file; // -1 unless the body comes from one
    size_t body_sent;

    net_part_source parts; // zeroed unless the body comes in parts
    buffer part;           // which ends at byte `parts_received` of the body
    size_t parts_received;
    bool part_wanted;
};

// Writes a short refusal at once, outside any exchange.
void http_refuse_now(connection *self, const failure *why);
void exchange_destroy(exchange *self);
