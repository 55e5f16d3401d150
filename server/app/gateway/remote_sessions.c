#include "server/app/gateway/remote_sessions.h"

#include "common/memory.h"
#include "protocol/refusal.h"
#include "server/app/reports/json_values.h"

#include <stdlib.h>
#include <string.h>

// A flood is turned away here, and never queues in front of the world's server.
enum { MOST_UNANSWERED = 4096 };

typedef struct {
    uint64_t number;
    remote_sessions *owner;
    session_reply *reply;
    void *recipient;
    uint32_t unanswered;
    bool greeted;
    char *address;
} remote_session;

static session *open_session(void *world, const char *address, session_reply *reply, void *recipient) {
    remote_sessions *owner = world;
    remote_session *self = memory_zeroed(1, sizeof *self);
    *self = (remote_session){.number = ++owner->last_number, .owner = owner, .reply = reply, .recipient = recipient};
    self->address = memory_text_copy(address);
    registry_add(&owner->sessions, self);
    return (session *)self;
}

static bool has_room(const remote_session *self, failure *why) {
    return self->owner->unanswered < MOST_UNANSWERED ||
           fail(why, FAILURE_UNAVAILABLE, "%d commands are waiting for the world's server; try again shortly",
                MOST_UNANSWERED) ||
           refuse_as(why, "busy");
}

static void send_question(remote_session *self) {
    self->unanswered++;
    self->owner->unanswered++;
    uplink_send(self->owner->uplink);
}

static void greet(session *opened, const char *token) {
    remote_session *self = (remote_session *)opened;
    failure why;
    if (self->greeted && !has_room(self, &why)) {
        self->reply(self->recipient, message_error(&why));
        return;
    }
    self->greeted = true;
    packet_writer *out = uplink_begin(self->owner->uplink, LINK_HELLO, self->number);
    packet_put_text(out, self->address);
    packet_put_text(out, token);
    send_question(self);
}

static void submit(session *opened, const json_t *message) {
    remote_session *self = (remote_session *)opened;
    failure why;
    if (!has_room(self, &why)) {
        json_t *refusal = message_refusal(&why);
        json_object_set(refusal, "id", json_object_get(message, "id"));
        self->reply(self->recipient, refusal);
        return;
    }
    packet_put_json(uplink_begin(self->owner->uplink, LINK_COMMAND, self->number), message);
    send_question(self);
}

static void focus(session *opened, vec2 centre, float radius) {
    remote_session *self = (remote_session *)opened;
    packet_writer *out = uplink_begin(self->owner->uplink, LINK_FOCUS, self->number);
    packet_put_float(out, centre.x);
    packet_put_float(out, centre.y);
    packet_put_float(out, radius);
    uplink_send(self->owner->uplink);
}

static void close_session(session *opened) {
    remote_session *self = (remote_session *)opened;
    uplink_begin(self->owner->uplink, LINK_CLOSE, self->number);
    uplink_send(self->owner->uplink);
    self->owner->unanswered -= self->unanswered;
    registry_remove(&self->owner->sessions, self);
    free(self->address);
    free(self);
}

const session_methods remote_session_methods = {open_session, greet, submit, focus, close_session};

void remote_sessions_hear_message(remote_sessions *self, packet *in) {
    remote_session *addressee = registry_find(&self->sessions, packet_take_whole(in, UINT64_MAX));
    json_t *message = packet_take_json(in);
    const char *type = json_text_at(message, "type");
    if (!addressee || !type) {
        json_decref(message);
        return;
    }
    if (addressee->unanswered && (strcmp(type, "result") == 0 || strcmp(type, "welcome") == 0)) {
        addressee->unanswered--;
        self->unanswered--;
    }
    addressee->reply(addressee->recipient, message);
}
