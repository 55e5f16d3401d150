// HTTP requests on the loop, one at a time.
#pragma once

#include "client/terminal/net/connection.h"

#include <stdio.h>

// What it points to must last until the answer.
typedef struct {
    const char *path;
    const char *body;  // JSON to POST, or NULL to GET
    FILE *destination; // takes the body of a success, whose answer is then JSON's true; or NULL
    // Owns `answer`, which is NULL after a failure. A refusal carries the server's own code and message.
    void (*on_answer)(void *context, json_t *answer, const failure *why);
    void *context;
} http_request;

typedef struct http_client http_client;

http_client *http_client_create(network *net);
void http_client_destroy(http_client *self);

bool http_client_is_busy(const http_client *self);
// The server's answer to the last request, if it refused; else NULL. The caller owns it.
json_t *http_client_refusal(const http_client *self);
void http_client_start(http_client *self, http_request request);
