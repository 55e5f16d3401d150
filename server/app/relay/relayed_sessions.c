#include "server/app/relay/relayed_sessions.h"

#include "common/memory.h"

#include <stdlib.h>

typedef struct {
    uint64_t number;
    gateway_link *link;
    session *session;
} relayed_session;

static void send_message(void *recipient, json_t *message) {
    relayed_session *self = recipient;
    packet_put_json(gateway_link_begin(self->link, LINK_MESSAGE, self->number), message);
    gateway_link_send(self->link);
    json_decref(message);
}

static relayed_session *take_session(gateway_link *self, packet *in) {
    return registry_find(&self->sessions, packet_take_whole(in, UINT64_MAX));
}

void relayed_sessions_hear_hello(gateway_link *self, packet *in, local_sessions *sessions) {
    uint64_t number = packet_take_whole(in, UINT64_MAX);
    const char *address = packet_take_text(in);
    const char *offered = packet_take_text(in);
    in->broken |= !address;
    if (in->broken) return;
    relayed_session *relayed = registry_find(&self->sessions, number);
    if (!relayed) {
        relayed = memory_zeroed(1, sizeof *relayed);
        *relayed =
            (relayed_session){number, self, local_session_methods.open(sessions, address, send_message, relayed)};
        registry_add(&self->sessions, relayed);
    }
    local_session_methods.greet(relayed->session, offered);
}

void relayed_sessions_hear_command(gateway_link *self, packet *in) {
    relayed_session *relayed = take_session(self, in);
    json_t *message = packet_take_json(in);
    if (relayed && message) local_session_methods.submit(relayed->session, message);
    json_decref(message);
}

void relayed_sessions_hear_focus(gateway_link *self, packet *in, uint32_t *focuses_left) {
    relayed_session *relayed = take_session(self, in);
    vec2 centre;
    centre.x = packet_take_float(in);
    centre.y = packet_take_float(in);
    float radius = packet_take_float(in);
    if (!relayed || in->broken || *focuses_left == 0) return;
    --*focuses_left;
    local_session_methods.focus(relayed->session, centre, radius);
}

static void end_session(relayed_session *self) {
    registry_remove(&self->link->sessions, self);
    local_session_methods.close(self->session);
    free(self);
}

void relayed_sessions_hear_close(gateway_link *self, packet *in) {
    relayed_session *relayed = take_session(self, in);
    if (relayed) end_session(relayed);
}

void relayed_sessions_end(gateway_link *self) {
    for (relayed_session *relayed; (relayed = registry_any(&self->sessions));) end_session(relayed);
}
