#include "server/app/clock/tick_loop.h"

#include "common/log.h"

#define LONGEST_BATCH_SECONDS 0.008 // then the sockets get their turn
#define LONGEST_WAIT_SECONDS 0.025

enum { SECONDS_TO_CALL_SLOWED = 5 }; // detail tiers get their chance first

static void on_timer(uv_timer_t *timer);
static void on_idle(uv_idle_t *idle);

// One-shots against absolute deadlines: a repeating timer counts whole milliseconds, which gives 58 or 62 Hz.
// A timer of 0 would starve the sockets, so a tick that is late already comes after one turn of the loop.
static void schedule(tick_loop *self) {
    double wait = fmin(tick_deadlines_seconds_to_next(&self->deadlines, clock_seconds()), LONGEST_WAIT_SECONDS);
    if (wait <= 0) {
        uv_idle_start(&self->late, on_idle);
        return;
    }
    uv_idle_stop(&self->late);
    uv_update_time(self->timer.loop);
    uv_timer_start(&self->timer, on_timer, (uint64_t)ceil(wait * 1e3), 0);
}

// `stepped` follows every tick, so that a loop which is catching up still makes an update of every third.
static void step_while_due(tick_loop *self) {
    double began = clock_seconds(), now = began;
    do {
        if (tick_deadlines_take_tick(&self->deadlines, now)) {
            double used = clock_processor_seconds(), seconds = hosted_world_step(self->hosted);
            self->processor_seconds += clock_processor_seconds() - used;
            self->late_ticks += seconds > 1.0 / SIM_TICKS_PER_SECOND;
            self->window.busy_seconds += seconds;
            self->window.ticks++;
            self->last_tick_at = clock_seconds();
        }
        self->handlers.stepped(self->handlers.context);
        now = clock_seconds();
    } while (now - began < LONGEST_BATCH_SECONDS && tick_deadlines_seconds_to_next(&self->deadlines, now) <= 0);
    schedule(self);
}

static void on_timer(uv_timer_t *timer) { step_while_due(timer->data); }
static void on_idle(uv_idle_t *idle) { step_while_due(idle->data); }

static void begin_window(tick_loop *self, double now) {
    self->window.began = now;
    self->window.busy_seconds = 0;
    self->window.ticks = 0;
}

static bool is_closed_now(const settings *chosen) {
    time_t now = time(NULL);
    struct tm local;
    tzset(); // the time zone may have been changed
    return !settings_are_open(chosen, localtime_r(&now, &local));
}

void tick_loop_follow_settings(tick_loop *self) {
    const settings *chosen = self->hosted->settings;
    bool paused = settings_number(chosen, SETTING_PAUSED) != 0, resting = is_closed_now(chosen);
    double speed = paused ? 0 : settings_number(chosen, resting ? SETTING_NIGHT_SPEED : SETTING_SPEED);
    if (paused == self->state.paused && resting == self->state.resting && speed == self->state.speed) return;
    if (resting != self->state.resting) log_info("%s", resting ? "closed: resting until opening time" : "open");

    double now = clock_seconds();
    self->state = (tick_loop_state){.paused = paused, .resting = resting, .speed = speed};
    self->slowed = (steady_flag){0};
    self->ticks_per_second = speed * SIM_TICKS_PER_SECOND;
    self->last_tick_at = now;
    tick_deadlines_set_rate(&self->deadlines, self->ticks_per_second, now);
    begin_window(self, now);
    // A stopped world has no tick to carry its last ones to the disk.
    if (speed == 0) store_commit(self->hosted->store, self->hosted->world);
    self->handlers.changed(self->handlers.context);
}

static bool fell_short(const tick_loop *self, double speed, double seconds) {
    return self->window.ticks + 1 < 0.97 * speed * SIM_TICKS_PER_SECOND * seconds;
}

static void review_rate(tick_loop *self, double seconds) {
    double measured = self->window.ticks / seconds;
    self->ticks_per_second += (measured - self->ticks_per_second) * (self->state.slowed ? 0.3 : 0.5);
    tick_timings_fade(&self->hosted->timings, 0.9);

    // Detail is never given up merely to run faster than real time.
    double needed = fmin(self->state.speed, 1);
    double load = self->window.busy_seconds / fmax(self->window.ticks, 1) * SIM_TICKS_PER_SECOND * needed;
    overload_read(&self->overload, load, fell_short(self, needed, seconds));
    hosted_world_report_overload(self->hosted, self->overload.tiered.on);

    if (!steady_flag_read(&self->slowed, fell_short(self, self->state.speed, seconds), SECONDS_TO_CALL_SLOWED)) return;
    self->state.slowed = self->slowed.on;
    if (self->state.slowed)
        log_warning(
            "the clock is slowed to %.0f ticks a second, of %.0f; `shoald capacity` says what this machine holds",
            measured, self->deadlines.ticks_per_second);
    else
        log_info("the clock is back at full speed");
    self->handlers.changed(self->handlers.context);
}

void tick_loop_review(tick_loop *self) {
    double now = clock_seconds(), seconds = now - self->window.began;
    if (self->state.speed < 1) store_idle(self->hosted->store, self->hosted->world);
    if (self->state.speed > 0 && seconds > 0.5) {
        review_rate(self, seconds);
        begin_window(self, now);
    }
    tick_loop_follow_settings(self);
}

double tick_loop_true_speed(const tick_loop *self) {
    return self->state.slowed ? self->ticks_per_second / SIM_TICKS_PER_SECOND : self->state.speed;
}

void tick_loop_start(tick_loop *self, uv_loop_t *loop, hosted_world *hosted, tick_loop_handlers handlers) {
    *self =
        (tick_loop){.hosted = hosted, .handlers = handlers, .overload.tiered.on = sim_summarise(hosted->world).tiered};
    uv_timer_init(loop, &self->timer);
    uv_idle_init(loop, &self->late);
    self->timer.data = self->late.data = self;
    tick_loop_follow_settings(self);
    if (self->state.paused) log_warning("the world is paused; `shoal resume` starts it");
    schedule(self);
}

void tick_loop_stop(tick_loop *self) {
    uv_close((uv_handle_t *)&self->timer, NULL);
    uv_close((uv_handle_t *)&self->late, NULL);
}
