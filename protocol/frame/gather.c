// From held tiles to a scene. Tiles overlap in space and differ in age, so a thing can be in several: the newest
// sighting counts, and of two as new, the finer.
#include "protocol/frame/clusters.h"
#include "protocol/frame/held_tiles.h"

#include <string.h>

enum { LONGEST_GUESS = 180 }; // ticks for which a stand-in swims on

typedef struct {
    uint32_t id, place; // place + 1 in the scene's list, or 0 in an empty bucket
    uint16_t age;
} sighting;

typedef struct {
    sighting *buckets;
    uint32_t bucket_bits;
    buffer *list;
} sightings;

// Where a thing belongs in the list, or NULL if a better sighting is there. Finer tiles must come first.
static void *claim(const sightings *seen, uint32_t id, uint16_t age, size_t size) {
    uint32_t at = id * 0x9e3779b1u >> (32 - seen->bucket_bits);
    while (seen->buckets[at].place && seen->buckets[at].id != id) at = (at + 1) & ((1u << seen->bucket_bits) - 1);
    sighting *known = &seen->buckets[at];
    if (known->place && known->age <= age) return NULL;
    if (!known->place) {
        buffer_reserve(seen->list, size);
        seen->list->size += size;
        known->place = (uint32_t)(seen->list->size / size);
    }
    known->id = id;
    known->age = age;
    return seen->list->bytes + (known->place - 1) * size;
}

static void describe_animal(scene_animal *animal, const roster *list, const roster_member *member, vec2 position) {
    *animal = (scene_animal){
        .id = member->id,
        .position = position,
        .velocity = roster_velocity(list, member),
        .slot = (uint8_t)member->fields[ANIMAL_SLOT],
        .length = (uint8_t)member->fields[ANIMAL_LENGTH],
        .tint = (uint8_t)(member->fields[ANIMAL_TINT] * ANIMAL_TINT_STEP + ANIMAL_TINT_STEP / 2),
        .mood = (uint8_t)member->fields[ANIMAL_MOOD],
    };
}

static scene_food food_of(const roster_member *member, vec2 position) {
    return (scene_food){member->id, position, (uint8_t)member->fields[FOOD_KIND], (uint8_t)member->fields[FOOD_BITES]};
}

static scene_object object_of(const roster_member *member, vec2 position) {
    const uint16_t *fields = member->fields;
    vec2 reach = {(float)(fields[OBJECT_DX] - OBJECT_REACH_BIAS), (float)(fields[OBJECT_DY] - OBJECT_REACH_BIAS)};
    return (scene_object){
        .id = member->id,
        .kind = (uint8_t)fields[OBJECT_KIND],
        .shape = {position, vec2_add(position, reach), (float)fields[OBJECT_RADIUS] / OBJECT_RADIUS_STEPS},
        .level = (float)fields[OBJECT_LEVEL] / OBJECT_LEVEL_TOP,
    };
}

static const roster *roster_in(const held_tile *tile, roster_kind kind) {
    for (uint32_t i = 0; i < ROSTER_MAX_PER_TILE; i++) {
        if (tile->rosters[i].format && tile->rosters[i].format->kind == kind) return &tile->rosters[i];
    }
    return NULL;
}

static void gather_roster(const sightings *seen, const held_tile *tile, const roster *list, uint16_t age) {
    static const size_t sizes[] = {sizeof(scene_animal), sizeof(scene_food), sizeof(scene_object)};
    roster_kind kind = list->format->kind;
    vec2 origin = roster_origin(list->format, tile->key);
    for (uint32_t i = 0; i < list->count; i++) {
        const roster_member *member = &list->members[i];
        void *thing = claim(seen, member->id, age, sizes[kind]);
        if (!thing) continue;
        vec2 position = roster_position(list, origin, member);
        if (kind == ROSTER_FOOD) *(scene_food *)thing = food_of(member, position);
        if (kind == ROSTER_OBJECTS) *(scene_object *)thing = object_of(member, position);
        if (kind != ROSTER_ANIMALS) continue;
        scene_animal *animal = thing;
        describe_animal(animal, list, member, position);
        animal->age = age;
        animal->near = tile_layer_of(tile->key) == TILE_NEAR;
    }
}

static void gather_kind(held_tiles *self, roster_kind kind, uint64_t tick, buffer *into) {
    uint32_t total = 0;
    for (size_t i = 0; i < self->count; i++) {
        const roster *list = roster_in(&self->tiles[i], kind);
        total += list ? list->count : 0;
    }
    sightings seen = {.bucket_bits = bits_width(total) + 1, .list = into};
    size_t size = sizeof(sighting) << seen.bucket_bits;
    seen.buckets = memset(buffer_reserve(&self->seen, size), 0, size);
    into->size = 0;
    for (size_t i = 0; i < self->count; i++) {
        const held_tile *tile = &self->tiles[i];
        const roster *list = roster_in(tile, kind);
        if (list) gather_roster(&seen, tile, list, (uint16_t)(tick - tile->tick));
    }
}

