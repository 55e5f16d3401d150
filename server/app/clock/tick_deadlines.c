#include "server/app/clock/tick_deadlines.h"

#include <math.h>

void tick_deadlines_set_rate(tick_deadlines *self, double ticks_per_second, double now) {
    if (ticks_per_second != self->ticks_per_second) *self = (tick_deadlines){ticks_per_second, now, 0};
}

double tick_deadlines_seconds_to_next(const tick_deadlines *self, double now) {
    return self->ticks_per_second > 0 ? self->origin + (double)(self->ticks + 1) / self->ticks_per_second - now
                                      : INFINITY;
}

bool tick_deadlines_take_tick(tick_deadlines *self, double now) {
    double lateness = -tick_deadlines_seconds_to_next(self, now);
    if (lateness < 0) return false;
    if (lateness > TICK_CATCH_UP_SECONDS) self->origin += lateness - TICK_CATCH_UP_SECONDS;
    self->ticks++;
    return true;
}
