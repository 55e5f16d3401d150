#include "server/app/gateway/far_desk.h"

#include "common/memory.h"
#include "server/app/world/json_values.h"

#include <stdlib.h>
#include <string.h>

// A flood is turned away here, and never queues in front of the world's server.
enum { MOST_UNANSWERED = 4096 };

typedef struct {
    uint64_t number;
    far_desk *desk;
    desk_reply *reply;
    void *recipient;
    uint32_t unanswered;
    bool greeted;
} far_session;

static session *open_session(void *world, desk_reply *reply, void *recipient) {
    far_desk *owner = world;
    far_session *self = memory_zeroed(1, sizeof *self);
    *self = (far_session){.number = ++owner->last_number, .desk = owner, .reply = reply, .recipient = recipient};
    registry_add(&owner->sessions, self);
    return (session *)self;
}

static bool has_room(const far_session *self, failure *why) {
    return self->desk->unanswered < MOST_UNANSWERED ||
           fail(why, FAILURE_UNAVAILABLE, "%d commands are waiting for the world's server; try again shortly",
                MOST_UNANSWERED);
}

static void send_question(far_session *self) {
    self->unanswered++;
    self->desk->unanswered++;
    uplink_send(self->desk->uplink);
}

static void greet(session *opened, const char *token) {
    far_session *self = (far_session *)opened;
    failure why;
    if (self->greeted && !has_room(self, &why)) {
        self->reply(self->recipient, message_error(&why));
        return;
    }
    self->greeted = true;
    letter_put_text(uplink_begin(self->desk->uplink, POST_HELLO, self->number), token);
    send_question(self);
}

static void submit(session *opened, const json_t *message) {
    far_session *self = (far_session *)opened;
    failure why;
    if (!has_room(self, &why)) {
        json_t *refusal = message_refusal(&why);
        json_object_set(refusal, "id", json_object_get(message, "id"));
        self->reply(self->recipient, refusal);
        return;
    }
    letter_put_json(uplink_begin(self->desk->uplink, POST_COMMAND, self->number), message);
    send_question(self);
}

static void focus(session *opened, vec2 centre, float radius) {
    far_session *self = (far_session *)opened;
    letter_writer *out = uplink_begin(self->desk->uplink, POST_FOCUS, self->number);
    letter_put_float(out, centre.x);
    letter_put_float(out, centre.y);
    letter_put_float(out, radius);
    uplink_send(self->desk->uplink);
}

static void close_session(session *opened) {
    far_session *self = (far_session *)opened;
    uplink_begin(self->desk->uplink, POST_CLOSE, self->number);
    uplink_send(self->desk->uplink);
    self->desk->unanswered -= self->unanswered;
    registry_remove(&self->desk->sessions, self);
    free(self);
}

const session_methods far_desk_sessions = {open_session, greet, submit, focus, close_session};

void far_desk_hear_message(far_desk *self, letter *in) {
    far_session *addressee = registry_find(&self->sessions, letter_take_whole(in, UINT64_MAX));
    json_t *message = letter_take_json(in);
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
