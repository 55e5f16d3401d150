#include "server/sim/stores/scenery.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

static const float index_cell_size = 128, most_solid_share = 0.3f;
enum { ENTRIES_PER_OBJECT = 32, ENTRIES_FOR_LAND = 128 * SIM_MAX_LAND_POINTS }; // in an index

void scenery_create(scenery *self, vec2 size, uint32_t capacity) {
    self->size = self->land.size = size;
    self->cells = grid_layout(size, ANIMAL_CELL_SIZE);
    self->capacity = capacity;
    self->objects = memory_zeroed(self->capacity, sizeof *self->objects);
    self->barriers = memory_zeroed(most_barriers(capacity), sizeof *self->barriers);
    self->listing = memory_zeroed(most_barriers(capacity), sizeof *self->listing);
    self->solid_tree = box_tree_create(most_barriers(capacity));
    self->contact_parts = memory_zeroed(self->cells.cell_count, sizeof *self->contact_parts);
    self->near = memory_zeroed(self->cells.cell_count + sizeof(uint64_t), 1);
    reach_index *indices[] = {&self->solids, &self->refuges, &self->seaweed, &self->zones};
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        *indices[i] = reach_index_create(self->size, index_cell_size,
                                         ENTRIES_PER_OBJECT * capacity + (i == 0) * ENTRIES_FOR_LAND);
}

void scenery_destroy(scenery *self) {
    free(self->objects);
    free(self->barriers);
    free(self->listing);
    box_tree_destroy(self->solid_tree);
    free(self->near);
    free(self->contact_parts);
    reach_index *indices[] = {&self->solids, &self->refuges, &self->seaweed, &self->zones};
    for (size_t i = 0; i < COUNT_OF(indices); i++) reach_index_destroy(indices[i]);
}

static float most_cells_reached(capsule shape) {
    rect area = rect_grown(capsule_bounds(shape), SCENERY_REACH);
    return ((area.right - area.left) / index_cell_size + 2) * ((area.bottom - area.top) / index_cell_size + 2);
}

static float barred_area(uint8_t kind, capsule shape) {
    if (!object_is_solid(kind) && kind != SIM_OBJECT_REFUGE) return 0;
    float radius = shape.radius + LARGEST_BODY;
    return radius * (3.1416f * radius + 2 * vec2_distance(shape.a, shape.b));
}

bool scenery_has_room(const scenery *self, sim_object_kind kind, capsule shape, failure *why) {
    float cells = most_cells_reached(shape), own_area = barred_area(kind, shape), area = own_area;
    for (uint32_t i = 0; i < self->count; i++) {
        cells += most_cells_reached(self->objects[i].shape);
        area += barred_area(self->objects[i].kind, self->objects[i].shape);
    }
    if (self->count == self->capacity || cells > (float)(ENTRIES_PER_OBJECT * self->capacity))
        return fail(why, FAILURE_UNAVAILABLE, "the sea has no room for more than its %u objects; remove some first",
                    self->count);
    if (own_area > 0 && area > most_solid_share * land_water_area(&self->land))
        return fail(why, FAILURE_UNAVAILABLE,
                    "that %s would leave too little open water; make it smaller or remove another",
                    sim_object_kind_names[kind]);
    return true;
}

object *scenery_add(scenery *self, uint32_t id, sim_object_kind kind, capsule shape) {
    assert(self->count < self->capacity && shape.radius > 0);
    assert(self->count == 0 || self->objects[self->count - 1].id < id);
    object *added = &self->objects[self->count++];
    bool fills = kind == SIM_OBJECT_TRAP || kind == SIM_OBJECT_NET;
    *added = (object){.shape = shape, .id = id, .level = fills ? 0 : 1, .kind = (uint8_t)kind};
    return added;
}

void scenery_remove(scenery *self, uint32_t index) {
    assert(index < self->count);
    memmove(&self->objects[index], &self->objects[index + 1], (--self->count - index) * sizeof *self->objects);
}

uint32_t scenery_find(const scenery *self, uint64_t id) {
    for (uint32_t i = 0; i < self->count; i++)
        if (self->objects[i].id == id) return i;
    return NONE;
}

static uint16_t parts_in_contact(capsule shape, vec2 cell_centre) {
    const float part_size = ANIMAL_CELL_SIZE / 4.0f;
    uint16_t parts = 0;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            vec2 centre = vec2_add_scaled(cell_centre, (vec2){(float)column - 1.5f, (float)row - 1.5f}, part_size);
            bool touches = capsule_distance(shape, centre) < LARGEST_BODY + SLOW_STEP + 0.71f * part_size;
            parts |= (uint16_t)(touches << (4 * row + column));
        }
    }
    return parts;
}

