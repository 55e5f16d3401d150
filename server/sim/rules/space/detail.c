#include "server/sim/rules/space/detail.h"

#include "server/sim/world.h"

// Units over which one detail tier blends into the next.
static const float first_blend = DETAIL_NEIGHBOURLY_MARGIN - DETAIL_FULL_MARGIN, second_blend = 2500;

bool detail_is_tiered(const sim_world *world) {
    float mode = SETTING(world, detail);
    return mode == DETAIL_TIERED || (mode == DETAIL_AUTO && world->overloaded);
}

static float distance_unwatched(const sim_world *world, vec2 point) {
    float nearest = INFINITY;
    for (uint32_t i = 0; i < world->foci.count; i++) {
        const pointer *focus = &world->foci.items[i];
        nearest = min_f(nearest, vec2_distance(point, focus->position) - focus->radius);
    }
    return nearest;
}

static float coarseness_at(float unwatched) {
    return clamp_f((unwatched - DETAIL_FULL_MARGIN) / first_blend, 0, 1) +
           clamp_f((unwatched - DETAIL_NEIGHBOURLY_MARGIN) / second_blend, 0, 1);
}

float detail_coarseness(const sim_world *world, vec2 point) { return coarseness_at(distance_unwatched(world, point)); }
