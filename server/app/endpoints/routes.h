// What each HTTP path answers. docs/http.md describes them.
#pragma once

#include "server/app/commands/dispatcher.h"
#include "server/app/endpoints/history_queue.h"

#define ROUTES_PLAIN_TEXT "text/plain; charset=utf-8"

typedef struct {
    dispatcher *dispatcher;
    history_queue *history;
} routes;

// Answers a request for one of the viewer's files. Returns false for any other.
bool routes_answer_page(net_request *request);
// Answers any other.
void routes_answer(routes *self, net_request *request);
// Takes the text.
void routes_send_text(net_request *request, int status, const char *content_type, buffer text);