// True where a tile of the layer is held, below that level.
static bool is_held(const held_tiles *self, tile_layer layer, uint32_t levels, vec2 point) {
    for (uint32_t level = 0; level < levels; level++) {
        if (held_tiles_find(self, tile_at(layer, level, point))) return true;
    }
    return false;
}

// True where single animals are held, or a far tile of a lower level.
static bool is_shown_better(const held_tiles *self, uint32_t level, vec2 point) {
    return is_held(self, TILE_NEAR, 1, point) || is_held(self, TILE_MIDDLE, 1, point) ||
           is_held(self, TILE_FAR, level, point);
}

static void gather_clusters(held_tiles *self, const held_tile *tile, uint64_t tick) {
    const scene_cluster *clusters = (const scene_cluster *)tile->clusters.bytes;
    for (size_t i = 0; i < tile->clusters.size / sizeof *clusters; i++) {
        scene_cluster cluster = clusters[i];
        if (is_shown_better(self, tile_level_of(tile->key), cluster.position)) continue;
        cluster.age = (uint16_t)(tick - tile->tick);
        scene_food heap = {0, cluster.position, SCENE_PELLETS, (uint8_t)min_u(cluster.count, UINT8_MAX)};
        if (cluster.slot == CLUSTER_PELLETS)
            buffer_append(&self->food, &heap, sizeof heap);
        else
            buffer_append(&self->clusters, &cluster, sizeof cluster);
    }
}

static vec2 nearest_in(rect area, vec2 point) {
    return (vec2){clamp_f(point.x, area.left, area.right), clamp_f(point.y, area.top, area.bottom)};
}

static void stand_in_clusters(held_tiles *self, const buffer *band, uint16_t age, rect view) {
    const scene_cluster *clusters = (const scene_cluster *)band->bytes;
    for (size_t i = 0; i < band->size / sizeof *clusters; i++) {
        scene_cluster cluster = clusters[i];
        cluster.age = (uint16_t)min_u(age, LONGEST_GUESS);
        vec2 centre = vec2_add_scaled(cluster.position, cluster.velocity, cluster.age), seen = nearest_in(view, centre);
        bool in_sight =
            fabsf(seen.x - centre.x) <= 2 * cluster.spread.x && fabsf(seen.y - centre.y) <= 2 * cluster.spread.y;
        if (in_sight && cluster.slot != CLUSTER_PELLETS && !is_shown_better(self, TILE_LEVELS, seen))
            buffer_append(&self->clusters, &cluster, sizeof cluster);
    }
}

// The tiles' objects are the first `known` in the list.
static void stand_in_objects(held_tiles *self, const roster *strip, size_t known, rect view) {
    for (uint32_t i = 0; i < strip->count; i++) {
        const roster_member *member = &strip->members[i];
        scene_object object = object_of(member, roster_position(strip, roster_origin(strip->format, 0), member));
        if (!rect_meets(capsule_bounds(object.shape), view) ||
            is_held(self, TILE_SCENERY, TILE_LEVELS, nearest_in(view, object.shape.a)))
            continue;
        size_t same = 0;
        while (same < known && ((const scene_object *)self->objects.bytes)[same].id != object.id) same++;
        if (same == known) buffer_append(&self->objects, &object, sizeof object);
    }
}

static void stand_in(held_tiles *self, const coarse_sea *coarse, rect view, const scene *sea) {
    // The far edges belong to the next tile, and no tile comes for what is beyond the sea.
    view = (rect){max_f(view.left, 0), max_f(view.top, 0), min_f(view.right, sea->land.width) - 1,
                  min_f(view.bottom, sea->land.height) - 1};
    if (!(view.left <= view.right && view.top <= view.bottom)) return;
    for (uint32_t i = 0; i < COARSE_BANDS; i++)
        stand_in_clusters(self, &coarse->bands[i].clusters, (uint16_t)(sea->tick - coarse->bands[i].tick), view);
    size_t known = self->objects.size / sizeof(scene_object);
    for (uint32_t i = 0; i < COARSE_STRIPS; i++) stand_in_objects(self, &coarse->strips[i], known, view);
}

void held_tiles_gather(held_tiles *self, const coarse_sea *coarse, rect view, scene *into) {
    gather_kind(self, ROSTER_ANIMALS, into->tick, &self->animals);
    gather_kind(self, ROSTER_FOOD, into->tick, &self->food);
    gather_kind(self, ROSTER_OBJECTS, into->tick, &self->objects);
    self->clusters.size = 0;
    for (size_t i = 0; i < self->count; i++) gather_clusters(self, &self->tiles[i], into->tick);
    stand_in(self, coarse, view, into);

    into->animals = (const scene_animal *)self->animals.bytes;
    into->animal_count = self->animals.size / sizeof *into->animals;
    into->clusters = (const scene_cluster *)self->clusters.bytes;
    into->cluster_count = self->clusters.size / sizeof *into->clusters;
    into->food = (const scene_food *)self->food.bytes;
    into->food_count = self->food.size / sizeof *into->food;
    into->objects = (const scene_object *)self->objects.bytes;
    into->object_count = self->objects.size / sizeof *into->objects;
}
