#include "server/sim/rules/space/home.h"

#include "server/sim/world.h"

static const float depth_band = 0.17f, least_depth_band = 420; // on each side: a share of the sea's height, and units
static const float hovering = 0.5f;                            // the share of a bed's reach that its own animals use
static const float open_water_margin = 0.3f;                   // the share that the rest keep from bed and surface

static home_bed bed_for(float depth) {
    return depth < 0.15f ? HOME_REEF : depth < 0.35f ? HOME_KELP : depth < 0.65f ? HOME_SLOPES : HOME_DEEP;
}

static float x_of_nearest(const land *ground, home_bed home, float x) {
    uint32_t below = land_point_near(ground, x), nearest = ground->nearest_home[home][below];
    return nearest == below ? x : land_point(ground, nearest).x;
}

static vec2 above_bed(const land *ground, float depth, vec2 point) {
    float x = x_of_nearest(ground, bed_for(depth), point.x), bed = land_y(ground, x);
    return (vec2){x, clamp_f(point.y, bed - hovering * land_bed_reach(ground), bed)};
}

static vec2 in_depth_band(const land *ground, float depth, vec2 point) {
    float breadth = max_f(least_depth_band, depth_band * ground->size.y), middle = depth * ground->size.y;
    float margin = open_water_margin * land_bed_reach(ground);
    float top = max_f(margin, middle - breadth), bottom = min_f(middle + breadth, land_y(ground, point.x) - margin);
    if (top <= bottom) return (vec2){point.x, clamp_f(point.y, top, bottom)};
    // The whole band is in the land here.
    return (vec2){ground->count ? x_of_nearest(ground, HOME_DEEP, point.x) : point.x, bottom};
}

vec2 home_water_for(const sim_world *world, const habits *own, float depth, vec2 point) {
    const land *ground = &world->scenery.land;
    if (own->keeps_to_bed && ground->count) return above_bed(ground, depth, point);
    return in_depth_band(ground, depth * (1 - own->night_rise * (1 - world->events.conditions.daylight)), point);
}

vec2 home_water_near(const sim_world *world, uint32_t slot, float depth, vec2 point) {
    return home_water_for(world, &world->relations.habits[slot], depth, point);
}
