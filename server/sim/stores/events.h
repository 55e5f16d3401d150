// Events under way, their schedules, and the conditions that they and the calendar make.
#pragma once

#include "server/sim/api/view.h"
#include "server/sim/stores/saved.h"

#define EVENT_FIELDS(X)       \
    X(uint64_t, start_tick, ) \
    X(uint64_t, end_tick, )   \
    X(uint32_t, id, )         \
    X(uint32_t, kind, )       \
    X(vec2, position, )       \
    X(float, radius, )        \
    X(float, strength, )
SAVED_STRUCT(event, EVENT_FIELDS);

#define SCHEDULE_FIELDS(X)   \
    X(uint64_t, next_tick, ) \
    X(uint64_t, period, )    \
    X(uint32_t, kind, )      \
    X(vec2, position, )      \
    X(float, strength, )     \
    X(uint8_t, placed, )
SAVED_STRUCT(schedule, SCHEDULE_FIELDS);

enum { MOST_EVENT_KINDS = 64, MOST_SCHEDULES = MOST_EVENT_KINDS };

typedef enum {
    CONDITION_LIGHT,
    CONDITION_FOOD,
    CONDITION_FERTILITY,
    CONDITION_MUTATION,
    CONDITION_CURRENTS,
    CONDITION_KELP,
    CONDITION_CROSSING,
    CONDITION_COUNT
} condition;

// How far the slow weather has wandered from the usual.
typedef struct {
    float celsius;
    float growth[SIM_FOOD_KIND_COUNT]; // factors
} climate;

// Follows from the seed, the tick, the settings and the events.
typedef struct {
    float time_of_day, time_of_year, daylight;
    float season;                   // from -1 in winter to 1 in summer, times water.seasons
    float factors[CONDITION_COUNT]; // 1 unless an event says otherwise
    climate climate;
} conditions;

typedef struct {
    event active[SIM_MAX_EVENTS];
    schedule schedules[MOST_SCHEDULES]; // one for each kind at most
    uint32_t barred[MOST_EVENT_KINDS];  // the kinds that the director may not fire
    uint32_t active_count, schedule_count, barred_count;
    conditions conditions;
} event_store;

// A bit for each kind.
static inline uint64_t events_barred(const event_store *self) {
    uint64_t kinds = 0;
    for (uint32_t i = 0; i < self->barred_count; i++) kinds |= UINT64_C(1) << self->barred[i];
    return kinds;
}
