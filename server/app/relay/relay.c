#include "server/app/relay/relay.h"

#include "common/log.h"
#include "common/memory.h"
#include "server/app/relay/relayed_requests.h"
#include "server/app/relay/relayed_sessions.h"
#include "server/stream/relay/broadcast.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct relay {
    relay_def def;
    bus *bus;
    channel_writer to_all;
    relay_outbox outbox;
    broadcast *broadcast;
    LIST_HEAD(, gateway_link) links;
    registry links_by_gateway;
    uint32_t focuses_left;
};

static void end_link(relay *self, gateway_link *link, const char *reason) {
    log_info("gateway %016" PRIx64 " is gone: %s", link->gateway, reason);
    packet_put_text(link_begin(&self->outbox.draft, LINK_DISMISS), reason);
    gateway_link_send(link);
    relayed_sessions_end(link);
    relayed_requests_end(link);
    LIST_REMOVE(link, links);
    registry_remove(&self->links_by_gateway, link);
    self->def.totals->viewers -= link->viewers;
    stream_set_relayed(self->def.stream, --self->def.totals->gateways > 0);
    buffer_free(&link->from.gathered);
    free(link);
}

static void end_all_links(relay *self, const char *reason) {
    for (gateway_link *link; (link = registry_any(&self->links_by_gateway));) end_link(self, link, reason);
}

static gateway_link *begin_link(relay *self, const fragment *first) {
    gateway_link *link = memory_zeroed(1, sizeof *link);
    *link = (gateway_link){.gateway = first->sender, .outbox = &self->outbox, .from.id = first->id};
    link->to = (channel_writer){.bus = self->bus, .sender = self->to_all.sender, .id = first->id};
    link_subject(self->def.settings, LINK_SUBJECT_GATEWAY, first->sender, link->to.subject);
    LIST_INSERT_HEAD(&self->links, link, links);
    registry_add(&self->links_by_gateway, link);
    self->def.totals->gateways++;
    return link;
}

static void hear_join(relay *self, gateway_link *link, packet *in) {
    const char *version = packet_take_text(in);
    in->broken |= !version || strcmp(version, LINK_VERSION) != 0;
    if (in->broken) return;
    log_info("gateway %016" PRIx64 " has joined", link->gateway);
    packet_put_whole(gateway_link_begin(link, LINK_ADMIT, self->to_all.id), self->to_all.seq);
    gateway_link_send(link);
    relay_share_settings(self);
    broadcast_repeat_bulletin(self->broadcast);
    stream_set_relayed(self->def.stream, true);
}

static void hear_report(relay *self, gateway_link *link, packet *in) {
    uint32_t viewers = (uint32_t)packet_take_whole(in, (uint64_t)setting_rules[SETTING_MAX_VIEWERS].most);
    self->def.totals->viewers += viewers - link->viewers;
    link->viewers = viewers;
}

static void hear_debug_question(relay *self, gateway_link *link, packet *in) {
    uint32_t asker = (uint32_t)packet_take_whole(in, UINT32_MAX);
    float edges[4];
    for (size_t i = 0; i < COUNT_OF(edges); i++) edges[i] = clamp_f(packet_take_float(in), 0, 1e6f);
    const tile_source *source = stream_source(self->def.stream);
    const buffer *section = source->debug(source->context, asker, (rect){edges[0], edges[1], edges[2], edges[3]});
    if (!section) return;
    packet_put_bytes(gateway_link_begin(link, LINK_DEBUG, asker), section->bytes, section->size);
    gateway_link_send(link);
}

// Returns why the link must end, or NULL.
static const char *hear(relay *self, gateway_link *link, packet *in) {
    switch ((link_kind)packet_take_whole(in, LINK_KINDS - 1)) {
    case LINK_JOIN: hear_join(self, link, in); break;
    case LINK_REPORT: hear_report(self, link, in); break;
    case LINK_WANTS: broadcast_read_wants(self->broadcast, in); break;
    case LINK_ASK_DEBUG: hear_debug_question(self, link, in); break;
    case LINK_HELLO: relayed_sessions_hear_hello(link, in, self->def.sessions); break;
    case LINK_COMMAND: relayed_sessions_hear_command(link, in); break;
    case LINK_FOCUS: relayed_sessions_hear_focus(link, in, &self->focuses_left); break;
    case LINK_CLOSE: relayed_sessions_hear_close(link, in); break;
    case LINK_REQUEST: relayed_requests_hear_request(link, in, self->def.routes); break;
    case LINK_MORE: relayed_requests_hear_more(link, in); break;
    case LINK_DONE: relayed_requests_hear_done(link, in); break;
    case LINK_LEAVE: return "it left";
    default: in->broken = true;
    }
    return in->broken ? "it is not of the server's release, " LINK_VERSION : NULL;
}

