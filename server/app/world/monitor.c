#include "server/app/world/monitor.h"

#include "common/log.h"
#include "server/app/world/json_values.h"
#include "server/app/world/reports.h"

enum { LONGEST_UNSAVED_SECONDS = 60, LONGEST_TICK_GAP_SECONDS = 10 };

void monitor_start(monitor *self, const ticker *clock, const stream *frames, const net_server *net) {
    double now = clock_seconds();
    *self = (monitor){clock, frames, net, .started = now, .reviewed_at = now, .was_healthy = true};
}

bool monitor_is_ticking(const monitor *self, failure *why) {
    double rate = self->ticker->pace.ticks_per_second, gap = clock_seconds() - self->ticker->last_tick_at;
    return rate == 0 || gap < 1 / rate + LONGEST_TICK_GAP_SECONDS ||
           fail(why, FAILURE_UNAVAILABLE, "there has been no tick for %.0f s", gap);
}

bool monitor_is_healthy(const monitor *self, failure *why) {
    store_health health = store_health_of(self->ticker->aquarium->store);
    if (!health.saving) return fail(why, health.why.code, "%s", health.why.message);
    if (self->seconds_unsaved > LONGEST_UNSAVED_SECONDS)
        return fail(why, FAILURE_UNAVAILABLE, "nothing has been saved for %u s; check the disk", self->seconds_unsaved);
    return monitor_is_ticking(self, why);
}

void monitor_review(monitor *self) {
    const aquarium *tank = self->ticker->aquarium;
    double now = clock_seconds();
    uint64_t sent = net_server_statistics(self->net).bytes_sent, saved = store_health_of(tank->store).saved_tick;
    self->bytes_per_second = (double)(sent - self->bytes_sent) / fmax(now - self->reviewed_at, 0.1);
    bool stuck = saved == self->saved_tick && saved < sim_summarise(tank->world).tick;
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

static void describe_clock(const ticker *clock, json_t *report) {
    json_add_flag(report, "paused", clock->state.paused);
    json_add_flag(report, "resting", clock->state.resting);
    json_add_flag(report, "slowed", clock->state.slowed);
    // While paused, the speed is the one that it will resume at.
    double resumed_speed = settings_number(clock->aquarium->settings, SETTING_SPEED);
    json_add_number(report, "speed", clock->state.paused ? resumed_speed : clock->state.speed);
    json_add_number(report, "ticks_per_second", round(clock->ticks_per_second * 10) / 10);
}

json_t *monitor_clock(const monitor *self) {
    json_t *message = json_pack("{s:s}", "type", "clock");
    json_add_whole(message, "tick", sim_summarise(self->ticker->aquarium->world).tick);
    describe_clock(self->ticker, message);
    return message;
}

json_t *monitor_status(const monitor *self) {
    json_t *status = report_aquarium(self->ticker->aquarium);
    describe_clock(self->ticker, status);
    json_add_whole(status, "viewers", net_server_statistics(self->net).peers + self->gateways.viewers);
    json_add_whole(status, "gateways", self->gateways.gateways);
    json_add_whole(status, "bytes_per_second", (uint64_t)self->bytes_per_second);
    json_add_whole(status, "uptime_seconds", (uint64_t)(clock_seconds() - self->started));
    json_add_whole(status, "saved_tick", store_health_of(self->ticker->aquarium->store).saved_tick);
    failure why;
    bool healthy = monitor_is_healthy(self, &why);
    json_add_flag(status, "healthy", healthy);
    json_add_text(status, "problem", healthy ? NULL : why.message);
    json_object_set_new(status, "events", report_events(self->ticker->aquarium->world));
    return status;
}
