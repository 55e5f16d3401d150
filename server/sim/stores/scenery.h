// The land and the objects in the water, and the indices that find them.
#pragma once

#include "common/failure.h"
#include "server/sim/api/view.h"
#include "server/sim/geometry/box_tree.h"
#include "server/sim/geometry/reach_index.h"
#include "server/sim/stores/animals.h"
#include "server/sim/stores/land.h"
#include "server/sim/stores/saved.h"

#define OBJECT_FIELDS(X)                        \
    X(uint64_t, end_tick, ) /* 0 if it stays */ \
    X(capsule, shape, )                         \
    X(uint32_t, id, )                           \
    X(float, level, ) /* as in sim_object */    \
    X(uint8_t, kind, )
SAVED_STRUCT(object, OBJECT_FIELDS);

enum {
    SLOW_STEP = 4,      // units a tick, summed over both axes
    SCENERY_REACH = 60, // the indices list what is this close to a point
    LARGEST_BODY = 11,  // the radius with which the largest animal meets scenery
};

// Bits of `near`: what may be within a tick's swim of a cell, or within SCENERY_REACH, which covers a round's.
enum { TOUCHING_BARRIER = 1, NEAR_SOLID = 2, NEAR_REFUGE = 4, NEAR_SEAWEED = 8, NEAR_ZONE = 16 };

typedef struct {
    object *objects; // by id
    uint32_t count, capacity;
    land land;
    vec2 size;  // of the sea
    grid cells; // laid out like the animals' grid

    // The rest follows from those, by scenery_index. Debris moves, so it is in no index.
    capsule *barriers; // the solids, with the land's surface first; then the refuges, which are solid to hunters
    uint32_t solid_count, barrier_count;
    box_tree *solid_tree;
    reach_index solids, refuges, seaweed, zones; // zones are vortices and fear zones
    uint8_t *near;                               // by cell of the animals' grid, so that most never ask the indices
    uint16_t
        *contact_parts; // the same cells in 4 x 4 parts: a bit for each from which a slow animal could touch a barrier
    reach_entry *listing;
} scenery;

static inline bool object_is_solid(uint8_t kind) {
    return kind == SIM_OBJECT_ROCK || kind == SIM_OBJECT_REEF || kind == SIM_OBJECT_NET;
}

static inline bool object_is_warm(uint8_t kind) { return kind == SIM_OBJECT_HEATER || kind == SIM_OBJECT_VENT; }

// The point must lie in that cell of the animals' grid.
static inline bool scenery_may_touch(const scenery *self, uint32_t cell, vec2 point) {
    uint32_t column = (uint32_t)(int32_t)point.x / (ANIMAL_CELL_SIZE / 4) % 4,
             row = (uint32_t)(int32_t)point.y / (ANIMAL_CELL_SIZE / 4) % 4;
    return self->contact_parts[cell] >> (4 * row + column) & 1;
}

static inline uint32_t most_barriers(uint32_t object_capacity) { return object_capacity + SIM_MAX_LAND_POINTS; }

void scenery_create(scenery *self, vec2 size, uint32_t capacity);
void scenery_destroy(scenery *self);

bool scenery_has_room(const scenery *self, sim_object_kind kind, capsule shape, failure *why);
// Adding and removing leave the indices stale: finish with scenery_index. The caller has checked for room.
object *scenery_add(scenery *self, uint32_t id, sim_object_kind kind, capsule shape);
void scenery_remove(scenery *self, uint32_t index);
// The index of the object with that id, or NONE.
uint32_t scenery_find(const scenery *self, uint64_t id);

// False if the objects are more than the indices hold.
bool scenery_index(scenery *self);

// Whether a circle of up to LARGEST_BODY would overlap something solid.
bool scenery_blocks(const scenery *self, vec2 point, float radius, bool hunter);
// The point itself if it is in the sea and not in the land, else the nearest above that is.
vec2 scenery_above_land(const scenery *self, vec2 point);
// The same, and then the nearest point clear of everything that a spiral finds.
vec2 scenery_open_water_near(const scenery *self, vec2 point, bool hunter);
bool scenery_shelters(const scenery *self, vec2 point);
bool scenery_line_is_clear(const scenery *self, vec2 from, vec2 to);
