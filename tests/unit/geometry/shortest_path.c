#include "tests/unit/geometry/shortest_path.h"

#include "common/memory.h"
#include "tests/unit/geometry/scenes.h"

#include <stdlib.h>

enum { SIDES = 32, START = 0, GOAL = 1 };

typedef struct {
    vec2 point;
    vec2 outward; // zero for the start and the goal
    double distance;
    bool settled;
} corner;

struct path_graph {
    const capsule *obstacles;
    uint32_t obstacle_count, corner_count;
    float clearance;
    corner *corners;
};

static bool is_open(const path_graph *graph, vec2 from, vec2 to) {
    capsule leg = {from, to, graph->clearance};
    for (uint32_t i = 0; i < graph->obstacle_count; i++)
        if (rect_meets(capsule_bounds(leg), capsule_bounds(graph->obstacles[i])) &&
            exact_gap(leg, graph->obstacles[i]) < 0)
            return false;
    return true;
}

path_graph *path_graph_create(const capsule *obstacles, uint32_t count, float clearance, rect sea) {
    path_graph *graph = memory_zeroed(1, sizeof *graph);
    *graph = (path_graph){obstacles, count, 2, clearance, memory_zeroed(2 + count * SIDES, sizeof(corner))};
    for (uint32_t i = 0; i < count; i++) {
        capsule shape = obstacles[i];
        vec2 spine = vec2_sub(shape.b, shape.a);
        float reach = (shape.radius + clearance + 0.02f) / cosf((float)M_PI / SIDES);
        for (int side = 0; side < SIDES; side++) {
            float angle = atan2f(spine.y, spine.x) + ((float)side + 0.5f) * 2 * (float)M_PI / SIDES;
            vec2 outward = {cosf(angle), sinf(angle)};
            vec2 point = vec2_add_scaled(vec2_dot(outward, spine) > 0 ? shape.b : shape.a, outward, reach);
            if (rect_holds(sea, point) && is_open(graph, point, point))
                graph->corners[graph->corner_count++] = (corner){.point = point, .outward = outward};
        }
    }
    return graph;
}

void path_graph_destroy(path_graph *graph) {
    free(graph->corners);
    free(graph);
}

// A taut path only ever touches a corner.
static bool touches(const corner *at, vec2 leg, float length) {
    return fabsf(vec2_dot(at->outward, leg)) <= 0.2f * length;
}

double path_graph_shortest(path_graph *graph, vec2 from, vec2 to) {
    corner *corners = graph->corners, *end = corners + graph->corner_count;
    for (corner *each = corners; each < end; each++) *each = (corner){each->point, each->outward, INFINITY, false};
    corners[START] = (corner){.point = from};
    corners[GOAL].point = to;
    for (corner *nearest = &corners[START]; nearest != &corners[GOAL];) {
        corner *here = nearest;
        here->settled = true;
        nearest = &corners[GOAL];
        for (corner *next = corners; next < end; next++) {
            if (next->settled) continue;
            vec2 leg = vec2_sub(next->point, here->point);
            float length = vec2_length(leg);
            bool taut = here == &corners[START] || next == &corners[GOAL] ||
                        (touches(here, leg, length) && touches(next, leg, length));
            if (taut && here->distance + length < next->distance && is_open(graph, here->point, next->point))
                next->distance = here->distance + length;
            if (next->distance < nearest->distance) nearest = next;
        }
    }
    return corners[GOAL].distance;
}
