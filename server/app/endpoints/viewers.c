#include "server/app/endpoints/viewers.h"

#include "client/web/embed/web_files.h"
#include "common/memory.h"
#include "common/spelling.h"
#include "protocol/commands.h"
#include "server/app/reports/json_values.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

// More or wider ones would bring back the cost that detail tiers are there to save.
enum { MOST_FOCUSES = 16, WIDEST_FOCUS = 1500 };

struct viewer {
    TAILQ_ENTRY(viewer) by_age;
    viewers *viewers;
    net_peer *peer;
    session *session;
    stream_viewer *frames; // NULL until it has said hello
    bool welcomed;         // nothing may reach it before that
    stream_view view;
};

void viewers_start(viewers *self, const session_methods *sessions, void *world) {
    stream_def frames = stream_default_def();
    frames.headroom = NET_HEADROOM;
    *self = (viewers){.sessions = sessions, .world = world, .stream = stream_create(&frames)};
    TAILQ_INIT(&self->all);
}

void viewers_stop(viewers *self) { stream_destroy(self->stream); }

void viewers_follow_settings(viewers *self, const settings *chosen) {
    stream_set_budgets(self->stream, (uint32_t)settings_number(chosen, SETTING_STREAM_BUDGET),
                       (uint32_t)settings_number(chosen, SETTING_STREAM_CAP));
}

// A welcome gives a role, and so does a change of it.
static void pass_on(void *member, json_t *message) {
    viewer *self = member;
    const char *given = json_text_at(message, "role");
    if (given)
        net_peer_welcome(self->peer,
                         strcmp(given, role_names[ROLE_OPERATOR]) == 0 || strcmp(given, role_names[ROLE_STAFF]) == 0);
    if (strcmp(json_text_at(message, "type"), "welcome") == 0) {
        const web_file *script = web_file_find("/viewer.js");
        json_add_text(message, "viewer_version", script ? script->etag : NULL);
        self->welcomed = true;
    }
    net_peer_send(self->peer, message);
}

void *viewers_add(viewers *self, net_peer *peer) {
    viewer *arrival = memory_zeroed(1, sizeof *arrival);
    *arrival = (viewer){.viewers = self,
                        .peer = peer,
                        .session = self->sessions->open(self->world, net_peer_address(peer), pass_on, arrival)};
    TAILQ_INSERT_TAIL(&self->all, arrival, by_age);
    return arrival;
}

void viewers_remove(void *member) {
    viewer *self = member;
    self->viewers->sessions->close(self->session);
    if (self->frames) stream_remove_viewer(self->viewers->stream, self->frames);
    TAILQ_REMOVE(&self->viewers->all, self, by_age);
    free(self);
}

static bool is_absent(const json_t *value) { return !value || json_is_null(value); }

static bool hear_hello(viewer *self, const json_t *message, failure *why) {
    const json_t *token = json_object_get(message, "token");
    if (!is_absent(token) && !json_is_string(token)) return fail(why, FAILURE_BAD_REQUEST, "a token must be text");
    self->viewers->sessions->greet(self->session, json_string_length(token) ? json_string_value(token) : NULL);
    if (!self->frames) self->frames = stream_add_viewer(self->viewers->stream);
    return true;
}

static bool read_number(const json_t *message, const char *key, double *number, failure *why) {
    const json_t *value = json_object_get(message, key);
    *number = json_number_value(value);
    return json_is_number(value) ||
           fail(why, FAILURE_BAD_REQUEST, "%s needs the number %s", json_text_at(message, "type"), key);
}

static bool hear_view(viewer *self, const json_t *message, failure *why) {
    stream_view view = {.debug = json_is_true(json_object_get(message, "debug"))};
    if (!read_number(message, "x", &view.x, why) || !read_number(message, "y", &view.y, why) ||
        !read_number(message, "width", &view.width, why) || !read_number(message, "height", &view.height, why) ||
        !read_number(message, "pixels", &view.pixels, why) ||
        (!is_absent(json_object_get(message, "budget")) && !read_number(message, "budget", &view.budget, why)) ||
        !stream_set_view(self->frames, &view, why))
        return false;
    self->view = view;
    return true;
}

static bool hear_ack(viewer *self, const json_t *message, failure *why) {
    double seq = 0;
    if (!read_number(message, "seq", &seq, why)) return false;
    if (seq < 0 || seq > 0x1p53 || seq != floor(seq))
        return fail(why, FAILURE_BAD_REQUEST, "seq must be a frame's seq");
    return stream_ack(self->frames, (uint64_t)seq, why);
}

static bool hear_command(viewer *self, const json_t *message, failure *why) {
    const json_t *id = json_object_get(message, "id");
    if (!json_is_number(id) && !json_is_string(id))
        return fail(why, FAILURE_BAD_REQUEST, "a command needs an id, a number or text, for its result to carry");
    self->viewers->sessions->submit(self->session, message);
    return true;
}

static bool hear(viewer *self, const json_t *message, failure *why) {
    static const struct {
        const char *type;
        bool (*hear)(viewer *, const json_t *, failure *);
    } types[] = {{"ack", hear_ack}, {"view", hear_view}, {"command", hear_command}, {"hello", hear_hello}};
    const char *type = json_text_at(message, "type");
    if (!type) return fail(why, FAILURE_BAD_REQUEST, "a message must be a map with a type");
    spelling typed = spelling_of(type);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(type, types[i].type) != 0) continue;
        if (!self->frames && types[i].hear != hear_hello) return fail(why, FAILURE_BAD_REQUEST, "send hello first");
        return types[i].hear(self, message, why);
    }
    for (size_t i = 0; i < COUNT_OF(types); i++) spelling_consider(&typed, types[i].type);
    return fail(why, FAILURE_BAD_REQUEST, "there is no message type '%s'%s", type, spelling_hint(&typed));
}

void viewers_hear(void *member, const json_t *message) {
    viewer *self = member;
    failure why;
    if (!hear(self, message, &why)) net_peer_send(self->peer, message_error(&why));
}

uint8_t *viewers_take_frame(void *member, size_t *size) {
    stream_frame frame = stream_take_frame(((viewer *)member)->frames);
    *size = frame.size;
    return frame.bytes;
}

void viewers_offer_frames(viewers *self) {
    for (viewer *member = TAILQ_FIRST(&self->all); member; member = TAILQ_NEXT(member, by_age))
        if (member->welcomed && stream_has_frame(member->frames)) net_peer_offer_frame(member->peer);
}

void viewers_announce(viewers *self, json_t *message) {
    for (viewer *member = TAILQ_FIRST(&self->all); member && message; member = TAILQ_NEXT(member, by_age))
        if (member->welcomed) net_peer_send(member->peer, json_incref(message));
    json_decref(message);
}

static float centre_of(double start, double length) { return (float)fmin(fmax(start + length / 2, 0), FLT_MAX); }

// The longest-standing viewers come first: in an exhibition those are the walls.
uint32_t viewers_share_focus(viewers *self) {
    uint32_t left = MOST_FOCUSES;
    for (viewer *member = TAILQ_FIRST(&self->all); member && left; member = TAILQ_NEXT(member, by_age)) {
        const stream_view *view = &member->view;
        if (view->width == 0) continue;
        vec2 centre = {centre_of(view->x, view->width), centre_of(view->y, view->height)};
        self->sessions->focus(member->session, centre, fmin(hypot(view->width, view->height) / 2, WIDEST_FOCUS));
        left--;
    }
    return left;
}
