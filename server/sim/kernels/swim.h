// The forces that act on every move, and the move itself. Nothing here branches, so the loop vectorises.
#pragma once

#include "server/sim/kernels/rows.h"
#include "server/sim/stores/round.h"

// What a weight of 1 amounts to, in units a tick per tick.
static const float separation_gain = 0.054f / 256, alignment_gain = 0.09f / VELOCITY_STEPS, cohesion_gain = 0.0019f;
static const float drafting_gain = 0.0005f, follow_gain = 0.0025f, orbit_gain = 0.05f, edge_gain = 0.3f;

static const float edge_margin = 50;                   // units from an edge at which it starts to turn
static const float follow_distance = 13;               // units behind the companion ahead
static const float wake_half_width = 6;                // units
static const float orbit_radius = 20;                  // units from the centroid at which the orbit has its gain
static const float slowest = 0.5f, fastest_cruise = 3; // units a tick
static const float most_overspeed = 1.25f;             // times the wanted speed
static const float speed_easing = 0.07f;               // the share of the way to the wanted speed, each tick
static const float stalled_speed = 1e-3f;              // units a tick: too slow to have a heading

typedef struct {
    float vx, vy;
    float heading_x, heading_y;
    float force_x, force_y;
} swimmer;

#define SUM(name) ((float)sums->name[i])

static inline float style_factor(int32_t byte) { return (float)byte * (1.0f / STYLE_ONE); }

static inline void push(swimmer *self, float x, float y, float gain) {
    self->force_x += x * gain;
    self->force_y += y * gain;
}

static inline float edge_push(float position, float size) {
    return max_f(0, edge_margin - position) - max_f(0, edge_margin - (size - position));
}

// Separation, alignment, cohesion, and a mill's turn about the centroid.
static inline void flock(swimmer *self, const steering_rules *rules, const neighbour_sums *sums, size_t i,
                         const animal_style *style, const animal_form *form) {
    push(self, SUM(apart_x), SUM(apart_y),
         -rules->separation * separation_gain * style_factor(BYTE_OF(style, 0, animal_style, separation)));
    // It counts itself, which keeps a lone companion, or one of little affinity, from counting like a school.
    push(self, SUM(match_x), SUM(match_y),
         rules->alignment * alignment_gain * style_factor(BYTE_OF(style, 0, animal_style, alignment)) /
             max_f(SUM(match_weight), AFFINITY_MOST));
    float per_weight = 1 / max_f(SUM(centre_weight), AFFINITY_MOST);
    float centre_x = SUM(centre_x) * per_weight, centre_y = SUM(centre_y) * per_weight;
    push(self, centre_x, centre_y,
         rules->cohesion * cohesion_gain * style_factor(BYTE_OF(style, 0, animal_style, cohesion)));
    push(self, centre_y, -centre_x, orbit_gain / orbit_radius * style_factor(BYTE_OF(form, 0, animal_form, orbit)));
}

// Drafting, and the place in a file or a V. Returns whether it swims in the wake of the companion ahead.
static inline bool follow(swimmer *self, const steering_rules *rules, const neighbour_sums *sums, size_t i,
                          const animal_form *form) {
    bool led = (SUM(ahead_weight) > 0) & (BYTE_OF(form, 0, animal_form, rear_sight) != REAR_SIGHT_COARSE);
    float per_weight = 1 / max_f(SUM(ahead_weight), 1);
    float x = SUM(ahead_x) * per_weight, y = SUM(ahead_y) * per_weight;
    float along = x * self->heading_x + y * self->heading_y, aside = y * self->heading_x - x * self->heading_y;
    float flank = (float)BYTE_OF(form, 0, animal_form, flank);
    float keeping = led ? follow_gain * style_factor(BYTE_OF(form, 0, animal_form, follow)) : 0;
    float drafting = led ? rules->drafting * drafting_gain : 0;
    float sideways = aside * drafting + (aside - (aside < 0 ? -flank : flank)) * keeping;
    push(self, -self->heading_y, self->heading_x, sideways);
    push(self, self->heading_x, self->heading_y, (along - follow_distance) * keeping);
    return (drafting > 0) & (fabsf(aside) < wake_half_width);
}

// Eases the speed toward the one that the animal wants. Only a wish above the cruising limit lifts that limit.
static inline void settle_speed(swimmer *self, float wanted, float easing) {
    float speed = sqrtf(self->vx * self->vx + self->vy * self->vy);
    float eased =
        clamp_f(mix_f(speed, wanted, easing), slowest, clamp_f(most_overspeed * wanted, fastest_cruise, SIM_TOP_SPEED));
    bool stalled = speed < stalled_speed;
    float scale = eased / max_f(speed, stalled_speed);
    self->vx = stalled ? eased : self->vx * scale;
    self->vy = stalled ? 0 : self->vy * scale;
}

