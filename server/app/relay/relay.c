#include "common/log.h"
#include "common/memory.h"
#include "server/app/relay/link.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

letter_writer *link_begin(gateway_link *self, post_kind kind, uint64_t number) {
    letter_put_whole(post_begin(&self->relay->draft, kind), number);
    return &self->relay->draft;
}

static void send_draft(relay *self, channel_writer *channel) {
    channel_send(channel, &self->draft);
    self->def.totals->bytes_published += self->draft.out.size;
}

void link_send(gateway_link *self) { send_draft(self->relay, &self->to); }

static void end_link(gateway_link *self, const char *reason) {
    relay *owner = self->relay;
    log_info("gateway %016" PRIx64 " is gone: %s", self->gateway, reason);
    letter_put_text(post_begin(&owner->draft, POST_DISMISS), reason);
    link_send(self);
    link_end_sessions(self);
    link_end_calls(self);
    LIST_REMOVE(self, links);
    registry_remove(&owner->links_by_gateway, self);
    owner->def.totals->viewers -= self->viewers;
    stream_set_relayed(owner->def.stream, --owner->def.totals->gateways > 0);
    buffer_free(&self->from.gathered);
    free(self);
}

static void end_all_links(relay *self, const char *reason) {
    for (gateway_link *link; (link = registry_any(&self->links_by_gateway));) end_link(link, reason);
}

static gateway_link *begin_link(relay *self, const fragment *first) {
    gateway_link *link = memory_zeroed(1, sizeof *link);
    *link = (gateway_link){.gateway = first->sender, .relay = self, .from.id = first->id};
    link->to = (channel_writer){.bus = self->bus, .sender = self->to_all.sender, .id = first->id};
    post_subject(self->def.settings, POST_GATEWAY, first->sender, link->to.subject);
    LIST_INSERT_HEAD(&self->links, link, links);
    registry_add(&self->links_by_gateway, link);
    self->def.totals->gateways++;
    return link;
}

static void hear_knock(gateway_link *self, letter *in) {
    relay *owner = self->relay;
    const char *version = letter_take_text(in);
    in->broken |= !version || strcmp(version, POST_VERSION) != 0;
    if (in->broken) return;
    log_info("gateway %016" PRIx64 " has joined", self->gateway);
    letter_put_whole(link_begin(self, POST_ADMIT, owner->to_all.id), owner->to_all.seq);
    link_send(self);
    relay_announce_settings(owner);
    broadcast_repeat_bulletin(owner->broadcast);
    stream_set_relayed(owner->def.stream, true);
}

static void hear_report(gateway_link *self, letter *in) {
    uint32_t viewers = (uint32_t)letter_take_whole(in, (uint64_t)setting_rules[SETTING_MAX_VIEWERS].most);
    self->relay->def.totals->viewers += viewers - self->viewers;
    self->viewers = viewers;
}

static void hear_wants(gateway_link *self, letter *in) { broadcast_read_wants(self->relay->broadcast, in); }

static void hear_probe(gateway_link *self, letter *in) {
    uint32_t asker = (uint32_t)letter_take_whole(in, UINT32_MAX);
    float edges[4];
    for (size_t i = 0; i < COUNT_OF(edges); i++) edges[i] = clamp_f(letter_take_float(in), 0, 1e6f);
    const tile_source *source = stream_source(self->relay->def.stream);
    const buffer *section = source->debug(source->context, asker, (rect){edges[0], edges[1], edges[2], edges[3]});
    if (!section) return;
    letter_put_bytes(link_begin(self, POST_DEBUG, asker), section->bytes, section->size);
    link_send(self);
}

// Returns why the link must end, or NULL.
static const char *hear(gateway_link *link, letter *in) {
    static void (*const hearers[POST_KINDS])(gateway_link *, letter *) = {
        [POST_KNOCK] = hear_knock,      [POST_REPORT] = hear_report,    [POST_WANTS] = hear_wants,
        [POST_PROBE] = hear_probe,      [POST_HELLO] = link_hear_hello, [POST_COMMAND] = link_hear_command,
        [POST_FOCUS] = link_hear_focus, [POST_CLOSE] = link_hear_close, [POST_REQUEST] = link_hear_request,
        [POST_MORE] = link_hear_more,   [POST_DONE] = link_hear_done,
    };
    post_kind kind = (post_kind)letter_take_whole(in, POST_KINDS - 1);
    if (kind == POST_LEAVE) return "it left";
    if (hearers[kind]) hearers[kind](link, in);
    return in->broken || !hearers[kind] ? "it is not of the server's release, " POST_VERSION : NULL;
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
        if (link) end_link(link, "it is joining again");
        link = begin_link(self, &next);
    }
    if (!link) return;
    link->silent_pulses = 0;
    letter in;
    channel_news news = channel_receive(&link->from, &next, &in);
    const char *ending = news == CHANNEL_BROKEN ? "a message was lost" : NULL;
    if (news == CHANNEL_LETTER) {
        ending = hear(link, &in);
        letter_close(&in);
    }
    if (ending) end_link(link, ending);
}

// The first letter of a new broadcast tells the gateways at once that their links are over, and that they may join.
static void on_connected(void *context) {
    relay *self = context;
    self->to_all.id = channel_random_id();
    self->to_all.seq = 0;
    relay_announce_settings(self);
}

static void on_disconnected(void *self) { end_all_links(self, "the server lost NATS"); }

relay *relay_open(uv_loop_t *loop, const relay_def *def, failure *why) {
    relay *self = memory_zeroed(1, sizeof *self);
    *self = (relay){.def = *def, .to_all.sender = channel_random_id()};
    bus_def wanted = {post_access(def->settings), "shoald", .context = self, on_connected, on_disconnected, on_message};
    post_subject(def->settings, POST_JOIN, 0, wanted.subjects[0]);
    post_subject(def->settings, POST_WORLD, self->to_all.sender, wanted.subjects[1]);
    post_subject(def->settings, POST_ALL, 0, self->to_all.subject);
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
    bus_close(self->bus);
    broadcast_destroy(self->broadcast);
    buffer_free(&self->draft.out);
    free(self);
}

void relay_publish_update(relay *self) {
    if (LIST_EMPTY(&self->links)) return;
    broadcast_write_update(self->broadcast, stream_source(self->def.stream), post_begin(&self->draft, POST_UPDATE));
    send_draft(self, &self->to_all);
}

void relay_announce_clock(relay *self) {
    if (LIST_EMPTY(&self->links)) return;
    json_t *clock = desk_clock(self->def.desk);
    letter_put_json(post_begin(&self->draft, POST_CLOCK), clock);
    json_decref(clock);
    send_draft(self, &self->to_all);
}

void relay_announce_settings(relay *self) {
    if (!self->to_all.id) return;
    post_begin(&self->draft, POST_SETTINGS);
    for (size_t i = 0; i < COUNT_OF(post_shared_settings); i++)
        letter_put_text(&self->draft, settings_text(self->def.settings, post_shared_settings[i]));
    send_draft(self, &self->to_all);
}

void relay_review(relay *self, uint32_t focuses) {
    self->focuses_left = focuses;
    relay_announce_settings(self);
    for (gateway_link *link = LIST_FIRST(&self->links), *next = NULL; link; link = next) {
        next = LIST_NEXT(link, links);
        post_begin(&self->draft, POST_PULSE);
        if (++link->silent_pulses > POST_SILENT_PULSES)
            end_link(link, "it fell silent");
        else
            link_send(link);
    }
}
