// Wires the world, the stream and the network together on one loop.
#include "common/log.h"
#include "common/memory.h"
#include "server/app/commands/dispatcher.h"
#include "server/app/endpoints/listening.h"
#include "server/app/endpoints/news_followers.h"
#include "server/app/endpoints/routes.h"
#include "server/app/endpoints/viewers.h"
#include "server/app/programme/player.h"
#include "server/app/relay/relay.h"
#include "server/app/reports/json_values.h"
#include "server/app/reports/world_reports.h"
#include "server/app/sessions/local_sessions.h"
#include "server/app/tools/event_loop.h"
#include "server/app/tools/supervisor.h"
#include "server/app/tools/tools.h"
#include "server/bus/bus.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { REVIEW_MS = 1000 };

typedef struct {
    event_loop loop;
    uv_async_t saved;
    uv_timer_t review;

    const char *folder;
    uint64_t files_lost; // as the store last said
    hosted_world hosted;
    tick_loop clock;
    monitor monitor;
    access_control access;
    dispatcher dispatcher;
    local_sessions sessions;
    viewers viewers;
    routes routes;
    news_followers followers;
    time_t programme_minute; // when viewers were last told what comes next
    bool programme_told;     // and that there was something
    net_server *net;
    relay *relay; // NULL without nats.url
} server;

static void on_stepped(void *context) {
    server *self = context;
    local_sessions_follow_leads(&self->sessions);
    if (!stream_update(self->viewers.stream, self->hosted.world, tick_loop_true_speed(&self->clock), uv_hrtime()))
        return;
    if (self->relay) relay_publish_update(self->relay);
    viewers_offer_frames(&self->viewers);
}

// Sends a message to every viewer, here and at the gateways, and takes the reference.
static void announce(server *self, json_t *message) {
    if (self->relay) relay_announce(self->relay, message);
    viewers_announce(&self->viewers, message);
}

static void on_clock_changed(void *context) { announce(context, monitor_clock(&((server *)context)->monitor)); }

// Each minute too, since the wall's clock may have been set.
static void announce_programme(void *context) {
    server *self = context;
    time_t now = time(NULL);
    programme_look_ahead(self->hosted.programme, self->hosted.settings, now);
    json_t *upcoming = programme_upcoming(self->hosted.programme, now);
    if (self->programme_told || json_array_size(upcoming) > 0)
        announce(self, json_pack("{s:s, s:O}", "type", "change", "programme", upcoming));
    self->programme_told = json_array_size(upcoming) > 0;
    self->programme_minute = now / 60;
    json_decref(upcoming);
}

static void follow_settings(server *self) {
    const settings *chosen = self->hosted.settings;
    log_set_level((log_level)settings_number(chosen, SETTING_LOG_LEVEL));
    access_follow_settings(&self->access);
    local_sessions_follow_settings(&self->sessions);
    viewers_follow_settings(&self->viewers, chosen);
    if (self->relay) relay_share_settings(self->relay);
    tick_loop_follow_settings(&self->clock);
}

static bool has_setting(const json_t *rows, setting_id id) {
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (strcmp(json_text_at(json_array_get(rows, i), "key"), setting_rules[id].key) == 0) return true;
    return false;
}

static void on_settings_changed(void *context, const json_t *rows) {
    server *self = context;
    follow_settings(self);
    json_t *change = json_pack("{s:s, s:O}", "type", "change", "settings", rows);
    if (has_setting(rows, SETTING_PUBLIC_URL))
        json_add_text(change, "public_url", settings_text(self->hosted.settings, SETTING_PUBLIC_URL));
    if (has_setting(rows, SETTING_CREATURES) || has_setting(rows, SETTING_CREATURE_NAMES))
        json_object_set_new(change, "creatures", report_creature_rules(self->hosted.settings));
    announce(self, change);
    if (has_setting(rows, SETTING_OPEN_HOURS) || has_setting(rows, SETTING_HOLIDAYS)) announce_programme(self);
}

static void on_species_renamed(void *context, uint64_t id, const char *name) {
    announce(context,
             json_pack("{s:s, s:{s:I, s:s}}", "type", "change", "renamed", "id", (json_int_t)id, "name", name));
}

static void on_food_dropped(void *context, vec2 position) {
    stream_note_food(((server *)context)->viewers.stream, position);
}

static void on_input_applied(void *context) {
    server *self = context;
    stream_note_arrivals(self->viewers.stream, self->hosted.world);
}

static void on_token_revoked(void *context, const char *name) {
    local_sessions_revoke(&((server *)context)->sessions, name);
}

// Not whenever the token is missing, since deleting it before a restart is the way to change it.
static void follow_lost_files(server *self) {
    store_health disk = store_health_of(self->hosted.store);
    if (disk.files_lost == self->files_lost || !disk.saving) return;
    self->files_lost = disk.files_lost;
    token_write_if_missing(&self->access.token, self->folder);
    named_tokens_write_if_missing(&self->access.named);
}

