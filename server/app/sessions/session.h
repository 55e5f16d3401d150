// One WebSocket viewer's dealings with the world, in messages only, so that the world may be on another machine.
#pragma once

#include "common/maths.h"

#include <jansson.h>

typedef struct session session;

// Takes the reference to the message.
typedef void session_reply(void *recipient, json_t *message);

typedef struct {
    // Every message for the viewer goes to `reply`, at once or later. `address` is as in net_request.
    session *(*open)(void *sessions, const char *address, session_reply *reply, void *recipient);
    // Answered by `welcome` and `clock`. A wrong token gets an `error` first, and counts as none.
    void (*greet)(session *self, const char *token);
    // Answered by one `result`. It must have greeted.
    void (*submit)(session *self, const json_t *command);
    // Says where the viewer looks. Unless the world's detail is tiered, it never hears of it.
    void (*focus)(session *self, vec2 centre, float radius);
    // Drops the replies still due, and lets its leader go.
    void (*close)(session *self);
} session_methods;
