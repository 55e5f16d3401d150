// A token bucket, kept as a debt so that a zeroed one is full. Times are in seconds on any steady clock.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    double size, refill; // points, and points a second
} allowance_rule;

typedef struct {
    double spent, at;
} allowance;

static inline double allowance_left(const allowance *self, allowance_rule rule, double now) {
    return rule.size - fmax(0, self->spent - (now - self->at) * rule.refill);
}

// Spends `cost` even if that overdraws it.
static inline void allowance_charge(allowance *self, allowance_rule rule, double cost, double now) {
    *self = (allowance){rule.size - allowance_left(self, rule, now) + cost, now};
}

// Spends all of `cost` or nothing.
static inline bool allowance_spend(allowance *self, allowance_rule rule, double cost, double now) {
    if (cost > allowance_left(self, rule, now)) return false;
    allowance_charge(self, rule, cost, now);
    return true;
}

// The seconds until `cost` can be spent, if it ever can.
static inline double allowance_wait(const allowance *self, allowance_rule rule, double cost, double now) {
    return fmax(0, cost - allowance_left(self, rule, now)) / rule.refill;
}
