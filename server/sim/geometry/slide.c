// A capsule is convex, so all of it lies behind the tangent at its point nearest the circle. Each sub-step ends at the
// first such tangent, which is why no speed can tunnel.
#include "server/sim/geometry/slide.h"

#include "server/sim/geometry/narrow_phase.h"

// The gap kept to every surface. It is several times a float's step in the largest sea.
#define SKIN 0.05f
// A slower approach, in units a tick, is the rounding left by an earlier slide.
#define LEAST_APPROACH 1e-4f

enum { MOST_SUB_STEPS = 12, WALLS = 4, ESCAPE_DIRECTIONS = 16 };

// Offsets in a scene are measured from `origin`, where the move began, to keep their precision.
typedef struct {
    vec2 origin;
    float radius;
    const capsule *obstacles;
    uint32_t count;
    rect sea;
} scene;

typedef struct {
    vec2 normal; // toward the circle
    float gap;   // negative where they overlap
} surface;

// The obstacles come first, then the walls.
static surface surface_at(const scene *around, uint32_t index, vec2 offset) {
    if (index < around->count) {
        capsule shape = capsule_seen_from(around->obstacles[index], around->origin);
        vec2 away = vec2_sub(offset, capsule_spine_point(shape, offset));
        return (surface){vec2_with_length(away, 1.0f), vec2_length(away) - shape.radius - around->radius};
    }
    switch (index - around->count) {
    case 0: return (surface){{1.0f, 0.0f}, around->origin.x - around->sea.left + offset.x};
    case 1: return (surface){{0.0f, 1.0f}, around->origin.y - around->sea.top + offset.y};
    case 2: return (surface){{-1.0f, 0.0f}, around->sea.right - around->origin.x - offset.x};
    default: return (surface){{0.0f, -1.0f}, around->sea.bottom - around->origin.y - offset.y};
    }
}

// Advances `body`, whose position is an offset, by one tick of its velocity.
static void glide(const scene *around, slide_result *body) {
    float time_left = 1.0f;
    vec2 leaning_on = {0.0f, 0.0f}; // the normal of a surface that it has met and not yet moved along
    for (int sub_step = 0; sub_step < MOST_SUB_STEPS && time_left > 0.0f; sub_step++) {
        float time = time_left;
        uint32_t limiter = UINT32_MAX;
        surface met = {.gap = INFINITY};
        for (uint32_t i = 0; i < around->count + WALLS; i++) {
            surface near = surface_at(around, i, body->position);
            float approach = -vec2_dot(body->velocity, near.normal), room = max_f(near.gap - SKIN, 0.0f);
            if (approach < LEAST_APPROACH || room >= approach * time) continue;
            time = room / approach;
            limiter = i;
            met = near;
        }
        body->position = vec2_add_scaled(body->position, body->velocity, time);
        time_left -= time;
        if (time > 0.0f) leaning_on = (vec2){0.0f, 0.0f};
        if (met.gap > 2.0f * SKIN) continue; // only a tangent so far: look again from here

        if (body->touched < 0 && limiter < around->count) body->touched = (int32_t)limiter;
        body->velocity = vec2_add_scaled(body->velocity, met.normal, -vec2_dot(body->velocity, met.normal));
        bool wedged = vec2_dot(body->velocity, leaning_on) < -LEAST_APPROACH;
        if (wedged) body->velocity = (vec2){0.0f, 0.0f};
        leaning_on = met.normal;
    }
}

static float narrowest_gap(const scene *around, vec2 offset) {
    float gap = INFINITY;
    for (uint32_t i = 0; i < around->count; i++) gap = min_f(gap, surface_at(around, i, offset).gap);
    return gap;
}

// How far along `direction` the circle is first clear of everything, or infinity if that is past `limit` or the sea.
static float distance_to_water(const scene *around, vec2 direction, float limit) {
    float distance = 0.0f;
    while (distance < limit) {
        vec2 offset = vec2_scale(direction, distance);
        if (!rect_holds(around->sea, vec2_add(around->origin, offset))) break;
        float gap = narrowest_gap(around, offset);
        if (gap >= 0.5f * SKIN) return distance;
        distance += SKIN - gap + 0.02f * distance; // the last term hurries a ray that runs just under a surface
    }
    return INFINITY;
}

// The way straight out of one rock may lead into the next or through the floor, so rays go all round as well.
static vec2 escape(const scene *around, vec2 straight_out) {
    vec2 best = {0.0f, 0.0f};
    float shortest = INFINITY;
    for (int ray = 0; ray <= ESCAPE_DIRECTIONS; ray++) {
        vec2 direction = ray ? vec2_from_turns((float)ray / ESCAPE_DIRECTIONS) : straight_out;
        if (vec2_length(direction) < 0.5f) continue; // a centre on the spine has no straight way out
        float distance = distance_to_water(around, direction, shortest);
        if (distance >= shortest) continue;
        shortest = distance;
        best = vec2_scale(direction, distance);
    }
    return vec2_add(around->origin, best);
}

static bool enters_an_obstacle(const scene *around, vec2 position) {
    for (uint32_t i = 0; i < around->count; i++) {
        capsule shape = around->obstacles[i];
        if (capsule_distance(shape, position) < around->radius &&
            capsule_distance(shape, around->origin) >= around->radius)
            return true;
    }
    return false;
}

static vec2 kept_inside(rect sea, vec2 point) {
    return (vec2){clamp_f(point.x, sea.left, sea.right - 0.5f * SKIN),
                  clamp_f(point.y, sea.top, sea.bottom - 0.5f * SKIN)};
}

slide_result slide_circle(vec2 centre, float radius, vec2 velocity, const capsule *obstacles, uint32_t count,
                          rect sea) {
    scene around = {kept_inside(sea, centre), radius, obstacles, count, sea};
    slide_result body = {.touched = -1};
    vec2 relief = {0.0f, 0.0f};
    float narrowest = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        surface near = surface_at(&around, i, body.position);
        if (near.gap < -radius) return (slide_result){escape(&around, near.normal), velocity, (int32_t)i};
        if (near.gap < 0.5f * SKIN) relief = vec2_add_scaled(relief, near.normal, SKIN - near.gap);
        if (near.gap < 0.0f && body.touched < 0) body.touched = (int32_t)i;
        narrowest = min_f(narrowest, near.gap);
    }
    vec2 unhindered = vec2_add(around.origin, velocity);
    if (narrowest > vec2_length(velocity) + SKIN && rect_holds(sea, unhindered))
        return (slide_result){unhindered, velocity, -1};

    if (narrowest < 0.5f * SKIN) {
        body.velocity = vec2_limit(relief, max_f(radius, SKIN));
        glide(&around, &body);
    }
    body.velocity = velocity;
    glide(&around, &body);
    body.position = kept_inside(sea, vec2_add(around.origin, body.position));
    // In a slot with no room for the skin, rounding alone could do it.
    if (enters_an_obstacle(&around, body.position)) body.position = around.origin;
    return body;
}
