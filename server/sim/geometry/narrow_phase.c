#include "server/sim/geometry/narrow_phase.h"

// Spines closer than this give no trustworthy direction between them.
#define COINCIDENT 1e-3f

typedef struct {
    vec2 on_first, on_second;
    float distance_squared;
} closest_points;

static capsule spine_of(capsule shape) { return (capsule){shape.a, shape.b, 0.0f}; }

static float side_of(capsule line, vec2 point) { return vec2_cross(vec2_sub(line.b, line.a), vec2_sub(point, line.a)); }

static bool spines_cross(capsule first, capsule second, vec2 *crossing) {
    float before = side_of(second, first.a), after = side_of(second, first.b);
    if (before * after >= 0.0f || side_of(first, second.a) * side_of(first, second.b) >= 0.0f) return false;
    *crossing = vec2_mix(first.a, first.b, before / (before - after));
    // For spines on one line the sides above are rounding noise.
    return rect_meets(capsule_bounds(spine_of(first)), capsule_bounds(spine_of(second)));
}

static void keep_closer(closest_points *closest, vec2 on_first, vec2 on_second) {
    float distance_squared = vec2_distance_squared(on_first, on_second);
    if (distance_squared < closest->distance_squared)
        *closest = (closest_points){on_first, on_second, distance_squared};
}

// In a plane, segments that don't cross are closest at an end of one of them.
static closest_points closest_between(capsule first, capsule second) {
    vec2 crossing;
    if (spines_cross(first, second, &crossing)) return (closest_points){crossing, crossing, 0.0f};
    closest_points closest = {.distance_squared = INFINITY};
    keep_closer(&closest, first.a, capsule_spine_point(second, first.a));
    keep_closer(&closest, first.b, capsule_spine_point(second, first.b));
    keep_closer(&closest, capsule_spine_point(first, second.a), second.a);
    keep_closer(&closest, capsule_spine_point(first, second.b), second.b);
    return closest;
}

static float overlap_along(capsule first, capsule second, vec2 axis) {
    float front = max_f(vec2_dot(first.a, axis), vec2_dot(first.b, axis)) + first.radius;
    return front - min_f(vec2_dot(second.a, axis), vec2_dot(second.b, axis)) + second.radius;
}

// Spines that meet part soonest at right angles to one of them. Two circles on one centre part along x.
static contact shallowest_way_apart(capsule first, capsule second, vec2 point) {
    contact best = {point, {1.0f, 0.0f}, overlap_along(first, second, (vec2){1.0f, 0.0f})};
    vec2 spines[] = {vec2_sub(first.b, first.a), vec2_sub(second.b, second.a)};
    for (int i = 0; i < 4; i++) {
        vec2 spine = spines[i / 2];
        if (vec2_length(spine) < COINCIDENT) continue;
        vec2 axis = vec2_with_length(vec2_perpendicular(spine), i % 2 ? -1.0f : 1.0f);
        float depth = overlap_along(first, second, axis);
        if (depth < best.depth) best = (contact){point, axis, depth};
    }
    return best;
}

bool contact_between(capsule first, capsule second, contact *found) {
    vec2 origin = first.a;
    first = capsule_seen_from(first, origin);
    second = capsule_seen_from(second, origin);
    closest_points closest = closest_between(first, second);
    float reach = first.radius + second.radius;
    if (closest.distance_squared >= square_f(reach)) return false;

    float distance = sqrtf(closest.distance_squared);
    if (distance < COINCIDENT) {
        *found = shallowest_way_apart(first, second, closest.on_first);
    } else {
        found->normal = vec2_scale(vec2_sub(closest.on_second, closest.on_first), 1.0f / distance);
        found->depth = reach - distance;
        found->point = vec2_add_scaled(closest.on_first, found->normal, first.radius - 0.5f * found->depth);
    }
    found->point = vec2_add(found->point, origin);
    return true;
}

bool capsules_overlap(capsule first, capsule second) {
    closest_points closest = closest_between(capsule_seen_from(first, first.a), capsule_seen_from(second, first.a));
    return closest.distance_squared < square_f(first.radius + second.radius);
}
