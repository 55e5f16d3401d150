// If the rate can pay for the middle tier over the whole view, what is left over raises tiles to near, from the
// centre outward. If not, clusters cover the view, and what is left over buys middle tiles from the centre outward.
#include "server/stream/viewer/plan.h"

#include "protocol/frame/clusters.h"
#include "server/stream/types.h"

#include <stdlib.h>

// Typical sizes in bytes, of a tile's piece and of each animal in it. The viewer's corrections make up the difference.
static const float piece_bytes = 9, near_bytes = 0.8f, middle_bytes = 1.4f, keyframe_bytes = 11, cluster_bytes = 4.5f;
// What is already in the plan may overrun the rate by this much, so that tiers do not flicker at its edge.
static const float incumbent_leeway = 1.18f;
// Below this zoom a small fish is about a pixel: the near tier would add nothing to the middle one, and a patch of
// single animals nothing to the clusters around it.
static const float least_fine_zoom = 0.125f;
static const float least_cell_pixels = 16, most_tiles_across = 10;

// Tiles whose centres lie outside the view are mostly unseen, and rise to near only within this share of the rate.
static const float rim_share = 0.7f;

// A place that single animals may be shown in.
typedef struct {
    tile_key key;   // of the tile chosen for it so far
    float distance; // from the view's centre: 1 at its edge
    float cost;     // of its middle tile, in bytes a second; infinite if out of reach
} patch;

// The tiles of one layer and level that meet an area, row by row.
typedef struct {
    tile_key first;
    uint32_t columns, count;
} tile_range;

static tile_range tiles_over(tile_layer layer, uint32_t level, rect area) {
    vec2 end = {max_f(area.left, nextafterf(area.right, 0)), max_f(area.top, nextafterf(area.bottom, 0))};
    tile_key first = tile_at(layer, level, (vec2){area.left, area.top}), last = tile_at(layer, level, end);
    uint32_t columns = tile_column_of(last) - tile_column_of(first) + 1;
    return (tile_range){first, columns, columns * (tile_row_of(last) - tile_row_of(first) + 1)};
}

static tile_key tile_in(tile_range range, uint32_t index) {
    return range.first + tile_key_of(0, 0, index % range.columns, index / range.columns);
}

int plan_compare_keys(const void *a, const void *b) {
    return (int)((const planned_tile *)a)->key - (int)((const planned_tile *)b)->key;
}

const planned_tile *plan_earlier(const plan_request *request, tile_key key) {
    planned_tile sought = {.key = key};
    return bsearch(&sought, request->earlier, request->earlier_count, sizeof sought, plan_compare_keys);
}

static float animals_in(const whole_sea *sea, tile_key key) {
    uint32_t level = tile_level_of(key), total = 0;
    uint32_t end_column = min_u((tile_column_of(key) + 1) << level, sea->columns);
    uint32_t end_row = min_u((tile_row_of(key) + 1) << level, sea->rows);
    for (uint32_t row = tile_row_of(key) << level; row < end_row; row++) {
        for (uint32_t column = tile_column_of(key) << level; column < end_column; column++)
            total += sea->crowds[row * sea->columns + column];
    }
    return (float)total;
}

static float expected_rate(tile_key key, float animals) {
    float bytes = piece_bytes;
    if (tile_layer_of(key) == TILE_FAR) {
        float per_cell = animals / CLUSTER_CELLS;
        bytes += CLUSTER_CELLS * cluster_bytes * min_f(min_f(per_cell, sqrtf(per_cell)), CLUSTERS_PER_CELL);
    } else {
        bytes += animals * (tile_layer_of(key) == TILE_NEAR ? near_bytes : middle_bytes);
    }
    return bytes * STREAM_UPDATES_PER_SECOND / (float)tile_period(key);
}

static float cost_of(const plan_request *request, tile_key key) {
    float animals = animals_in(request->sea, key);
    if (tile_has_animals(key) && animals * keyframe_bytes > request->largest_keyframe) return INFINITY;
    return expected_rate(key, animals) * request->corrections[cost_kind_of(key)];
}

static bool is_incumbent(const plan_request *request, tile_key key) {
    const planned_tile *earlier = plan_earlier(request, key);
    return earlier && earlier->wanted;
}

static float rate_for(const plan_request *request, bool incumbent) {
    return request->rate * (incumbent ? incumbent_leeway : 1);
}

static bool had_clusters(const plan_request *request) {
    for (size_t i = 0; i < request->earlier_count; i++) {
        if (request->earlier[i].wanted && tile_layer_of(request->earlier[i].key) == TILE_FAR) return true;
    }
    return false;
}

