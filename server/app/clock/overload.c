#include "server/app/clock/overload.h"

#include <math.h>

enum { SECONDS_TO_TIER = 3, SECONDS_TO_TRY_FULL = 10, SECONDS_TO_PASS_TRIAL = 600, MOST_FAILED_TRIALS = 4 };
enum { SECONDS_TO_COMPARE = 4, SECONDS_TO_PROVE_FULL = 15, SECONDS_TO_TRUST_FORECAST = 3600 };
// A forecast believes no saving from detail tiers outside these bounds, since a stall can fall on either reading.
static const double least_saving = 1.4, most_saving = 5, comfortable_load = 0.9;

bool steady_flag_read(steady_flag *self, bool reading, uint32_t patience) {
    self->contrary_readings = reading == self->on ? 0 : self->contrary_readings + 1;
    if (self->contrary_readings < patience) return false;
    *self = (steady_flag){.on = reading};
    return true;
}

static void read_in_tiers(overload *self, double load, bool behind) {
    // The first reading is partly of full detail. Of the next few, it believes the one that shows the least saving.
    if (self->seconds > 1 && self->seconds <= SECONDS_TO_COMPARE) {
        double saving = fmin(fmax(self->hopeless_load / load, least_saving), most_saving);
        self->promising_load = fmax(self->promising_load, comfortable_load / saving);
    }
    if (self->seconds == SECONDS_TO_TRUST_FORECAST) self->promising_load = comfortable_load / least_saving;
    uint32_t patience = (uint32_t)SECONDS_TO_TRY_FULL << 2 * self->failed_trials;
    if (!steady_flag_read(&self->tiered, behind || load > self->promising_load, patience)) return;
    self->has_tried = true;
    self->seconds = 0;
}

static void read_at_full(overload *self, double load, bool behind) {
    if (self->seconds == SECONDS_TO_PASS_TRIAL) {
        self->has_tried = false;
        self->failed_trials = 0;
    }
    // Ticks lost while ticks are cheap were lost to something else, which detail tiers would not cure.
    if (!steady_flag_read(&self->tiered, behind && load > 0.5, SECONDS_TO_TIER)) return;
    self->failed_trials += self->has_tried && self->failed_trials < MOST_FAILED_TRIALS;
    // Where it kept up for a while, the trouble may be over already, and the two loads would not compare.
    self->hopeless_load = self->seconds < SECONDS_TO_PROVE_FULL ? load : 0;
    self->promising_load = 0;
    self->seconds = 0;
}

void overload_read(overload *self, double load, bool behind) {
    self->seconds++;
    if (self->tiered.on)
        read_in_tiers(self, load, behind);
    else
        read_at_full(self, load, behind);
}
