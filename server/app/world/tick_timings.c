#include "server/app/world/tick_timings.h"

#include "server/app/reports/json_values.h"

#define SHORTEST_SECONDS 1e-6
#define BUCKET_RATIO 1.01

void tick_timings_add(tick_timings *self, double seconds, const uint64_t phase_ns[SIM_PHASE_COUNT]) {
    double bucket = log(fmax(seconds / SHORTEST_SECONDS, 1)) / log(BUCKET_RATIO);
    self->buckets[(int)fmin(bucket, TIMINGS_BUCKETS - 1)]++;
    self->ticks++;
    self->seconds += seconds;
    for (int phase = 0; phase < SIM_PHASE_COUNT; phase++) self->phase_seconds[phase] += (double)phase_ns[phase] / 1e9;
}

void tick_timings_fade(tick_timings *self, double share) {
    for (int i = 0; i < TIMINGS_BUCKETS; i++) self->buckets[i] = self->buckets[i] < 1e-6 ? 0 : self->buckets[i] * share;
    self->ticks *= share;
    self->seconds *= share;
    for (int phase = 0; phase < SIM_PHASE_COUNT; phase++) self->phase_seconds[phase] *= share;
}

double tick_timings_quantile(const tick_timings *self, double quantile) {
    double below = 0;
    for (int i = 0; i < TIMINGS_BUCKETS; i++) {
        below += self->buckets[i];
        if (below > 0 && below >= quantile * self->ticks) return SHORTEST_SECONDS * pow(BUCKET_RATIO, i + 0.5);
    }
    return 0;
}

void tick_timings_describe(const tick_timings *self, json_t *report) {
    double to_mean_ms = self->ticks > 0 ? 1e3 / self->ticks : 0;
    json_t *tick = json_add_object(report, "tick_ms"), *phases = json_add_object(report, "phase_ms");
    json_add_number(tick, "p50", 1e3 * tick_timings_quantile(self, 0.5));
    json_add_number(tick, "p99", 1e3 * tick_timings_quantile(self, 0.99));
    json_add_number(tick, "mean", self->seconds * to_mean_ms);
    for (int phase = 0; phase < SIM_PHASE_COUNT; phase++)
        json_add_number(phases, sim_phase_names[phase], self->phase_seconds[phase] * to_mean_ms);
}
