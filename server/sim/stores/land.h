// The sea bed, the places that it makes, and the light that reaches them.
#pragma once

#include "server/sim/api/land.h"

// The beds that an animal may keep to, from the shallowest down.
typedef enum { HOME_REEF, HOME_KELP, HOME_SLOPES, HOME_DEEP, HOME_BED_COUNT } home_bed;

typedef struct {
    float y[SIM_MAX_LAND_POINTS];
    uint8_t beds[SIM_MAX_LAND_POINTS];
    uint32_t count; // 0 for a sea with no land
    vec2 size;      // of the sea

    // The rest follows from the points, by land_index.
    float spacing, points_per_unit;
    uint16_t nearest_home[HOME_BED_COUNT][SIM_MAX_LAND_POINTS]; // the point itself in a sea with no such bed
} land;

void land_index(land *self);

static inline vec2 land_point(const land *self, uint32_t index) {
    return (vec2){(float)(int32_t)index * self->spacing, self->y[index]};
}

// There must be land.
static inline uint32_t land_point_near(const land *self, float x) {
    return (uint32_t)(int32_t)(clamp_f(x, 0, self->size.x) * self->points_per_unit + 0.5f);
}

static inline float land_y(const land *self, float x) {
    if (self->count == 0) return self->size.y;
    float along = clamp_f(x, 0, self->size.x) * self->points_per_unit;
    int32_t left = min_i((int32_t)along, (int32_t)self->count - 2);
    return mix_f(self->y[left], self->y[left + 1], along - (float)left);
}

static inline bool land_covers(const land *self, vec2 point) { return point.y > land_y(self, point.x); }

// How far above a bed the water still belongs to its place.
static inline float land_bed_reach(const land *self) { return max_f(170, 0.075f * self->size.y); }

float land_water_area(const land *self);
sim_place land_place_at(const land *self, vec2 point);
// The share of the surface's light that reaches a depth.
float land_light_at(const land *self, float y);
