// Reading a world's land and places.
#include "server/sim/world.h"

sim_land sim_land_of(const sim_world *world) {
    const land *ground = &world->scenery.land;
    return (sim_land){ground->count, ground->y, ground->beds};
}

sim_place sim_place_at(const sim_world *world, vec2 point) { return land_place_at(&world->scenery.land, point); }

// Of the points from `first` up to `end`. A seamount is named at its peak, unless a reef lies there.
static sim_landmark bed_landmark(const land *ground, uint32_t first, uint32_t end) {
    uint32_t point = (first + end) / 2, peak = first;
    for (uint32_t other = first; other < end; other++)
        if (ground->y[other] < ground->y[peak]) peak = other;
    if (ground->beds[first] == SIM_PLACE_SEAMOUNT && peak > first + 1 && peak + 2 < end) point = peak;
    vec2 bed = land_point(ground, point);
    return (sim_landmark){ground->beds[first], {bed.x, bed.y - min_f(260, 0.4f * land_bed_reach(ground))}};
}

static uint32_t stretch_end(const land *ground, uint32_t first) {
    uint32_t end = first;
    while (end < ground->count && ground->beds[end] == ground->beds[first]) end++;
    return end;
}

// The longest stretch of each kind of bed, and then every other reef and vent field that would fill a view.
static size_t list_beds(const land *ground, sim_landmark *found, size_t capacity) {
    const float view_width = 700; // units
    uint32_t longest[SIM_PLACE_COUNT] = {0}, longest_at[SIM_PLACE_COUNT] = {0};
    for (uint32_t first = 0, end; first < ground->count; first = end) {
        uint8_t bed = ground->beds[first];
        end = stretch_end(ground, first);
        if (end - first <= longest[bed]) continue;
        longest[bed] = end - first;
        longest_at[bed] = first;
    }
    size_t count = 0;
    for (uint32_t bed = 0; bed < SIM_PLACE_COUNT; bed++)
        if (longest[bed] >= 2) found[count++] = bed_landmark(ground, longest_at[bed], longest_at[bed] + longest[bed]);
    for (uint32_t first = 0, end; first < ground->count && count < capacity; first = end) {
        uint8_t bed = ground->beds[first];
        end = stretch_end(ground, first);
        bool fills_view = (float)(end - first) * ground->spacing >= view_width;
        if ((bed == SIM_PLACE_REEF || bed == SIM_PLACE_VENTS) && first != longest_at[bed] && fills_view)
            found[count++] = bed_landmark(ground, first, end);
    }
    return count;
}

// The middle of the widest stretch of one kind of water at a depth. False if it has none.
static bool find_water(const land *ground, sim_place place, float y, sim_landmark *found) {
    enum { STEPS = 64 };
    uint32_t widest = 0;
    for (uint32_t step = 0, run = 0; step < STEPS; step++) {
        vec2 point = {((float)step + 0.5f) * ground->size.x / STEPS, y};
        run = land_place_at(ground, point) == place && y < land_y(ground, point.x) ? run + 1 : 0;
        if (run <= widest) continue;
        widest = run;
        *found = (sim_landmark){(uint8_t)place, {point.x - (float)(run - 1) * ground->size.x / (2 * STEPS), y}};
    }
    return widest >= STEPS / 16;
}

size_t sim_landmarks(const sim_world *world, sim_landmark found[SIM_MAX_LANDMARKS]) {
    static const float depths[] = {
        [SIM_PLACE_OPEN_WATER] = 0.17f, [SIM_PLACE_TWILIGHT] = 0.5f, [SIM_PLACE_DEEP] = 0.76f};
    const land *ground = &world->scenery.land;
    size_t count = list_beds(ground, found, SIM_MAX_LANDMARKS - COUNT_OF(depths));
    for (sim_place place = 0; place < COUNT_OF(depths); place++) {
        float y = depths[place] *
                  (place == SIM_PLACE_OPEN_WATER ? world->size.y : max_f(world->size.y, LEAST_DARKENING_DEPTH));
        count += find_water(ground, place, y, &found[count]);
    }
    return count;
}
