// The forces that act on one animal in every move, and the move itself. Nothing here branches, so that a loop over it
// vectorises.
#pragma once

#include "server/sim/api/view.h"
#include "server/sim/kernels/shared/steering.h"

// What a weight of 1 amounts to, in units a tick per tick.
RULE_CONSTANT float separation_gain = 0.054f / 256, alignment_gain = 0.09f / VELOCITY_STEPS, cohesion_gain = 0.0019f;
RULE_CONSTANT float drafting_gain = 0.0005f, follow_gain = 0.0025f, orbit_gain = 0.05f, edge_gain = 0.3f;

RULE_CONSTANT float edge_margin = 50;                   // units from an edge at which it starts to turn
RULE_CONSTANT float follow_distance = 13;               // units behind the companion ahead
RULE_CONSTANT float wake_half_width = 6;                // units
RULE_CONSTANT float orbit_radius = 20;                  // units from the centroid at which the orbit has its gain
RULE_CONSTANT float slowest = 0.5f, fastest_cruise = 3; // units a tick
RULE_CONSTANT float most_overspeed = 1.25f;             // times the wanted speed
RULE_CONSTANT float speed_easing = 0.07f;               // the share of the way to the wanted speed, each tick
RULE_CONSTANT float stalled_speed = 1e-3f;              // units a tick: too slow to have a heading

typedef struct {
    float heading_x, heading_y;
    float force_x, force_y;
    bool drafting;
} swimmer;

#define SUM(name) ((float)sums.name)

static inline float style_factor(int32_t byte) { return (float)byte * (1.0f / STYLE_ONE); }

static inline void push(swimmer *self, float x, float y, float gain) {
    self->force_x += x * gain;
    self->force_y += y * gain;
}

static inline float edge_push(float position, float size) {
    return max_f(0, edge_margin - position) - max_f(0, edge_margin - (size - position));
}

// Separation, alignment, cohesion, and a mill's turn about the centroid.
static inline void flock(swimmer *self, const steering_rules *rules, animal_sums sums, uint32_t style, uint32_t form) {
    push(self, SUM(apart_x), SUM(apart_y),
         -rules->separation * separation_gain * style_factor(BYTE_IN(style, animal_style, separation)));
    // It counts itself, which keeps a lone companion, or one of little affinity, from counting like a school.
    push(self, SUM(match_x), SUM(match_y),
         rules->alignment * alignment_gain * style_factor(BYTE_IN(style, animal_style, alignment)) /
             max_f(SUM(match_weight), AFFINITY_MOST));
    float per_weight = 1 / max_f(SUM(centre_weight), AFFINITY_MOST);
    float centre_x = SUM(centre_x) * per_weight, centre_y = SUM(centre_y) * per_weight;
    push(self, centre_x, centre_y,
         rules->cohesion * cohesion_gain * style_factor(BYTE_IN(style, animal_style, cohesion)));
    push(self, centre_y, -centre_x, orbit_gain / orbit_radius * style_factor(BYTE_IN(form, animal_form, orbit)));
}

// Drafting, and the place in a file or a V. Returns whether it swims in the wake of the companion ahead.
static inline bool follow(swimmer *self, const steering_rules *rules, animal_sums sums, uint32_t form) {
    bool led = (SUM(ahead_weight) > 0) & (BYTE_IN(form, animal_form, rear_sight) != REAR_SIGHT_COARSE);
    float per_weight = 1 / max_f(SUM(ahead_weight), 1);
    float x = SUM(ahead_x) * per_weight, y = SUM(ahead_y) * per_weight;
    float along = x * self->heading_x + y * self->heading_y, aside = y * self->heading_x - x * self->heading_y;
    float flank = (float)BYTE_IN(form, animal_form, flank);
    float keeping = led ? follow_gain * style_factor(BYTE_IN(form, animal_form, follow)) : 0;
    float drafting = led ? rules->drafting * drafting_gain : 0;
    float sideways = aside * drafting + (aside - (aside < 0 ? -flank : flank)) * keeping;
    push(self, -self->heading_y, self->heading_x, sideways);
    push(self, self->heading_x, self->heading_y, (along - follow_distance) * keeping);
    return (drafting > 0) & (fabsf(aside) < wake_half_width);
}

// The sum of its forces, with its remembered urge. `style` and `form` are those columns' words.
static inline swimmer steer(const steering_rules *rules, vec2 velocity, vec2 urge, animal_sums sums, uint32_t style,
                            uint32_t form) {
    float per_speed = 1 / sqrtf(velocity.x * velocity.x + velocity.y * velocity.y + 1e-12f);
    swimmer self = {velocity.x * per_speed, velocity.y * per_speed, urge.x, urge.y, false};
    flock(&self, rules, sums, style, form);
    self.drafting = follow(&self, rules, sums, form);
    return self;
}

#define AS_FLOAT(name) float name;
typedef struct {
    MOVED_COLUMNS(AS_FLOAT)
} motion;

// Eases the speed toward the one that the animal wants. Only a wish above the cruising limit lifts that limit.
static inline void settle_speed(motion *self, float wanted, float easing) {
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

// Caps and smooths the forces, and lets them change the velocity.
static inline void accelerate(motion *self, const steering_rules *rules, vec2 pull, uint32_t style, move_length move) {
    float gain = rules->edges * (edge_gain / edge_margin);
    float x = pull.x + edge_push(self->x, rules->size.x) * gain;
    float y = pull.y + edge_push(self->y, rules->size.y) * gain;
    float capped = rules->force_cap / max_f(sqrtf(x * x + y * y), rules->force_cap);
    self->force_x = mix_f(self->force_x, x * capped, move.smoothing);
    self->force_y = mix_f(self->force_y, y * capped, move.smoothing);
    float agility = style_factor(BYTE_IN(style, animal_style, agility)) * move.ticks;
    self->vx += self->force_x * agility;
    self->vy += self->force_y * agility;
}

static inline void advance(motion *self, vec2 size, uint32_t status, move_length move) {
    settle_speed(self, (float)BYTE_IN(status, animal_status, wanted_speed) * (1.0f / SPEED_STEPS), move.easing);
    float x = self->x + self->vx * move.ticks, y = self->y + self->vy * move.ticks;
    self->vx = rebound(self->vx, x, size.x);
    self->vy = rebound(self->vy, y, size.y);
    self->x = clamp_f(x, 1, size.x - 1);
    self->y = clamp_f(y, 1, size.y - 1);
}
