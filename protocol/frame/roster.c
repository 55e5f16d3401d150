#include "protocol/frame/roster.h"

#include "common/memory.h"

#include <stdlib.h>

#define ANIMALS .kind = ROSTER_ANIMALS, .coasts = true, .field_count = ANIMAL_FIELDS, .field_bits = {6, 8, 4, 3}
#define FOOD .kind = ROSTER_FOOD, .field_count = FOOD_FIELDS, .field_bits = {3, 8}
#define OBJECTS .kind = ROSTER_OBJECTS, .field_count = OBJECT_FIELDS, .field_bits = {5, 6, 15, 15, 15}

// An object's anchor can lie far outside a tile that its body reaches, so objects are placed in the whole sea.
static const roster_format formats[TILE_LAYERS][ROSTER_MAX_PER_TILE] = {
    [TILE_NEAR] = {{ANIMALS, .step = 0.5f, .position_bits = 10}, {FOOD, .step = 1, .position_bits = 9}},
    [TILE_MIDDLE] = {{ANIMALS, .step = 2, .position_bits = 8}, {FOOD, .step = 4, .position_bits = 7}},
    [TILE_SCENERY] = {{OBJECTS, .step = 1, .position_bits = 17, .bias = 16384}},
};

const roster_format *roster_format_at(tile_layer layer, uint32_t index) {
    return index < ROSTER_MAX_PER_TILE && formats[layer][index].field_count ? &formats[layer][index] : NULL;
}

void roster_reserve(roster *self, uint32_t count) {
    if (count <= self->capacity) return;
    self->capacity = count + count / 4 + 4;
    self->members = memory_resized(self->members, self->capacity, sizeof *self->members);
}

void roster_free(roster *self) {
    free(self->members);
    *self = (roster){.format = self->format};
}

vec2 roster_origin(const roster_format *format, tile_key tile) {
    rect area = tile_area(tile);
    return format->bias > 0 ? (vec2){-format->bias, -format->bias} : (vec2){area.left, area.top};
}

vec2 roster_position(const roster *self, vec2 origin, const roster_member *member) {
    return vec2_add_scaled(origin, (vec2){(float)member->x + 0.5f, (float)member->y + 0.5f}, self->format->step);
}

vec2 roster_velocity(const roster *self, const roster_member *member) {
    return vec2_scale((vec2){(float)member->dx, (float)member->dy}, self->format->step / (float)self->span);
}

int32_t roster_rescale(int32_t steps, uint32_t from, uint32_t to) {
    int64_t numerator = 2 * (int64_t)steps * to + from, denominator = 2 * (int64_t)from;
    return (int32_t)(numerator / denominator - (numerator % denominator < 0));
}

bool roster_begin_motion(roster *self, uint32_t elapsed) {
    if (!self->format->coasts || !elapsed || !self->count) return false;
    if (elapsed == self->span) return true;
    for (uint32_t i = 0; i < self->count; i++) {
        self->members[i].dx = roster_rescale(self->members[i].dx, self->span, elapsed);
        self->members[i].dy = roster_rescale(self->members[i].dy, self->span, elapsed);
    }
    self->span = elapsed;
    return true;
}