static void on_review(uv_timer_t *timer) {
    server *self = timer->data;
    local_sessions_follow_visits(&self->sessions);
    attendance_review(&self->hosted.attendance, self->hosted.store, false);
    tick_loop_review(&self->clock);
    if (programme_play(&self->dispatcher) || time(NULL) / 60 != self->programme_minute) announce_programme(self);
    monitor_review(&self->monitor);
    follow_lost_files(self);
    accounts_forget_settled(&self->access.accounts, clock_seconds());
    uint32_t focuses_left = viewers_share_focus(&self->viewers);
    if (self->relay) relay_review(self->relay, focuses_left);
    // A restart would not cure a full disk, so the watchdog is fed for as long as the world ticks.
    if (monitor_is_ticking(&self->monitor, NULL)) supervisor_notify("WATCHDOG=1");
}

static void wake_loop(void *context) { uv_async_send(&((server *)context)->saved); }

static void on_saved(uv_async_t *handle) {
    server *self = handle->data;
    pending_results_settle(&self->dispatcher.pending);
}

static void ask_routes(void *context, net_request *request) { routes_answer(&((server *)context)->routes, request); }

static void on_request(void *context, net_request *request) {
    if (!routes_answer_page(request) && !news_followers_answer(&((server *)context)->followers, request))
        ask_routes(context, request);
}

static void *on_peer(void *context, net_peer *peer) { return viewers_add(&((server *)context)->viewers, peer); }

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
    relay_def def = {self->hosted.settings, &self->sessions, &self->routes, self->viewers.stream,
                     &self->monitor.gateways};
    return !has_gateways(def.settings) || (self->relay = relay_open(&self->loop.uv, &def, why));
}

static void run_until_stopped(server *self, const char *url) {
    monitor_start(&self->monitor, &self->clock, self->viewers.stream, self->net);
    tick_loop_start(&self->clock, &self->loop.uv, &self->hosted,
                    (tick_loop_handlers){self, on_stepped, on_clock_changed});
    follow_settings(self);
    news_followers_start(&self->followers, &self->loop.uv, ask_routes, self);
    attendance_review(&self->hosted.attendance, self->hosted.store, false);
    announce_programme(self);
    uv_timer_start(&self->review, on_review, REVIEW_MS, REVIEW_MS);
    event_loop_announce(url);

    uv_run(&self->loop.uv, UV_RUN_DEFAULT);

    supervisor_notify("STOPPING=1");
    tick_loop_stop(&self->clock);
    uv_timer_stop(&self->review);
    pending_results_drain(&self->dispatcher.pending);
    news_followers_stop(&self->followers);
    history_queue_stop(self->routes.history);
    if (self->relay) relay_close(self->relay);
    self->relay = NULL;
}

static bool serve_world(server *self, net_listener listener, failure *why) {
    if (!token_load(&self->access.token, self->folder, why)) {
        close(listener.socket);
        return false;
    }
    named_tokens_load(&self->access.named, self->folder);
    self->access.settings = self->hosted.settings;
    self->dispatcher.hosted = &self->hosted;
    self->dispatcher.monitor = &self->monitor;
    self->dispatcher.access = &self->access;
    self->dispatcher.listeners = (command_listeners){self,
                                                     on_settings_changed,
                                                     on_species_renamed,
                                                     on_food_dropped,
                                                     on_input_applied,
                                                     on_token_revoked,
                                                     announce_programme};
    self->dispatcher.pending.store = self->hosted.store;
    self->sessions.dispatcher = &self->dispatcher;
    self->routes = (routes){&self->dispatcher, history_queue_create(&self->loop.uv, self->folder)};
    viewers_start(&self->viewers, &local_session_methods, &self->sessions);
    stream_use_pool(self->viewers.stream, self->hosted.pool);

    net_handlers handlers = {self, on_request, on_peer, viewers_hear, viewers_take_frame, viewers_remove};
    net_rules rules = listening_rules(self->hosted.settings);
    self->net = net_server_create(&self->loop.uv, listener, &rules, &handlers, why);
    bool served = self->net && open_relay(self, why);
    if (served) run_until_stopped(self, listener.url);
    if (self->net) net_server_destroy(self->net);

    history_queue_destroy(self->routes.history);
    attendance_review(&self->hosted.attendance, self->hosted.store, true);
    named_tokens_free(&self->access.named);
    accounts_free(&self->access.accounts);
    viewers_stop(&self->viewers);
    return served;
}

bool tool_serve(const invocation *call, failure *why) {
    if (has_gateways(call->settings) && !bus_is_built(why)) return false;
    // The port comes first, so that a busy one leaves the data folder untouched.
    net_listener listener;
    if (!net_listen(settings_text(call->settings, SETTING_LISTEN), &listener, why)) return false;
    server *self = memory_zeroed(1, sizeof *self);
    self->folder = call->folder;
    open_loop(self);
    bool served = hosted_world_open(&self->hosted, call->settings,
                                    &(hosted_world_def){call->folder, wake_loop, .context = self}, why);
    if (served) {
        served = serve_world(self, listener, why);
        uint64_t tick = sim_summarise(self->hosted.world).tick;
        served = hosted_world_close(&self->hosted, served ? why : NULL) && served;
        if (served) log_info("stopped, and saved at tick %" PRIu64, tick);
    } else {
        close(listener.socket);
    }
    close_loop(self);
    free(self);
    return served;
}