static inline float rebound(float velocity, float position, float size) {
    return position < 1 ? fabsf(velocity) : position > size - 1 ? -fabsf(velocity) : velocity;
}

// How far one move goes in time, and the shares of a change of force and of speed that it takes up.
typedef struct {
    float ticks, smoothing, easing;
} move_length;

static inline move_length move_of(const steering_rules *rules, uint32_t ticks) {
    move_length move = {(float)ticks, 0, 0};
    for (uint32_t tick = 0; tick < ticks; tick++) {
        move.smoothing += (1 - move.smoothing) * rules->smoothing;
        move.easing += (1 - move.easing) * speed_easing;
    }
    return move;
}

// Caps and smooths the forces, which start at the first row, and lets them change the velocities.
static void accelerate(const animal_columns *columns, const steering_rules *given, row_range rows, const float *pull_x,
                       const float *pull_y, move_length move) {
    const steering_rules rules = *given;
    const animal_columns hot = *columns;
    INDEPENDENT_ROWS
    for (size_t i = 0; i < rows.end - rows.first; i++) {
        size_t row = rows.first + i;
        float gain = rules.edges * (edge_gain / edge_margin);
        float x = pull_x[i] + edge_push(hot.x[row], rules.size.x) * gain;
        float y = pull_y[i] + edge_push(hot.y[row], rules.size.y) * gain;
        float capped = rules.force_cap / max_f(sqrtf(x * x + y * y), rules.force_cap);
        float force_x = hot.force_x[row] = mix_f(hot.force_x[row], x * capped, move.smoothing);
        float force_y = hot.force_y[row] = mix_f(hot.force_y[row], y * capped, move.smoothing);
        float agility = style_factor(BYTE_OF(hot.style, row, animal_style, agility)) * move.ticks;
        hot.vx[row] += force_x * agility;
        hot.vy[row] += force_y * agility;
    }
}

static void advance(const animal_columns *columns, vec2 size, row_range rows, move_length move) {
    const animal_columns hot = *columns;
    INDEPENDENT_ROWS
    for (size_t row = rows.first; row < rows.end; row++) {
        float wanted = (float)BYTE_OF(hot.status, row, animal_status, wanted_speed) * (1.0f / SPEED_STEPS);
        swimmer self = {.vx = hot.vx[row], .vy = hot.vy[row]};
        settle_speed(&self, wanted, move.easing);
        float x = hot.x[row] + self.vx * move.ticks, y = hot.y[row] + self.vy * move.ticks;
        hot.vx[row] = rebound(self.vx, x, size.x);
        hot.vy[row] = rebound(self.vy, y, size.y);
        hot.x[row] = clamp_f(x, 1, size.x - 1);
        hot.y[row] = clamp_f(y, 1, size.y - 1);
    }
}

// Three short loops beat one long one, in which the processor could not overlap the roots and divisions of many rows.
static void swim(animal_store *animals, const steering_rules *given, row_range rows, const neighbour_sums *sums) {
    const steering_rules rules = *given;
    const animal_columns hot = animals->hot;
    int32_t drafting[ANIMAL_BLOCK];
    float pull_x[ANIMAL_BLOCK], pull_y[ANIMAL_BLOCK];
    size_t count = rows.end - rows.first, first_sum = rows.first % ANIMAL_BLOCK;
    INDEPENDENT_ROWS
    for (size_t i = 0; i < count; i++) {
        size_t row = rows.first + i;
        swimmer self = {hot.vx[row], hot.vy[row], 0, 0, hot.urge_x[row], hot.urge_y[row]};
        float per_speed = 1 / sqrtf(self.vx * self.vx + self.vy * self.vy + 1e-12f);
        self.heading_x = self.vx * per_speed;
        self.heading_y = self.vy * per_speed;
        flock(&self, &rules, sums, first_sum + i, hot.style + row, hot.form + row);
        drafting[i] = follow(&self, &rules, sums, first_sum + i, hot.form + row);
        pull_x[i] = self.force_x;
        pull_y[i] = self.force_y;
    }
    uint8_t *flags = animals->drafting + rows.first;
    for (size_t i = 0; i < count; i++) flags[i] = (uint8_t)drafting[i];
    accelerate(&animals->hot, given, rows, pull_x, pull_y, move_of(given, 1));
    advance(&animals->hot, given->size, rows, move_of(given, 1));
}

static void stride(animal_store *animals, const steering_rules *rules, row_range rows) {
    const animal_columns *hot = &animals->hot;
    memset(animals->drafting + rows.first, 0, rows.end - rows.first);
    accelerate(hot, rules, rows, hot->urge_x + rows.first, hot->urge_y + rows.first, move_of(rules, ROUND_TICKS));
    advance(hot, rules->size, rows, move_of(rules, ROUND_TICKS));
}
