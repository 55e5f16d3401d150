// The text of one HTTP request, gathered from the pieces that http-parser finds.
#pragma once

#include "server/net/net.h"

// A zeroed one is empty.
typedef struct {
    buffer target;
    buffer headers; // name, value, name, ...: each ends in a NUL, but for the last until http_text_end_head
    bool in_value;
    buffer copies; // of pointers to the texts that it has handed out
} http_text;

void http_text_add_name(http_text *self, const char *piece, size_t size);
void http_text_add_value(http_text *self, const char *piece, size_t size);
void http_text_end_head(http_text *self);

// What these two give lasts as long as `self`.

// NULL if it is absent. The values of a repeated header are joined with commas.
const char *http_text_header(http_text *self, const char *name);
// Fills in the request's path and parameters.
bool http_text_read_target(http_text *self, net_request *request, failure *why);

void http_text_free(http_text *self);
