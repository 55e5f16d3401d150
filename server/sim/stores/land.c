#include "server/sim/stores/land.h"

#include <assert.h>

static const float twilight_from = 0.33f, deep_from = 0.68f; // shares of the depth over which light fades

static home_bed home_of(sim_place bed) {
    switch (bed) {
    case SIM_PLACE_REEF: return HOME_REEF;
    case SIM_PLACE_KELP: return HOME_KELP;
    case SIM_PLACE_SLOPE:
    case SIM_PLACE_SEAMOUNT: return HOME_SLOPES;
    default: return HOME_DEEP;
    }
}

static uint16_t find_nearest_home(const land *self, home_bed home, int32_t from) {
    for (int32_t distance = 0; distance < (int32_t)self->count; distance++)
        for (int32_t point = from - distance; point <= from + distance; point += max_i(1, 2 * distance))
            if ((uint32_t)point < self->count && home_of(self->beds[point]) == home) return (uint16_t)point;
    return (uint16_t)from;
}

void land_index(land *self) {
    if (self->count == 0) return;
    assert(self->count >= 2 && self->count <= SIM_MAX_LAND_POINTS);
    self->spacing = self->size.x / (float)(self->count - 1);
    self->points_per_unit = 1 / self->spacing;
    for (home_bed home = 0; home < HOME_BED_COUNT; home++)
        for (uint32_t point = 0; point < self->count; point++)
            self->nearest_home[home][point] = find_nearest_home(self, home, (int32_t)point);
}

float land_water_area(const land *self) {
    float sum = 0;
    for (uint32_t point = 0; point < self->count; point++) sum += self->y[point];
    return self->size.x * (self->count ? sum / (float)self->count : self->size.y);
}

static float darkness_at(const land *self, float y) { return y / max_f(self->size.y, LEAST_DARKENING_DEPTH); }

// Beside a cliff the bed straight below is far off, so the beds to either side count too.
static uint32_t bed_within_reach(const land *self, vec2 point) {
    float reach = land_bed_reach(self);
    const float offsets[] = {0, -reach / 2, reach / 2};
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t bed = land_point_near(self, point.x + offsets[i]);
        if (self->y[bed] - point.y < reach - 2 * fabsf(offsets[i]) &&
            (i == 0 || home_of(self->beds[bed]) == HOME_SLOPES))
            return bed;
    }
    return UINT32_MAX;
}

sim_place land_place_at(const land *self, vec2 point) {
    uint32_t bed = self->count ? bed_within_reach(self, point) : UINT32_MAX;
    if (bed != UINT32_MAX) return self->beds[bed];
    float darkness = darkness_at(self, point.y);
    return darkness < twilight_from ? SIM_PLACE_OPEN_WATER : darkness < deep_from ? SIM_PLACE_TWILIGHT : SIM_PLACE_DEEP;
}

float land_light_at(const land *self, float y) {
    float left = max_f(0, 1 - darkness_at(self, y));
    return square_f(left) * left * sqrtf(left);
}
