#include "server/app/reports/monitor.h"

#include "common/log.h"
#include "server/app/reports/json_values.h"
#include "server/app/reports/world_reports.h"

enum { LONGEST_UNSAVED_SECONDS = 60, LONGEST_TICK_GAP_SECONDS = 10 };

void monitor_start(monitor *self, const tick_loop *clock, const stream *frames, const net_server *net) {
    double now = clock_seconds();
    *self = (monitor){clock, frames, net, .started = now, .reviewed_at = now, .was_healthy = true};
}

bool monitor_is_ticking(const monitor *self, failure *why) {
    double rate = self->clock->deadlines.ticks_per_second, gap = clock_seconds() - self->clock->last_tick_at;
    return rate == 0 || gap < 1 / rate + LONGEST_TICK_GAP_SECONDS ||
           fail(why, FAILURE_UNAVAILABLE, "there has been no tick for %.0f s", gap);
}

bool monitor_is_healthy(const monitor *self, failure *why) {
    store_health health = store_health_of(self->clock->hosted->store);
    if (!health.saving) return fail(why, health.why.code, "%s", health.why.message);
    if (self->seconds_unsaved > LONGEST_UNSAVED_SECONDS)
        return fail(why, FAILURE_UNAVAILABLE, "nothing has been saved for %u s; check the disk", self->seconds_unsaved);
    return monitor_is_ticking(self, why);
}

void monitor_review(monitor *self) {
    const hosted_world *hosted = self->clock->hosted;
    double now = clock_seconds();
    uint64_t sent = net_server_statistics(self->net).bytes_sent, saved = store_health_of(hosted->store).saved_tick;
    self->bytes_per_second = (double)(sent - self->bytes_sent) / fmax(now - self->reviewed_at, 0.1);
    bool stuck = saved == self->saved_tick && saved < sim_summarise(hosted->world).tick;
    self->seconds_unsaved = stuck ? self->seconds_unsaved + 1 : 0;
    self->reviewed_at = now;
    self->bytes_sent = sent;
    self->saved_tick = saved;

    failure why;
    bool healthy = monitor_is_healthy(self, &why);
    if (healthy && !self->was_healthy) log_info("healthy again");
    if (!healthy && self->was_healthy) log_error("%s", why.message);
    self->was_healthy = healthy;
}

static void describe_clock(const tick_loop *clock, json_t *report) {
    json_add_flag(report, "paused", clock->state.paused);
    json_add_flag(report, "resting", clock->state.resting);
    json_add_flag(report, "slowed", clock->state.slowed);
    // While paused, the speed is the one that it will resume at.
    double resumed_speed = settings_number(clock->hosted->settings, SETTING_SPEED);
    json_add_number(report, "speed", clock->state.paused ? resumed_speed : clock->state.speed);
    json_add_number(report, "ticks_per_second", round(clock->ticks_per_second * 10) / 10);
}

json_t *monitor_clock(const monitor *self) {
    json_t *message = json_pack("{s:s}", "type", "clock");
    json_add_whole(message, "tick", sim_summarise(self->clock->hosted->world).tick);
    describe_clock(self->clock, message);
    return message;
}

json_t *monitor_status(const monitor *self) {
    json_t *status = report_world(self->clock->hosted);
    describe_clock(self->clock, status);
    json_add_whole(status, "viewers", net_server_statistics(self->net).peers + self->gateways.viewers);
    json_add_whole(status, "gateways", self->gateways.gateways);
    json_add_whole(status, "bytes_per_second", (uint64_t)self->bytes_per_second);
    json_add_whole(status, "uptime_seconds", (uint64_t)(clock_seconds() - self->started));
    json_add_whole(status, "saved_tick", store_health_of(self->clock->hosted->store).saved_tick);
    failure why;
    bool healthy = monitor_is_healthy(self, &why);
    json_add_flag(status, "healthy", healthy);
    json_add_text(status, "problem", healthy ? NULL : why.message);
    json_object_set_new(status, "events", report_events(self->clock->hosted->world));
    return status;
}
