// Wires the viewers' side of a server to a world that runs elsewhere. It keeps nothing but what they are watching.
#include "common/memory.h"
#include "server/app/endpoints/listening.h"
#include "server/app/endpoints/news_followers.h"
#include "server/app/endpoints/routes.h"
#include "server/app/endpoints/viewers.h"
#include "server/app/gateway/remote_routes.h"
#include "server/app/gateway/remote_sessions.h"
#include "server/app/reports/metrics.h"
#include "server/app/tools/event_loop.h"
#include "server/app/tools/supervisor.h"
#include "server/app/tools/tools.h"
#include "server/stream/relay/mirror.h"

#include <stdlib.h>
#include <string.h>

enum { REVIEWS_TO_ANNOUNCE_UNJOINED = 3 };

// An overloaded gateway makes no frames of an update this old, or it would fall ever further behind.
static const double stale_update_seconds = 0.25;

typedef struct {
    event_loop loop;
    uv_timer_t review;
    settings *settings;
    const char *unannounced_url; // NULL once it has been printed
    uint32_t reviews;

    uplink uplink;
    remote_sessions sessions;
    remote_routes routes;
    news_followers followers;
    mirror *mirror; // NULL while there is no link
    viewers viewers;
    net_server *net;
} gateway;

static void announce(gateway *self) {
    if (self->unannounced_url) event_loop_announce(self->unannounced_url);
    self->unannounced_url = NULL;
}

static void ask_for_debug(void *context, uint32_t asker, rect area) {
    gateway *self = context;
    packet_writer *out = uplink_begin(&self->uplink, LINK_ASK_DEBUG, asker);
    const float edges[] = {area.left, area.top, area.right, area.bottom};
    for (size_t i = 0; i < COUNT_OF(edges); i++) packet_put_float(out, edges[i]);
    uplink_send(&self->uplink);
}

static void on_joined(void *context) {
    gateway *self = context;
    self->mirror = mirror_create(ask_for_debug, self);
    net_server_turn_away(self->net, NULL, NULL);
}

static void on_lost(void *context) {
    gateway *self = context;
    net_server_turn_away(self->net, UPLINK_MISSING, "no_link");
    remote_routes_abandon(&self->routes);
    mirror_destroy(self->mirror);
    self->mirror = NULL;
}

// They come straight after the admission, so the gateway is ready once it has them.
static void hear_settings(gateway *self, packet *in) {
    bool changed = false;
    for (size_t i = 0; i < COUNT_OF(link_shared_settings); i++) {
        setting *row = &self->settings->all[link_shared_settings[i]];
        const char *text = packet_take_text(in);
        double before = row->value.number;
        in->broken |= !text || !setting_offer(row, text, SOURCE_LIVE, NULL);
        changed |= row->value.number != before;
    }
    if (changed) viewers_follow_settings(&self->viewers, self->settings);
    announce(self);
}

static void hear_update(gateway *self, packet *in, double waited) {
    in->broken = !mirror_read_update(self->mirror, in);
    if (in->broken) return;
    if (waited < stale_update_seconds) {
        stream_update_from(self->viewers.stream, mirror_source(self->mirror), uv_hrtime());
        viewers_offer_frames(&self->viewers);
    }
    if (mirror_write_wants(self->mirror, link_begin(&self->uplink.draft, LINK_WANTS))) uplink_send(&self->uplink);
}

static void hear_debug(gateway *self, packet *in) {
    uint32_t asker = (uint32_t)packet_take_whole(in, UINT32_MAX);
    packet_bytes section = packet_take_bytes(in);
    if (!in->broken) mirror_keep_debug(self->mirror, asker, section);
}

static void on_packet(void *context, link_kind kind, packet *in, double waited) {
    gateway *self = context;
    switch (kind) {
    case LINK_UPDATE: hear_update(self, in, waited); break;
    case LINK_SETTINGS: hear_settings(self, in); break;
    case LINK_ANNOUNCEMENT: viewers_announce(&self->viewers, packet_take_json(in)); break;
    case LINK_DEBUG: hear_debug(self, in); break;
    case LINK_MESSAGE: remote_sessions_hear_message(&self->sessions, in); break;
    case LINK_RESPONSE: remote_routes_hear_response(&self->routes, in); break;
    case LINK_PART: remote_routes_hear_part(&self->routes, in); break;
    default: in->broken = true;
    }
}

