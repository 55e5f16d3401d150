#include "server/app/world/pace.h"

#include <math.h>

enum { SECONDS_TO_TIER = 3, SECONDS_TO_TRY_FULL = 10, SECONDS_TO_PASS_TRIAL = 600, MOST_FAILED_TRIALS = 4 };

void pace_set_rate(pace *self, double ticks_per_second, double now) {
    if (ticks_per_second != self->ticks_per_second) *self = (pace){ticks_per_second, now, 0};
}

double pace_seconds_to_next(const pace *self, double now) {
    return self->ticks_per_second > 0 ? self->origin + (double)(self->ticks + 1) / self->ticks_per_second - now
                                      : INFINITY;
}

bool pace_take_tick(pace *self, double now) {
    double lateness = -pace_seconds_to_next(self, now);
    if (lateness < 0) return false;
    if (lateness > PACE_CATCH_UP_SECONDS) self->origin += lateness - PACE_CATCH_UP_SECONDS;
    self->ticks++;
    return true;
}

bool steady_flag_read(steady_flag *self, bool reading, uint32_t patience) {
    self->contrary_readings = reading == self->on ? 0 : self->contrary_readings + 1;
    if (self->contrary_readings < patience) return false;
    *self = (steady_flag){.on = reading};
    return true;
}

void overload_read(overload *self, double load, bool behind) {
    if (self->tiered.on) {
        uint32_t patience = (uint32_t)SECONDS_TO_TRY_FULL << 2 * self->failed_trials;
        if (!steady_flag_read(&self->tiered, behind || load > 0.65, patience)) return;
        self->has_tried = true;
        self->seconds_at_full = 0;
        return;
    }
    if (self->has_tried && ++self->seconds_at_full >= SECONDS_TO_PASS_TRIAL) *self = (overload){0};
    // Ticks lost while ticks are cheap were lost to something else, which tiers would not cure.
    if (steady_flag_read(&self->tiered, behind && load > 0.5, SECONDS_TO_TIER) && self->has_tried &&
        self->failed_trials < MOST_FAILED_TRIALS)
        self->failed_trials++;
}
