// Steps a world in real time on a libuv loop, at the speed that its settings and the hour call for.
#pragma once

#include "server/app/clock/overload.h"
#include "server/app/clock/tick_deadlines.h"
#include "server/app/world/hosted_world.h"

#include <uv.h>

// What viewers are told about the clock.
typedef struct {
    bool paused;
    bool resting; // outside opening hours
    bool slowed;  // the machine cannot keep up
    double speed; // asked for; 0 while paused
} tick_loop_state;

typedef struct {
    void *context;
    void (*stepped)(void *context); // after each tick, and 40 times a second at least
    void (*changed)(void *context); // the state has
} tick_loop_handlers;

// Others may read it.
typedef struct {
    hosted_world *hosted;
    tick_loop_handlers handlers;
    uv_timer_t timer;
    uv_idle_t late;
    tick_deadlines deadlines;
    tick_loop_state state;
    overload overload;
    steady_flag slowed;
    double ticks_per_second;  // measured
    double last_tick_at;      // or the last change of speed
    uint64_t late_ticks;      // that took longer than 1/60 s
    double processor_seconds; // used during ticks
    struct {
        double began, busy_seconds;
        uint32_t ticks;
    } window;
} tick_loop;

void tick_loop_start(tick_loop *self, uv_loop_t *loop, hosted_world *hosted, tick_loop_handlers handlers);
void tick_loop_stop(tick_loop *self);
// Call it when a setting has changed.
void tick_loop_follow_settings(tick_loop *self);
// Call it once a second: it measures the rate, looks at the hour and chooses the detail.
void tick_loop_review(tick_loop *self);
// The speed that viewers will really see.
double tick_loop_true_speed(const tick_loop *self);
