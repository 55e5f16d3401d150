#include "server/app/world/session.h"

#include "common/memory.h"
#include "protocol/message.h"

#include <stdlib.h>

typedef struct {
    desk *desk;
    caller caller;
    desk_reply *reply;
    void *recipient;
} desk_session;

static session *open_session(void *front_desk, desk_reply *reply, void *recipient) {
    desk_session *self = memory_zeroed(1, sizeof *self);
    *self = (desk_session){front_desk, {.actor = desk_new_actor(front_desk)}, reply, recipient};
    return (session *)self;
}

static void greet(session *opened, const char *token) {
    desk_session *self = (desk_session *)opened;
    failure why;
    if (!desk_identify(self->desk, &self->caller, token, &why)) self->reply(self->recipient, message_error(&why));
    self->reply(self->recipient, desk_welcome(self->desk, &self->caller));
    self->reply(self->recipient, desk_clock(self->desk));
}

static void submit(session *opened, const json_t *message) {
    desk_session *self = (desk_session *)opened;
    desk_submit(self->desk, &self->caller, message, self->reply, self->recipient);
}

static void focus(session *opened, vec2 centre, float radius) {
    desk_session *self = (desk_session *)opened;
    desk_focus(self->desk, &self->caller, centre, radius);
}

static void close_session(session *opened) {
    desk_session *self = (desk_session *)opened;
    desk_forget(self->desk, self->recipient);
    free(self);
}

const session_methods desk_sessions = {open_session, greet, submit, focus, close_session};
