// Wires the world, the stream and the network together on one loop.
#include "common/log.h"
#include "common/memory.h"
#include "server/app/front/audience.h"
#include "server/app/front/routes.h"
#include "server/app/relay/relay.h"
#include "server/app/tools/event_loop.h"
#include "server/app/tools/supervisor.h"
#include "server/app/tools/tools.h"
#include "server/app/world/desk_owner.h"
#include "server/bus/bus.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum { REVIEW_MS = 1000 };

typedef struct {
    event_loop loop;
    uv_async_t saved;
    uv_timer_t review;

    aquarium aquarium;
    ticker ticker;
    monitor monitor;
    desk *desk;
    audience audience;
    routes routes;
    net_server *net;
    relay *relay; // NULL without nats.url
} server;

static void on_beat(void *context) {
    server *self = context;
    if (!stream_update(self->audience.stream, self->aquarium.world, ticker_true_speed(&self->ticker), uv_hrtime()))
        return;
    if (self->relay) relay_publish_update(self->relay);
    audience_offer_frames(&self->audience);
}

static void on_clock_changed(void *context) {
    server *self = context;
    audience_announce(&self->audience, desk_clock(self->desk));
    if (self->relay) relay_announce_clock(self->relay);
}

static void follow_settings(void *context) {
    server *self = context;
    const settings *chosen = self->aquarium.settings;
    log_set_level((log_level)settings_number(chosen, SETTING_LOG_LEVEL));
    audience_follow_settings(&self->audience, chosen);
    if (self->relay) relay_announce_settings(self->relay);
    ticker_follow_settings(&self->ticker);
}

static void on_food_dropped(void *context, vec2 position) {
    stream_note_food(((server *)context)->audience.stream, position);
}

static void on_review(uv_timer_t *timer) {
    server *self = timer->data;
    ticker_review(&self->ticker);
    monitor_review(&self->monitor);
    uint32_t focuses_left = audience_share_focus(&self->audience);
    if (self->relay) relay_review(self->relay, focuses_left);
    // A restart would not cure a full disk, so the watchdog is fed for as long as the world ticks.
    if (monitor_is_ticking(&self->monitor, NULL)) supervisor_notify("WATCHDOG=1");
}

static void wake_loop(void *context) { uv_async_send(&((server *)context)->saved); }

static void on_saved(uv_async_t *handle) {
    server *self = handle->data;
    if (self->desk) desk_settle(self->desk);
}

static void on_request(void *context, net_request *request) {
    if (!routes_answer_page(request)) routes_answer(&((server *)context)->routes, request);
}

static bool trusts_origin(void *context, const char *origin) {
    return routes_trust_origin(((server *)context)->aquarium.settings, origin);
}

static void *on_peer(void *context, net_peer *peer) { return audience_admit(&((server *)context)->audience, peer); }

static void open_loop(server *self) {
    event_loop_open(&self->loop);
    uv_async_init(&self->loop.uv, &self->saved, on_saved);
    uv_timer_init(&self->loop.uv, &self->review);
    self->saved.data = self->review.data = self;
    uv_unref((uv_handle_t *)&self->saved);
}

static void close_loop(server *self) {
    uv_close((uv_handle_t *)&self->saved, NULL);
    uv_close((uv_handle_t *)&self->review, NULL);
    event_loop_close(&self->loop);
}

static bool has_gateways(const settings *chosen) { return *settings_text(chosen, SETTING_NATS_URL); }

static bool open_relay(server *self, failure *why) {
    relay_def def = {self->aquarium.settings, self->desk, &self->routes, self->audience.stream,
                     &self->monitor.gateways};
    return !has_gateways(def.settings) || (self->relay = relay_open(&self->loop.uv, &def, why));
}

static void run_until_stopped(server *self, const char *url) {
    monitor_start(&self->monitor, &self->ticker, self->audience.stream, self->net);
    ticker_start(&self->ticker, &self->loop.uv, &self->aquarium, (ticker_handlers){self, on_beat, on_clock_changed});
    follow_settings(self);
    uv_timer_start(&self->review, on_review, REVIEW_MS, REVIEW_MS);
    event_loop_announce(url);

    uv_run(&self->loop.uv, UV_RUN_DEFAULT);

    supervisor_notify("STOPPING=1");
    ticker_stop(&self->ticker);
    uv_timer_stop(&self->review);
    desk_drain(self->desk);
    archive_stop(self->routes.archive);
    if (self->relay) relay_close(self->relay);
    self->relay = NULL;
}

static bool serve_world(server *self, const char *folder, net_listener listener, failure *why) {
    desk_def def = {&self->aquarium, &self->monitor, .settings_changed = follow_settings, on_food_dropped,
                    .context = self};
    if (!token_load(&def.token, folder, why)) {
        close(listener.socket);
        return false;
    }
    self->desk = desk_create(&def);
    audience_start(&self->audience, &desk_sessions, self->desk);
    stream_use_pool(self->audience.stream, self->aquarium.pool);
    self->routes.desk = self->desk;
    self->routes.monitor = &self->monitor;
    self->routes.archive = archive_create(&self->loop.uv, folder);

    net_handlers handlers = {self,          on_request,          trusts_origin,   on_peer,
                             audience_hear, audience_take_frame, audience_dismiss};
    uint32_t max_viewers = (uint32_t)settings_number(self->aquarium.settings, SETTING_MAX_VIEWERS);
    self->net = net_server_create(&self->loop.uv, listener, max_viewers, &handlers, why);
    bool served = self->net && open_relay(self, why);
    if (served) run_until_stopped(self, listener.url);
    if (self->net) net_server_destroy(self->net);

    archive_destroy(self->routes.archive);
    desk_destroy(self->desk);
    self->desk = NULL;
    audience_stop(&self->audience);
    return served;
}

bool tool_serve(const invocation *call, failure *why) {
    if (has_gateways(call->settings) && !bus_is_built(why)) return false;
    // The port comes first, so that a busy one leaves the data folder untouched.
    net_listener listener;
    if (!net_listen(settings_text(call->settings, SETTING_LISTEN), &listener, why)) return false;
    server *self = memory_zeroed(1, sizeof *self);
    open_loop(self);
    bool served = aquarium_open(&self->aquarium, call->settings, &(aquarium_def){call->folder, wake_loop, self}, why);
    if (served) {
        served = serve_world(self, call->folder, listener, why);
        uint64_t tick = sim_summarise(self->aquarium.world).tick;
        served = aquarium_close(&self->aquarium, served ? why : NULL) && served;
        if (served) log_info("stopped, and saved at tick %" PRIu64, tick);
    } else {
        close(listener.socket);
    }
    close_loop(self);
    free(self);
    return served;
}