static void on_review(uv_timer_t *timer) {
    gateway *self = timer->data;
    uplink_review(&self->uplink, net_server_statistics(self->net).peers);
    viewers_share_focus(&self->viewers);
    if (++self->reviews == REVIEWS_TO_ANNOUNCE_UNJOINED) announce(self);
    supervisor_notify("WATCHDOG=1");
}

// The world's figures are left to the world's server, so that a sum over all instances counts them once.
static void send_metrics(const gateway *self, net_request *request) {
    const metric own[] = {
        {"shoal_gateway_joined", "1 while this gateway has a link to the world's server.", self->uplink.joined},
        {"shoal_gateway_tiles", "Tiles that this gateway follows.", self->mirror ? mirror_tile_count(self->mirror) : 0},
    };
    buffer text = {0};
    metrics_print(own, COUNT_OF(own), &text);
    metrics_print_serving(self->net, self->viewers.stream, &text);
    routes_send_text(request, 200, METRICS_CONTENT_TYPE, text);
}

static void ask_world(void *context, net_request *request) {
    remote_routes_ask(&((gateway *)context)->routes, request);
}

static void on_request(void *context, net_request *request) {
    gateway *self = context;
    if (routes_answer_page(request) || news_followers_answer(&self->followers, request)) return;
    if (!request->is_post && strcmp(request->path, "/metrics") == 0) {
        send_metrics(self, request);
    } else if (!request->is_post && strcmp(request->path, "/healthz") == 0 && !self->uplink.joined) {
        buffer text = {0};
        buffer_printf(&text, "failing: %s\n", UPLINK_MISSING);
        routes_send_text(request, 503, ROUTES_PLAIN_TEXT, text);
    } else {
        ask_world(self, request);
    }
}

static void *on_peer(void *context, net_peer *peer) { return viewers_add(&((gateway *)context)->viewers, peer); }

static bool run_until_stopped(gateway *self, failure *why) {
    net_server_turn_away(self->net, UPLINK_MISSING, "no_link");
    uplink_handlers handlers = {self, on_joined, on_lost, on_packet};
    if (!uplink_open(&self->uplink, &self->loop.uv, self->settings, handlers, why)) return false;
    uv_timer_init(&self->loop.uv, &self->review);
    self->review.data = self;
    uv_timer_start(&self->review, on_review, LINK_HEARTBEAT_MS, LINK_HEARTBEAT_MS);
    news_followers_start(&self->followers, &self->loop.uv, ask_world, self);

    uv_run(&self->loop.uv, UV_RUN_DEFAULT);

    supervisor_notify("STOPPING=1");
    uv_close((uv_handle_t *)&self->review, NULL);
    news_followers_stop(&self->followers);
    net_server_turn_away(self->net, "the server is stopping", NULL);
    uplink_close(&self->uplink);
    return true;
}

bool tool_gateway(const invocation *call, failure *why) {
    net_listener listener;
    if (!bus_is_built(why) || !net_listen(settings_text(call->settings, SETTING_LISTEN), &listener, why)) return false;
    gateway *self = memory_zeroed(1, sizeof *self);
    self->settings = call->settings;
    self->unannounced_url = listener.url;
    self->sessions.uplink = self->routes.uplink = &self->uplink;
    event_loop_open(&self->loop);
    viewers_start(&self->viewers, &remote_session_methods, &self->sessions);
    viewers_follow_settings(&self->viewers, self->settings);

    net_handlers handlers = {self, on_request, on_peer, viewers_hear, viewers_take_frame, viewers_remove};
    net_rules rules = listening_rules(self->settings);
    self->net = net_server_create(&self->loop.uv, listener, &rules, &handlers, why);
    bool served = self->net && run_until_stopped(self, why);
    if (self->net) net_server_destroy(self->net);
    uplink_free(&self->uplink);
    viewers_stop(&self->viewers);
    event_loop_close(&self->loop);
    free(self);
    return served;
}