static float cost_of_range(const plan_request *request, tile_range range) {
    float cost = 0;
    for (uint32_t i = 0; i < range.count; i++) cost += cost_of(request, tile_in(range, i));
    return cost;
}

static float distance_from_centre(rect view, tile_key key) {
    rect tile = tile_area(key);
    return max_f(fabsf(tile.left + tile.right - view.left - view.right) / (view.right - view.left + 1),
                 fabsf(tile.top + tile.bottom - view.top - view.bottom) / (view.bottom - view.top + 1));
}

static int nearest_first(const void *left, const void *right) {
    const patch *a = left, *b = right;
    return a->distance != b->distance ? (a->distance < b->distance ? -1 : 1) : (int)a->key - (int)b->key;
}

// Returns the cost of all their middle tiles. From afar that is all or nothing, so it gives up, with infinity, as
// soon as the rate is spent.
static float list_patches(const plan_request *request, tile_range range, float rate, patch *patches) {
    float total = 0;
    for (uint32_t i = 0; i < range.count; i++) {
        tile_key key = tile_in(range, i);
        patches[i] = (patch){key, distance_from_centre(request->view, key), cost_of(request, key)};
        total += patches[i].cost;
        if (request->zoom < least_fine_zoom && total > rate) return INFINITY;
    }
    qsort(patches, range.count, sizeof *patches, nearest_first);
    return total;
}

static void raise_to_near(const plan_request *request, patch *patches, uint32_t count, float spent) {
    for (patch *next = patches; next < patches + count; next++) {
        tile_key near = tile_twin(next->key);
        spent += cost_of(request, near) - next->cost;
        if (spent <= rate_for(request, is_incumbent(request, near)) * (next->distance > 1 ? rim_share : 1))
            next->key = near;
    }
}

// Keeps the patches that the rate can pay for, and returns how many those are.
static uint32_t keep_affordable(const plan_request *request, patch *patches, uint32_t count, float spent) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (isinf(patches[i].cost)) continue;
        spent += patches[i].cost;
        if (spent <= rate_for(request, is_incumbent(request, patches[i].key))) patches[kept++] = patches[i];
    }
    return kept;
}

static uint32_t level_of_size(float size, uint32_t level) {
    while (level < TILE_LEVELS - 1 && tile_size_at(level) < size) level++;
    return level;
}

static float least_tile_size(rect area) {
    return max_f(area.right - area.left, area.bottom - area.top) / most_tiles_across;
}

// The finest far tiles that are worth showing and that the rate can pay for.
static tile_range choose_far_tiles(const plan_request *request) {
    float size = max_f(least_tile_size(request->area), CLUSTER_GRID * least_cell_pixels / request->zoom);
    uint32_t top = level_of_size(request->sea->width, 0), level = min_u(level_of_size(size, 0), top);
    for (;; level++) {
        tile_range range = tiles_over(TILE_FAR, level, request->area);
        bool incumbent = is_incumbent(request, tile_in(range, range.count / 2));
        if (level == top || cost_of_range(request, range) <= rate_for(request, incumbent)) return range;
    }
}

static void add_tile(const plan_request *request, tile_key key, buffer *plan) {
    planned_tile tile = {.key = key, .wanted = true};
    if (tile_layer_of(key) != TILE_SCENERY) tile.rate = expected_rate(key, animals_in(request->sea, key));
    buffer_append(plan, &tile, sizeof tile);
}

static void add_range(const plan_request *request, tile_range range, buffer *plan) {
    for (uint32_t i = 0; i < range.count; i++) add_tile(request, tile_in(range, i), plan);
}

void plan_tiles(const plan_request *request, buffer *scratch, buffer *plan) {
    tile_range range = tiles_over(TILE_MIDDLE, 0, request->area);
    patch *patches = (patch *)buffer_reserve(scratch, range.count * sizeof *patches);
    float rate = rate_for(request, request->earlier_count && !had_clusters(request));
    float cost = list_patches(request, range, rate, patches);
    bool fine = request->zoom >= least_fine_zoom;
    uint32_t count = range.count;
    if (cost > rate) {
        tile_range far = choose_far_tiles(request);
        add_range(request, far, plan);
        count = fine ? keep_affordable(request, patches, count, cost_of_range(request, far)) : 0;
    } else if (fine) {
        raise_to_near(request, patches, count, cost);
    }
    // After the clusters: the scenery of a wide view can take some seconds, and life should not wait for it.
    add_range(request, tiles_over(TILE_SCENERY, level_of_size(least_tile_size(request->area), 1), request->area), plan);
    for (uint32_t i = 0; i < count; i++) add_tile(request, patches[i].key, plan);
}
