#include "server/stream/shared/world_reader.h"

#include "protocol/frame/scene.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(SIM_SPECIES_SLOTS == (int)LOOK_SLOTS && SIM_MOOD_COUNT == SCENE_REST + 1, "animals fit the wire");
_Static_assert(SIM_FOOD_KIND_COUNT == (int)SCENE_FOOD_KINDS, "the wire knows every food");
_Static_assert(SIM_OBJECT_KIND_COUNT == (int)SCENE_OBJECT_KINDS, "the wire knows every object");

enum {
    VELOCITY_SPAN = 256,    // ticks: enough that whole steps lose nothing of a velocity
    OBJECTS_PER_TILE = 400, // the largest are kept, so that the least budget can pay for any tile
    MOST_FIXTURES = 250,
};

void world_reader_free(world_reader *self) {
    buffer_free(&self->found);
    buffer_free(&self->animals.things);
    buffer_free(&self->food.things);
    roster_free(&self->present);
}

// True if `count` things did not fit, in which case there is room now and the query is to be repeated.
static bool outgrew(buffer *room, size_t count, size_t size) {
    if (count * size <= room->capacity) return false;
    buffer_reserve(room, count * size);
    return true;
}

const sim_animal *world_reader_animals(world_reader *self, rect area, size_t *count) {
    buffer *room = &self->found;
    do *count = sim_animals_in(self->world, area, (sim_animal *)room->bytes, room->capacity / sizeof(sim_animal));
    while (outgrew(room, *count, sizeof(sim_animal)));
    return (const sim_animal *)room->bytes;
}

static const sim_food *look_for_food(world_reader *self, rect area, size_t *count) {
    buffer *room = &self->found;
    do *count = sim_food_in(self->world, area, (sim_food *)room->bytes, room->capacity / sizeof(sim_food));
    while (outgrew(room, *count, sizeof(sim_food)));
    return (const sim_food *)room->bytes;
}

// A counting sort. It is inlined so that each copy has a known size.
__attribute__((always_inline)) static inline void group(world_reader_groups *into, const void *found, size_t count,
                                                        size_t size, size_t x_offset, rect first, uint32_t squares) {
    const uint8_t *things = found;
    float per_unit = 1 / (first.right - first.left);
    int32_t skipped = (int32_t)(first.left * per_unit);
    uint32_t next[WORLD_READER_MOST_SQUARES] = {0};
    for (size_t i = 0; i < count; i++)
        next[(int32_t)(*(const float *)(things + i * size + x_offset) * per_unit) - skipped]++;
    for (uint32_t square = 0; square < squares; square++) {
        into->starts[square + 1] = into->starts[square] + next[square];
        next[square] = into->starts[square];
    }
    uint8_t *grouped = buffer_reserve(&into->things, count * size);
    for (size_t i = 0; i < count; i++) {
        int32_t square = (int32_t)(*(const float *)(things + i * size + x_offset) * per_unit) - skipped;
        memcpy(grouped + next[square]++ * size, things + i * size, size);
    }
}

void world_reader_survey(world_reader *self, rect first, uint32_t squares) {
    rect row = {first.left, first.top, first.left + (first.right - first.left) * (float)squares, first.bottom};
    size_t count;
    const sim_animal *animals = world_reader_animals(self, row, &count);
    group(&self->animals, animals, count, sizeof *animals, offsetof(sim_animal, position.x), first, squares);
    const sim_food *food = look_for_food(self, row, &count);
    group(&self->food, food, count, sizeof *food, offsetof(sim_food, position.x), first, squares);
}

const sim_animal *world_reader_animals_in_square(const world_reader *self, uint32_t square, size_t *count) {
    *count = self->animals.starts[square + 1] - self->animals.starts[square];
    return (const sim_animal *)self->animals.things.bytes + self->animals.starts[square];
}

const sim_food *world_reader_food_in_square(const world_reader *self, uint32_t square, size_t *count) {
    *count = self->food.starts[square + 1] - self->food.starts[square];
    return (const sim_food *)self->food.things.bytes + self->food.starts[square];
}

static float extent_of(const sim_object *object) {
    return 2 * object->shape.radius + vec2_distance(object->shape.a, object->shape.b);
}

