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

// Spends all of `cost` or nothing. A negative cost gives points back.
static inline bool allowance_spend(allowance *self, allowance_rule rule, double cost, double now) {
    double left = allowance_left(self, rule, now);
    if (cost > 0 && cost > left) return false;
    *self = (allowance){rule.size - left + cost, now};
    return true;
}

// The seconds until `cost` can be spent, if it ever can.
static inline double allowance_wait(const allowance *self, allowance_rule rule, double cost, double now) {
    return fmax(0, cost - allowance_left(self, rule, now)) / rule.refill;
}
