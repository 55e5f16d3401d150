// One WebSocket viewer's dealings with the world, in messages only, so that the world may be on another machine.
#pragma once

#include "server/app/world/desk.h"

typedef struct session session;

typedef struct {
    // Every message for the viewer goes to `reply`, at once or later.
    session *(*open)(void *world, desk_reply *reply, void *recipient);
    // Answered by `welcome` and `clock`. A wrong token gets an `error` first, and counts as none.
    void (*greet)(session *self, const char *token);
    // Answered by one `result`. It must have greeted.
    void (*submit)(session *self, const json_t *command);
    void (*focus)(session *self, vec2 centre, float radius);
    // Drops the replies still due.
    void (*close)(session *self);
} session_methods;

// For a world in this process. Its `world` is the desk.
extern const session_methods desk_sessions;
