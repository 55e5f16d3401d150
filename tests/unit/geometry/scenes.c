#include "tests/unit/geometry/scenes.h"

capsule scene_capsule(random_stream *random, rect area, float smallest, float largest) {
    float radius = smallest * powf(largest / smallest, random_unit(random));
    vec2 start = random_in_rect(random, area);
    if (random_chance(random, 0.5f)) return circle_at(start, radius);
    return (capsule){start, random_in_disc(random, start, 4.0f * radius), radius};
}

void scene_fill(capsule *shapes, uint32_t count, random_stream *random, rect area, float smallest, float largest) {
    for (uint32_t i = 0; i < count; i++) shapes[i] = scene_capsule(random, area, smallest, largest);
}

double exact_point_distance(double x, double y, capsule segment) {
    double dx = (double)segment.b.x - segment.a.x, dy = (double)segment.b.y - segment.a.y;
    x -= segment.a.x;
    y -= segment.a.y;
    double along = x * dx + y * dy, length_squared = dx * dx + dy * dy;
    if (along <= 0) return sqrt(x * x + y * y);
    if (along >= length_squared) return sqrt((x - dx) * (x - dx) + (y - dy) * (y - dy));
    return fabs(x * dy - y * dx) / sqrt(length_squared);
}

static bool straddles(capsule line, capsule other) {
    double dx = (double)line.b.x - line.a.x, dy = (double)line.b.y - line.a.y;
    double first = dx * ((double)other.a.y - line.a.y) - dy * ((double)other.a.x - line.a.x);
    double second = dx * ((double)other.b.y - line.a.y) - dy * ((double)other.b.x - line.a.x);
    return first * second < 0;
}

static double nearer_end(capsule ends, capsule segment) {
    return fmin(exact_point_distance(ends.a.x, ends.a.y, segment), exact_point_distance(ends.b.x, ends.b.y, segment));
}

double exact_gap(capsule first, capsule second) {
    bool crossed = straddles(first, second) && straddles(second, first);
    return (crossed ? 0 : fmin(nearer_end(first, second), nearer_end(second, first))) - first.radius - second.radius;
}

double exact_narrowest_gap(capsule shape, const capsule *others, uint32_t count) {
    double gap = INFINITY;
    for (uint32_t i = 0; i < count; i++) gap = fmin(gap, exact_gap(shape, others[i]));
    return gap;
}
