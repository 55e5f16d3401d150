#include "server/app/world/device_trial.h"

#include <math.h>

// Of the processor's time. A tie goes to the processor, and a device that is far slower is not left to slow the clock.
static const double winning_share = 0.95, hopeless_share = 2;

bool device_trial_wants_device(const device_trial *self) {
    return self->is_over ? self->device_won : self->ticks / TRIAL_TURN_TICKS % 2 == 1;
}

// Each side is taken at its fastest, since whatever else the machine does only ever adds time.
static double fastest_tick(const device_trial *self, uint32_t side, uint32_t pairs) {
    double least = INFINITY;
    for (uint32_t pair = 1; pair < pairs; pair++) least = fmin(least, self->turns[2 * pair + side]);
    return least / TRIAL_TURN_TICKS;
}

bool device_trial_add(device_trial *self, double seconds) {
    if (self->is_over) return false;
    self->turns[self->ticks++ / TRIAL_TURN_TICKS] += seconds;
    uint32_t pairs = self->ticks / (2 * TRIAL_TURN_TICKS);
    if (self->ticks % (2 * TRIAL_TURN_TICKS) != 0 || pairs < 2) return false;
    self->processor_seconds = fastest_tick(self, 0, pairs);
    self->device_seconds = fastest_tick(self, 1, pairs);
    self->device_won = self->device_seconds < winning_share * self->processor_seconds;
    return self->is_over = pairs > TRIAL_PAIRS || self->device_seconds > hopeless_share * self->processor_seconds;
}
