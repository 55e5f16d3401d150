// Chooses the tiles that show a view best within a rate of bytes.
#pragma once

#include "server/stream/source.h"

// Tiles whose cost is misjudged alike, and so share a correction.
typedef enum { COST_ANIMALS, COST_CLUSTERS, COST_KINDS } cost_kind;

static inline cost_kind cost_kind_of(tile_key key) { return tile_has_animals(key) ? COST_ANIMALS : COST_CLUSTERS; }

typedef struct {
    tile_key key;
    float rate;       // the bytes a second that it should cost, before correction
    uint64_t version; // that the viewer holds, or 0
    bool wanted;
    bool behind; // a newer version could not be sent
    // For a tile that is no longer wanted:
    uint8_t grace;        // the frames left to it
    uint32_t replacement; // 1 + the place in the plan of its twin, or 0
} planned_tile;

typedef struct {
    const whole_sea *sea;
    rect view;  // within the sea
    rect area;  // the same, with its margin
    float zoom; // pixels to a unit
    float rate; // bytes a second to spend on tiles
    float largest_keyframe;
    float corrections[COST_KINDS]; // measured cost over expected cost
    const planned_tile *earlier;   // the plan before, sorted by key
    size_t earlier_count;
} plan_request;

// Orders planned_tiles for qsort and bsearch.
int plan_compare_keys(const void *a, const void *b);
// NULL if the earlier plan lacks it.
const planned_tile *plan_earlier(const plan_request *request, tile_key key);

// Appends planned_tiles to `plan`, the most urgent first. `scratch` is any buffer.
void plan_tiles(const plan_request *request, buffer *scratch, buffer *plan);