static void mark_cells(scenery *self, capsule shape, uint8_t near_bit, bool barrier) {
    const grid *cells = &self->cells;
    const float half_diagonal = 0.71f * ANIMAL_CELL_SIZE;
    rect area = rect_grown(capsule_bounds(shape), SCENERY_REACH);
    for (uint32_t row = grid_row(cells, area.top); row <= grid_row(cells, area.bottom); row++) {
        for (uint32_t column = grid_column(cells, area.left); column <= grid_column(cells, area.right); column++) {
            uint32_t cell = row * cells->columns + column;
            vec2 centre = grid_centre(cells, column, row);
            float least = capsule_distance(shape, centre) - half_diagonal;
            if (least < SCENERY_REACH) self->near[cell] |= near_bit;
            if (!barrier || least >= LARGEST_BODY + ANIMAL_SLACK) continue;
            self->near[cell] |= TOUCHING_BARRIER;
            self->contact_parts[cell] |= least < -2 * half_diagonal ? UINT16_MAX : parts_in_contact(shape, centre);
        }
    }
}

// To all that moves, the land's surface is a chain of thin solids. Returns how many it listed.
static uint32_t list_land(scenery *self) {
    const land *ground = &self->land;
    for (uint32_t i = 1; i < ground->count; i++) {
        capsule length = {land_point(ground, i - 1), land_point(ground, i), 1};
        mark_cells(self, length, NEAR_SOLID, true);
        self->listing[self->barrier_count] = (reach_entry){length, NONE};
        self->barriers[self->barrier_count++] = length;
    }
    const grid *cells = &self->cells;
    for (uint32_t column = 1; ground->count > 0 && column < cells->columns - 1; column++)
        for (uint32_t row = grid_row(cells, land_y(ground, grid_centre(cells, column, 0).x)); row < cells->rows; row++)
            self->near[row * cells->columns + column] |= TOUCHING_BARRIER;
    return self->barrier_count;
}

// Indexes the objects whose kind has a bit in `kinds`.
static bool index_kinds(scenery *self, reach_index *index, uint32_t kinds, uint8_t near_bit) {
    uint32_t count = near_bit == NEAR_SOLID ? list_land(self) : 0;
    for (uint32_t i = 0; i < self->count; i++) {
        capsule shape = self->objects[i].shape;
        if (!(kinds >> self->objects[i].kind & 1)) continue;
        self->listing[count++] = (reach_entry){shape, i};
        bool barrier = near_bit & (NEAR_SOLID | NEAR_REFUGE);
        mark_cells(self, shape, near_bit, barrier);
        if (barrier) self->barriers[self->barrier_count++] = shape;
    }
    return reach_index_rebuild(index, self->listing, count, SCENERY_REACH);
}

#define KIND(name) (1u << SIM_OBJECT_##name)

bool scenery_index(scenery *self) {
    self->barrier_count = 0;
    memset(self->near, 0, self->cells.cell_count);
    memset(self->contact_parts, 0, self->cells.cell_count * sizeof *self->contact_parts);
    bool fits = index_kinds(self, &self->solids, KIND(ROCK) | KIND(REEF) | KIND(NET), NEAR_SOLID);
    self->solid_count = self->barrier_count;
    fits &= index_kinds(self, &self->refuges, KIND(REFUGE), NEAR_REFUGE);
    fits &= index_kinds(self, &self->seaweed, KIND(SEAWEED), NEAR_SEAWEED);
    fits &= index_kinds(self, &self->zones, KIND(VORTEX) | KIND(FEAR_ZONE), NEAR_ZONE);
    box_tree_rebuild(self->solid_tree, self->barriers, self->solid_count);
    return fits;
}

static bool any_within(reach_list list, vec2 point, float distance) {
    for (uint32_t i = 0; i < list.count; i++)
        if (capsule_distance(list.entries[i].shape, point) < distance) return true;
    return false;
}

bool scenery_blocks(const scenery *self, vec2 point, float radius, bool hunter) {
    assert(radius <= LARGEST_BODY);
    if (!(self->near[grid_cell(&self->cells, point)] & TOUCHING_BARRIER)) return false;
    return land_covers(&self->land, point) || any_within(reach_index_at(&self->solids, point), point, radius) ||
           (hunter && any_within(reach_index_at(&self->refuges, point), point, radius));
}

vec2 scenery_above_land(const scenery *self, vec2 point) {
    const float clear_of_bed = 20; // units
    point = clamp_inside(self->size, point, 2);
    if (land_covers(&self->land, point)) point.y = land_y(&self->land, point.x) - clear_of_bed;
    return point;
}

vec2 scenery_open_water_near(const scenery *self, vec2 point, bool hunter) {
    const float golden_turn = 0.381966f;
    vec2 tried = point = scenery_above_land(self, point);
    // Most of the sea is always open, so the spiral ends long before its limit.
    for (int32_t step = 1; step < 20000 && scenery_blocks(self, tried, hunter ? LARGEST_BODY : 4, hunter); step++)
        tried = clamp_inside(self->size,
                             vec2_add_scaled(point, vec2_from_turns((float)step * golden_turn), 3 * (float)step), 2);
    return tried;
}

bool scenery_shelters(const scenery *self, vec2 point) {
    return any_within(reach_index_at(&self->refuges, point), point, 0);
}

bool scenery_line_is_clear(const scenery *self, vec2 from, vec2 to) {
    return box_tree_line_is_clear(self->solid_tree, from, to, 0);
}
