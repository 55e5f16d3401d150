// A gateway's viewers at the desk. Their roles and budgets are kept here, and the gateway only carries messages.
#include "common/memory.h"
#include "server/app/relay/link.h"
#include "server/app/world/session.h"

#include <stdlib.h>

typedef struct {
    uint64_t number;
    gateway_link *link;
    session *session;
} relayed_session;

static void send_message(void *recipient, json_t *message) {
    relayed_session *self = recipient;
    letter_put_json(link_begin(self->link, POST_MESSAGE, self->number), message);
    link_send(self->link);
    json_decref(message);
}

static relayed_session *take_session(gateway_link *self, letter *in) {
    return registry_find(&self->sessions, letter_take_whole(in, UINT64_MAX));
}

void link_hear_hello(gateway_link *self, letter *in) {
    uint64_t number = letter_take_whole(in, UINT64_MAX);
    const char *token = letter_take_text(in);
    if (in->broken) return;
    relayed_session *relayed = registry_find(&self->sessions, number);
    if (!relayed) {
        relayed = memory_zeroed(1, sizeof *relayed);
        *relayed = (relayed_session){number, self, desk_sessions.open(self->relay->def.desk, send_message, relayed)};
        registry_add(&self->sessions, relayed);
    }
    desk_sessions.greet(relayed->session, token);
}

void link_hear_command(gateway_link *self, letter *in) {
    relayed_session *relayed = take_session(self, in);
    json_t *message = letter_take_json(in);
    if (relayed && message) desk_sessions.submit(relayed->session, message);
    json_decref(message);
}

void link_hear_focus(gateway_link *self, letter *in) {
    relayed_session *relayed = take_session(self, in);
    vec2 centre;
    centre.x = letter_take_float(in);
    centre.y = letter_take_float(in);
    float radius = letter_take_float(in);
    if (!relayed || in->broken || !self->relay->focuses_left) return;
    self->relay->focuses_left--;
    desk_sessions.focus(relayed->session, centre, radius);
}

static void end_session(relayed_session *self) {
    registry_remove(&self->link->sessions, self);
    desk_sessions.close(self->session);
    free(self);
}

void link_hear_close(gateway_link *self, letter *in) {
    relayed_session *relayed = take_session(self, in);
    if (relayed) end_session(relayed);
}

void link_end_sessions(gateway_link *self) {
    for (relayed_session *relayed; (relayed = registry_any(&self->sessions));) end_session(relayed);
}