static int largest_first(const void *left, const void *right) {
    const sim_object *a = left, *b = right;
    if (extent_of(a) != extent_of(b)) return extent_of(a) > extent_of(b) ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

static sim_object *look_for_objects(world_reader *self, rect area, size_t *count) {
    buffer *room = &self->found;
    do *count = sim_objects_in(self->world, area, (sim_object *)room->bytes, room->capacity / sizeof(sim_object));
    while (outgrew(room, *count, sizeof(sim_object)));
    return (sim_object *)room->bytes;
}

typedef struct {
    vec2 origin;
    float steps_per_unit;
    int32_t last_step;
} ruler;

static inline void place_member(roster_member *member, ruler by, uint32_t id, vec2 position) {
    vec2 steps = vec2_scale(vec2_sub(position, by.origin), by.steps_per_unit);
    memset(member, 0, sizeof *member);
    member->id = id;
    member->x = clamp_i((int32_t)steps.x, 0, by.last_step);
    member->y = clamp_i((int32_t)steps.y, 0, by.last_step);
}

static roster_member *room_for(roster *present, size_t count) {
    present->count = (uint32_t)count;
    roster_reserve(present, present->count);
    return present->members;
}

static void list_animals(world_reader *self, uint32_t square, ruler by) {
    size_t count;
    const sim_animal *animals = world_reader_animals_in_square(self, square, &count);
    roster_member *members = room_for(&self->present, count);
    for (size_t i = 0; i < count; i++) {
        roster_member *member = &members[i];
        place_member(member, by, (uint32_t)animals[i].id, animals[i].position);
        member->dx = (int32_t)(animals[i].velocity.x * (by.steps_per_unit * VELOCITY_SPAN));
        member->dy = (int32_t)(animals[i].velocity.y * (by.steps_per_unit * VELOCITY_SPAN));
        member->fields[ANIMAL_SLOT] = animals[i].slot;
        member->fields[ANIMAL_LENGTH] = animals[i].length;
        member->fields[ANIMAL_TINT] = animals[i].tint / ANIMAL_TINT_STEP;
        member->fields[ANIMAL_MOOD] = animals[i].mood;
    }
}

static void list_food(world_reader *self, uint32_t square, ruler by) {
    size_t count;
    const sim_food *food = world_reader_food_in_square(self, square, &count);
    roster_member *members = room_for(&self->present, count);
    for (size_t i = 0; i < count; i++) {
        place_member(&members[i], by, food[i].id, food[i].position);
        members[i].fields[FOOD_KIND] = food[i].kind;
        members[i].fields[FOOD_BITES] = food[i].bites;
    }
}

static void set_field(roster_member *member, const roster_format *format, uint32_t field, float value) {
    member->fields[field] = (uint16_t)lrintf(clamp_f(value, 0, (float)((1 << format->field_bits[field]) - 1)));
}

static void list_largest(world_reader *self, sim_object *objects, size_t count, size_t most, ruler by) {
    if (count > most) {
        qsort(objects, count, sizeof *objects, largest_first);
        count = most;
    }
    roster_member *members = room_for(&self->present, count);
    const roster_format *format = self->present.format;
    for (size_t i = 0; i < count; i++) {
        capsule shape = objects[i].shape;
        place_member(&members[i], by, objects[i].id, shape.a);
        members[i].fields[OBJECT_KIND] = objects[i].kind;
        set_field(&members[i], format, OBJECT_LEVEL, objects[i].level * OBJECT_LEVEL_TOP);
        set_field(&members[i], format, OBJECT_DX, shape.b.x - shape.a.x + OBJECT_REACH_BIAS);
        set_field(&members[i], format, OBJECT_DY, shape.b.y - shape.a.y + OBJECT_REACH_BIAS);
        set_field(&members[i], format, OBJECT_RADIUS, shape.radius * OBJECT_RADIUS_STEPS);
    }
}

static void list_objects(world_reader *self, rect area, ruler by) {
    size_t count;
    sim_object *objects = look_for_objects(self, area, &count);
    list_largest(self, objects, count, OBJECTS_PER_TILE, by);
}

static ruler begin_roster(world_reader *self, const roster_format *format, tile_key tile) {
    self->present.format = format;
    self->present.span = VELOCITY_SPAN;
    return (ruler){roster_origin(format, tile), 1 / format->step, (1 << format->position_bits) - 1};
}

static bool is_fixture(const sim_object *object) {
    return object->kind == SIM_OBJECT_ROCK || object->kind == SIM_OBJECT_REEF || object->kind == SIM_OBJECT_REFUGE ||
           object->kind == SIM_OBJECT_SEAWEED || object->kind == SIM_OBJECT_VENT;
}

const roster *world_reader_fixtures(world_reader *self, rect area) {
    size_t count, kept = 0;
    sim_object *objects = look_for_objects(self, area, &count);
    for (size_t i = 0; i < count; i++)
        if (is_fixture(&objects[i]) && rect_holds(area, objects[i].shape.a)) objects[kept++] = objects[i];
    list_largest(self, objects, kept, MOST_FIXTURES, begin_roster(self, roster_format_at(TILE_SCENERY, 0), 0));
    return &self->present;
}

const roster *world_reader_roster(world_reader *self, const roster_format *format, tile_key tile, uint32_t square) {
    ruler by = begin_roster(self, format, tile);
    switch (format->kind) {
    case ROSTER_ANIMALS: list_animals(self, square, by); break;
    case ROSTER_FOOD: list_food(self, square, by); break;
    case ROSTER_OBJECTS: list_objects(self, tile_area(tile), by); break;
    }
    return &self->present;
}
