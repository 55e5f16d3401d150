// Plane geometry from exactly rounded operations only, so that results are the same on every CPU and libm.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    float x, y;
} vec2;

// Holds the points with left <= x < right and top <= y < bottom.
typedef struct {
    float left, top, right, bottom;
} rect;

// The points within `radius` of the segment a-b: a circle when the ends meet.
typedef struct {
    vec2 a, b;
    float radius;
} capsule;

// GCC often makes a branch of these, which mispredicts. The instructions give the same bits, but no loop over them
// vectorises, so only a library that asks for them gets them.
#if defined(BRANCHLESS_MIN_MAX) && defined(__SSE2__) && !defined(__AVX__) && !defined(__clang__)
static inline float min_f(float a, float b) {
    __asm__("minss %1, %0" : "+x"(a) : "xm"(b));
    return a;
}
static inline float max_f(float a, float b) {
    __asm__("maxss %1, %0" : "+x"(a) : "xm"(b));
    return a;
}
#else
static inline float min_f(float a, float b) { return a < b ? a : b; }
static inline float max_f(float a, float b) { return a > b ? a : b; }
#endif

static inline float clamp_f(float value, float low, float high) { return min_f(max_f(value, low), high); }
static inline float mix_f(float from, float to, float share) { return from + (to - from) * share; }
static inline float square_f(float value) { return value * value; }
static inline int32_t min_i(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t max_i(int32_t a, int32_t b) { return a > b ? a : b; }
static inline int32_t clamp_i(int32_t value, int32_t low, int32_t high) { return min_i(max_i(value, low), high); }
static inline uint32_t min_u(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t max_u(uint32_t a, uint32_t b) { return a > b ? a : b; }

// The sine of an angle given in whole turns, within 0.0011.
static inline float sine_of_turns(float turns) {
    float phase = turns - floorf(turns + 0.5f);
    float parabola = phase * (8.0f - 16.0f * fabsf(phase));
    return parabola * (0.775f + 0.225f * fabsf(parabola));
}

static inline vec2 vec2_add(vec2 a, vec2 b) { return (vec2){a.x + b.x, a.y + b.y}; }
static inline vec2 vec2_sub(vec2 a, vec2 b) { return (vec2){a.x - b.x, a.y - b.y}; }
static inline vec2 vec2_scale(vec2 v, float factor) { return (vec2){v.x * factor, v.y * factor}; }
static inline vec2 vec2_add_scaled(vec2 a, vec2 b, float factor) { return vec2_add(a, vec2_scale(b, factor)); }
static inline vec2 vec2_mix(vec2 from, vec2 to, float share) {
    return vec2_add_scaled(from, vec2_sub(to, from), share);
}
static inline vec2 vec2_perpendicular(vec2 v) { return (vec2){-v.y, v.x}; }
static inline float vec2_dot(vec2 a, vec2 b) { return a.x * b.x + a.y * b.y; }
static inline float vec2_cross(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }
static inline float vec2_length(vec2 v) { return sqrtf(vec2_dot(v, v)); }
static inline float vec2_distance(vec2 a, vec2 b) { return vec2_length(vec2_sub(a, b)); }
static inline float vec2_distance_squared(vec2 a, vec2 b) { return vec2_dot(vec2_sub(a, b), vec2_sub(a, b)); }
static inline vec2 vec2_from_turns(float turns) { return (vec2){sine_of_turns(turns + 0.25f), sine_of_turns(turns)}; }

// The zero vector stays zero.
static inline vec2 vec2_with_length(vec2 v, float length) {
    return vec2_scale(v, length / sqrtf(vec2_dot(v, v) + 1e-12f));
}

static inline vec2 vec2_limit(vec2 v, float longest) {
    return vec2_dot(v, v) > longest * longest ? vec2_with_length(v, longest) : v;
}

static inline rect rect_around(vec2 centre, float reach) {
    return (rect){centre.x - reach, centre.y - reach, centre.x + reach, centre.y + reach};
}

static inline rect rect_grown(rect area, float margin) {
    return (rect){area.left - margin, area.top - margin, area.right + margin, area.bottom + margin};
}

static inline bool rect_holds(rect area, vec2 point) {
    return point.x >= area.left && point.x < area.right && point.y >= area.top && point.y < area.bottom;
}

// True also for rectangles that only touch.
static inline bool rect_meets(rect a, rect b) {
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline rect capsule_bounds(capsule shape) {
    rect spine = {min_f(shape.a.x, shape.b.x), min_f(shape.a.y, shape.b.y), max_f(shape.a.x, shape.b.x),
                  max_f(shape.a.y, shape.b.y)};
    return rect_grown(spine, shape.radius);
}

// The point of the segment a-b that is nearest to `point`.
static inline vec2 capsule_spine_point(capsule shape, vec2 point) {
    vec2 spine = vec2_sub(shape.b, shape.a);
    float along = vec2_dot(vec2_sub(point, shape.a), spine) / (vec2_dot(spine, spine) + 1e-12f);
    return vec2_add_scaled(shape.a, spine, clamp_f(along, 0.0f, 1.0f));
}

// Negative inside.
static inline float capsule_distance(capsule shape, vec2 point) {
    return vec2_distance(point, capsule_spine_point(shape, point)) - shape.radius;
}