static void on_message(void *context, const bus_message *message) {
    relay *self = context;
    fragment next;
    if (!fragment_read(message, &next)) {
        log_warning("something other than a gateway publishes under nats.subject");
        return;
    }
    gateway_link *link = registry_find(&self->links_by_gateway, next.sender);
    if (next.seq == 0) {
        if (link) end_link(self, link, "it is joining again");
        link = begin_link(self, &next);
    }
    if (!link) return;
    link->missed_heartbeats = 0;
    packet in;
    channel_news news = channel_receive(&link->from, &next, &in);
    const char *ending = news == CHANNEL_BROKEN ? "a message was lost" : NULL;
    if (news == CHANNEL_PACKET) {
        ending = hear(self, link, &in);
        packet_close(&in);
    }
    if (ending) end_link(self, link, ending);
}

// The first packet of a new broadcast tells the gateways at once that their links are over, and that they may join.
static void on_connected(void *context) {
    relay *self = context;
    self->to_all.id = channel_random_id();
    self->to_all.seq = 0;
    relay_share_settings(self);
}

static void on_disconnected(void *self) { end_all_links(self, "the server lost NATS"); }

relay *relay_open(uv_loop_t *loop, const relay_def *def, failure *why) {
    relay *self = memory_zeroed(1, sizeof *self);
    *self = (relay){.def = *def, .outbox.totals = def->totals, .to_all.sender = channel_random_id()};
    bus_def wanted = {link_access(def->settings), "shoald", .context = self, on_connected, on_disconnected, on_message};
    link_subject(def->settings, LINK_SUBJECT_JOIN, 0, wanted.subjects[0]);
    link_subject(def->settings, LINK_SUBJECT_WORLD, self->to_all.sender, wanted.subjects[1]);
    link_subject(def->settings, LINK_SUBJECT_ALL, 0, self->to_all.subject);
    self->bus = self->to_all.bus = bus_open(loop, &wanted, why);
    if (!self->bus) {
        free(self);
        return NULL;
    }
    self->broadcast = broadcast_create();
    return self;
}

void relay_close(relay *self) {
    end_all_links(self, "the server is stopping");
    assert(self->def.totals->gateways == 0 && self->def.totals->viewers == 0 && self->def.totals->downloads == 0);
    bus_close(self->bus);
    broadcast_destroy(self->broadcast);
    buffer_free(&self->outbox.draft.out);
    free(self);
}

void relay_publish_update(relay *self) {
    if (LIST_EMPTY(&self->links)) return;
    broadcast_write_update(self->broadcast, stream_source(self->def.stream),
                           link_begin(&self->outbox.draft, LINK_UPDATE));
    relay_outbox_send(&self->outbox, &self->to_all);
}

void relay_announce(relay *self, const json_t *message) {
    if (LIST_EMPTY(&self->links)) return;
    packet_put_json(link_begin(&self->outbox.draft, LINK_ANNOUNCEMENT), message);
    relay_outbox_send(&self->outbox, &self->to_all);
}

void relay_share_settings(relay *self) {
    if (!self->to_all.id) return;
    link_begin(&self->outbox.draft, LINK_SETTINGS);
    for (size_t i = 0; i < COUNT_OF(link_shared_settings); i++)
        packet_put_text(&self->outbox.draft, settings_text(self->def.settings, link_shared_settings[i]));
    relay_outbox_send(&self->outbox, &self->to_all);
}

void relay_review(relay *self, uint32_t focuses) {
    self->focuses_left = focuses;
    relay_share_settings(self);
    for (gateway_link *link = LIST_FIRST(&self->links), *next = NULL; link; link = next) {
        next = LIST_NEXT(link, links);
        link_begin(&self->outbox.draft, LINK_HEARTBEAT);
        if (++link->missed_heartbeats > LINK_MISSED_HEARTBEATS)
            end_link(self, link, "it fell silent");
        else
            gateway_link_send(link);
    }
}
