// Wires the world, the stream and the network together on one loop.
#include "common/log.h"
#include "common/memory.h"
#include "server/app/front/audience.h"
#include "server/app/front/routes.h"
#include "server/app/tools/supervisor.h"
#include "server/app/tools/tools.h"
#include "server/app/world/desk_owner.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum { REVIEW_MS = 1000 };

static const int stop_signals[] = {SIGTERM, SIGINT, SIGHUP};

typedef struct {
    uv_loop_t loop;
    uv_async_t saved;
    uv_timer_t review;
    uv_signal_t signals[COUNT_OF(stop_signals)];
    bool stopping;

    aquarium aquarium;
    ticker ticker;
    monitor monitor;
    desk *desk;
    stream *stream;
    audience audience;
    routes routes;
    net_server *net;
} server;

static void on_beat(void *context) {
    server *self = context;
    if (stream_update(self->stream, self->aquarium.world, ticker_true_speed(&self->ticker), uv_hrtime()))
        audience_offer_frames(&self->audience);
}

static void on_clock_changed(void *context) { audience_announce_clock(&((server *)context)->audience); }

static void follow_settings(void *context) {
    server *self = context;
    const settings *chosen = self->aquarium.settings;
    log_set_level((log_level)settings_number(chosen, SETTING_LOG_LEVEL));
    stream_set_budgets(self->stream, (uint32_t)settings_number(chosen, SETTING_STREAM_BUDGET),
                       (uint32_t)settings_number(chosen, SETTING_STREAM_CAP));
    ticker_follow_settings(&self->ticker);
}

static void on_review(uv_timer_t *timer) {
    server *self = timer->data;
    ticker_review(&self->ticker);
    monitor_review(&self->monitor);
    audience_share_focus(&self->audience);
    // A restart would not cure a full disk, so the watchdog is fed for as long as the world ticks.
    if (monitor_is_ticking(&self->monitor, NULL)) supervisor_notify("WATCHDOG=1");
}

static void wake_loop(void *context) { uv_async_send(&((server *)context)->saved); }

static void on_saved(uv_async_t *handle) {
    server *self = handle->data;
    if (self->desk) desk_settle(self->desk);
}

static void on_stop_signal(uv_signal_t *handle, int number) {
    (void)number;
    server *self = handle->data;
    if (!self->stopping) uv_stop(&self->loop);
    self->stopping = true;
}

static void on_request(void *context, net_request *request) { routes_answer(&((server *)context)->routes, request); }

static bool trusts_origin(void *context, const char *origin) {
    return routes_trust_origin(((server *)context)->aquarium.settings, origin);
}

static void *on_peer(void *context, net_peer *peer) { return audience_admit(&((server *)context)->audience, peer); }

// The handles are weak, so that they outlast the sockets: a second signal must not cut the last save short.
static void open_loop(server *self) {
    uv_loop_init(&self->loop);
    uv_async_init(&self->loop, &self->saved, on_saved);
    uv_timer_init(&self->loop, &self->review);
    self->saved.data = self->review.data = self;
    uv_unref((uv_handle_t *)&self->saved);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_signal_init(&self->loop, &self->signals[i]);
        self->signals[i].data = self;
        bool under_nohup = stop_signals[i] == SIGHUP && signal(SIGHUP, SIG_IGN) == SIG_IGN;
        if (!under_nohup) uv_signal_start(&self->signals[i], on_stop_signal, stop_signals[i]);
        uv_unref((uv_handle_t *)&self->signals[i]);
    }
}

static void close_loop(server *self) {
    uv_close((uv_handle_t *)&self->saved, NULL);
    uv_close((uv_handle_t *)&self->review, NULL);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) uv_close((uv_handle_t *)&self->signals[i], NULL);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    if (uv_loop_close(&self->loop) != 0) log_warning("a handle of the event loop was left open");
}

static void run_until_stopped(server *self, const char *url) {
    ticker_start(&self->ticker, &self->loop, &self->aquarium, (ticker_handlers){self, on_beat, on_clock_changed});
    monitor_start(&self->monitor, &self->ticker, self->stream, self->net);
    follow_settings(self);
    uv_timer_start(&self->review, on_review, REVIEW_MS, REVIEW_MS);
    printf("listening on %s\n", url);
    fflush(stdout);
    supervisor_notify("READY=1");

    uv_run(&self->loop, UV_RUN_DEFAULT);

    supervisor_notify("STOPPING=1");
    ticker_stop(&self->ticker);
    uv_timer_stop(&self->review);
    desk_drain(self->desk);
    archive_stop(self->routes.archive);
    net_server_destroy(self->net);
}

static bool serve_world(server *self, const char *folder, net_listener listener, failure *why) {
    desk_def def = {&self->aquarium, &self->monitor, .settings_changed = follow_settings, .context = self};
    if (!token_load(&def.token, folder, why)) {
        close(listener.socket);
        return false;
    }
    stream_def frames = stream_default_def();
    frames.headroom = NET_HEADROOM;
    self->stream = stream_create(&frames);
    self->desk = desk_create(&def);
    audience_start(&self->audience, self->desk, self->stream);
    self->routes.desk = self->desk;
    self->routes.monitor = &self->monitor;
    self->routes.archive = archive_create(&self->loop, folder);

    net_handlers handlers = {self,          on_request,          trusts_origin,   on_peer,
                             audience_hear, audience_take_frame, audience_dismiss};
    uint32_t max_viewers = (uint32_t)settings_number(self->aquarium.settings, SETTING_MAX_VIEWERS);
    self->net = net_server_create(&self->loop, listener, max_viewers, &handlers, why);
    bool served = self->net != NULL;
    if (served) run_until_stopped(self, listener.url);

    archive_destroy(self->routes.archive);
    desk_destroy(self->desk);
    self->desk = NULL;
    stream_destroy(self->stream);
    return served;
}

bool tool_serve(const invocation *call, failure *why) {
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
