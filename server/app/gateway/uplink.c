#include "server/app/gateway/uplink.h"

#include "common/log.h"

#include <string.h>

enum { OWN_SUBJECT, BROADCAST_SUBJECT, MISSED_HEARTBEATS_TO_COMPLAIN = 2 };

packet_writer *uplink_begin(uplink *self, link_kind kind, uint64_t number) {
    packet_put_whole(link_begin(&self->draft, kind), number);
    return &self->draft;
}

void uplink_send(uplink *self) {
    if (self->joined) channel_send(&self->to_world, &self->draft);
}

// Each attempt is a new link, so a late answer to an earlier one is ignored.
static void ask_to_join(uplink *self) {
    self->to_world.id = self->from_world.id = channel_random_id();
    self->to_world.seq = self->from_world.seq = self->from_world.gathered.size = 0;
    link_subject(self->settings, LINK_SUBJECT_JOIN, 0, self->to_world.subject);
    packet_put_text(link_begin(&self->draft, LINK_JOIN), LINK_VERSION);
    channel_send(&self->to_world, &self->draft);
}

static void leave(uplink *self) {
    link_begin(&self->draft, LINK_LEAVE);
    uplink_send(self);
    self->from_world.id = 0;
    if (!self->joined) return;
    self->joined = false;
    self->handlers.lost(self->handlers.context);
}

static void give_up(uplink *self, const char *reason) {
    if (strcmp(reason, self->complaint.message) != 0) log_warning("no link to the world's server: %s", reason);
    fail(&self->complaint, FAILURE_UNAVAILABLE, "%s", reason);
    self->missed_heartbeats = 0;
    leave(self);
}

static void hear_admission(uplink *self, uint64_t server, packet *in) {
    self->broadcast.id = packet_take_whole(in, UINT64_MAX);
    self->broadcast.seq = packet_take_whole(in, UINT64_MAX);
    self->broadcast.gathered.size = 0;
    in->broken |= self->joined;
    if (in->broken) return;
    link_subject(self->settings, LINK_SUBJECT_WORLD, server, self->to_world.subject);
    log_info("joined the world's server");
    *self->complaint.message = '\0';
    self->joined = true;
    self->handlers.joined(self->handlers.context);
}

static void hear(uplink *self, uint64_t server, packet *in, double waited) {
    link_kind kind = (link_kind)packet_take_whole(in, LINK_KINDS - 1);
    const char *reason = kind == LINK_DISMISS ? packet_take_text(in) : NULL;
    if (reason) {
        failure why;
        fail(&why, FAILURE_UNAVAILABLE, "it let this gateway go, as %s", reason);
        give_up(self, why.message);
    } else if (kind == LINK_ADMIT) {
        hear_admission(self, server, in);
    } else if (kind != LINK_HEARTBEAT && self->joined) {
        self->handlers.heard(self->handlers.context, kind, in, waited);
    }
    if (in->broken) give_up(self, "it sent something that this release cannot read");
}

static void meet_other_broadcast(uplink *self, const fragment *next) {
    if (self->joined) give_up(self, "it has restarted or reconnected, or two worlds share one nats.subject");
    if (next->seq == 0) ask_to_join(self);
}

static void on_message(void *context, const bus_message *message) {
    uplink *self = context;
    fragment next;
    if (!fragment_read(message, &next)) {
        log_warning("something other than a world's server publishes under nats.subject");
        return;
    }
    bool to_all = message->subject == BROADCAST_SUBJECT;
    channel_reader *channel = to_all ? &self->broadcast : &self->from_world;
    if (to_all && next.id != channel->id) meet_other_broadcast(self, &next);
    if (next.id != channel->id || (to_all && !self->joined)) return;
    if (!to_all) self->missed_heartbeats = 0;
    packet in;
    channel_news news = channel_receive(channel, &next, &in);
    if (news == CHANNEL_BROKEN) give_up(self, "a message was lost");
    if (news != CHANNEL_PACKET) return;
    hear(self, next.sender, &in, message->waited);
    packet_close(&in);
}

static void on_connected(void *context) {
    uplink *self = context;
    self->connected = true;
    self->missed_heartbeats = 0;
    ask_to_join(self);
}

static void on_disconnected(void *context) {
    uplink *self = context;
    self->connected = false;
    leave(self);
}

void uplink_review(uplink *self, uint32_t viewers) {
    if (!self->connected) return;
    self->missed_heartbeats++;
    if (self->joined && self->missed_heartbeats > LINK_MISSED_HEARTBEATS) give_up(self, "it fell silent");
    if (!self->joined && self->missed_heartbeats > MISSED_HEARTBEATS_TO_COMPLAIN)
        give_up(self, "none answers; it must run with the same nats.url and nats.subject");
    if (!self->joined) ask_to_join(self);
    uplink_begin(self, LINK_REPORT, viewers);
    uplink_send(self);
}

bool uplink_open(uplink *self, uv_loop_t *loop, const settings *chosen, uplink_handlers handlers, failure *why) {
    *self = (uplink){.settings = chosen, .handlers = handlers, .to_world.sender = channel_random_id()};
    bus_def wanted = {link_access(chosen), "shoald gateway", .context = self,
                      on_connected,        on_disconnected,  on_message};
    link_subject(chosen, LINK_SUBJECT_GATEWAY, self->to_world.sender, wanted.subjects[OWN_SUBJECT]);
    link_subject(chosen, LINK_SUBJECT_ALL, 0, wanted.subjects[BROADCAST_SUBJECT]);
    self->to_world.bus = bus_open(loop, &wanted, why);
    return self->to_world.bus != NULL;
}

void uplink_close(uplink *self) {
    leave(self);
    bus_close(self->to_world.bus);
}

void uplink_free(uplink *self) {
    buffer_free(&self->draft.out);
    buffer_free(&self->from_world.gathered);
    buffer_free(&self->broadcast.gathered);
}
