// Steps an aquarium in real time on a libuv loop, at the speed that its settings and the hour call for.
#pragma once

#include "server/app/world/aquarium.h"
#include "server/app/world/pace.h"

#include <uv.h>

// What viewers are told about the clock.
typedef struct {
    bool paused;
    bool resting; // outside opening hours
    bool slowed;  // the machine cannot keep up
    double speed; // asked for; 0 while paused
} ticker_state;

typedef struct {
    void *context;
    void (*beat)(void *context);    // after each tick, and 40 times a second at least
    void (*changed)(void *context); // the state has
} ticker_handlers;

// Others may read it.
typedef struct {
    aquarium *aquarium;
    ticker_handlers handlers;
    uv_timer_t timer;
    uv_idle_t late;
    pace pace;
    ticker_state state;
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
} ticker;

void ticker_start(ticker *self, uv_loop_t *loop, aquarium *tank, ticker_handlers handlers);
void ticker_stop(ticker *self);
// Call it when a setting has changed.
void ticker_follow_settings(ticker *self);
// Call it once a second: it measures the pace, looks at the hour and chooses the detail.
void ticker_review(ticker *self);
// The speed that viewers will really see.
double ticker_true_speed(const ticker *self);
