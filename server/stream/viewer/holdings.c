#include "server/stream/viewer/holdings.h"

#include "server/stream/stream.h"

#include <stdlib.h>

// A tile that is no longer wanted stays until what replaces it has come, so that a change of tier leaves no hole.
enum { GRACE_FRAMES = 3 * STREAM_UPDATES_PER_SECOND };
enum { DROP_BYTES = 5 }; // paid with a keyframe, because a drop cannot be refused

static const float memory_frames[COST_KINDS] = {[COST_ANIMALS] = 30, [COST_CLUSTERS] = 120};
// Added to both sides of a correction, so that it returns to 1 when there is little to measure.
static const float prior_bytes = 1000;

static planned_tile *tiles_in(const buffer *list) { return (planned_tile *)list->bytes; }
static size_t count_in(const buffer *list) { return list->size / sizeof(planned_tile); }
static bool is_scenery(const planned_tile *tile) { return tile_layer_of(tile->key) == TILE_SCENERY; }

static float correction(const holdings *self, cost_kind kind) {
    return clamp_f((self->measured[kind] + prior_bytes) / (self->expected[kind] + prior_bytes), 0.5f, 10);
}

void holdings_replan(holdings *self, plan_request request, holdings_scratch *scratch) {
    planned_tile *earlier = tiles_in(&self->tiles);
    request.earlier = earlier;
    request.earlier_count = count_in(&self->tiles);
    if (earlier) qsort(earlier, request.earlier_count, sizeof *earlier, plan_compare_keys);
    for (cost_kind kind = 0; kind < COST_KINDS; kind++) request.corrections[kind] = correction(self, kind);

    buffer *plan = &scratch->plan;
    plan->size = 0;
    bool in_sight = request.area.left < request.area.right && request.area.top < request.area.bottom;
    if (in_sight) plan_tiles(&request, &scratch->patches, plan);

    for (size_t i = 0; i < count_in(plan) && earlier; i++) {
        const planned_tile *found = plan_earlier(&request, tiles_in(plan)[i].key);
        if (!found) continue;
        tiles_in(plan)[i].version = found->version;
        earlier[found - earlier].version = 0;
    }
    for (size_t i = 0; i < request.earlier_count && earlier; i++) {
        planned_tile leaving = earlier[i];
        if (!leaving.version) continue;
        if (leaving.wanted) leaving.grace = GRACE_FRAMES;
        if (!in_sight || !rect_meets(tile_area(leaving.key), request.area)) leaving.grace = 0;
        leaving.wanted = false;
        buffer_append(plan, &leaving, sizeof leaving);
    }
    self->tiles.size = 0;
    buffer_append(&self->tiles, plan->bytes, plan->size);
}

float holdings_rate(const holdings *self) {
    float rate = 0;
    for (size_t i = 0; i < count_in(&self->tiles); i++) {
        const planned_tile *tile = &tiles_in(&self->tiles)[i];
        if (tile->version && tile->wanted && tile_has_animals(tile->key)) rate += tile->rate;
    }
    return rate * correction(self, COST_ANIMALS);
}

static bool send_piece(planned_tile *tile, const tile_piece *piece, draft_urgency urgency, draft *frame) {
    if (!draft_pay(frame, piece->encoded.bytes.size + (tile->version ? 0 : DROP_BYTES), urgency)) return false;
    draft_add_items(frame, &piece->encoded.bytes, 2);
    // Before its keyframe is acknowledged, a tile's deltas may come to as much again.
    if (!piece->follows && tile_has_animals(tile->key)) frame->room -= (float)piece->encoded.bytes.size;
    tile->version = piece->encoded.version;
    tile->behind = false;
    return true;
}

static void send_deltas(holdings *self, const tile_source *source, draft *frame) {
    for (size_t i = 0; i < count_in(&self->tiles); i++) {
        planned_tile *tile = &tiles_in(&self->tiles)[i];
        if (!tile->version || (!tile->wanted && !tile->grace)) continue;
        const tile_piece *latest = source->latest(source->context, tile->key);
        tile->behind = !latest || latest->encoded.version != tile->version;
        if (!latest || latest->follows != tile->version) continue;
        if (tile_has_animals(tile->key)) self->measured[COST_ANIMALS] += (float)latest->encoded.bytes.size;
        send_piece(tile, latest, tile->wanted ? DRAFT_URGENT : DRAFT_CAN_WAIT, frame);
    }
}

// Stops at the first that cannot be paid for, so that small keyframes cannot starve a large one.
static void send_keyframes(holdings *self, bool of_held_tiles, const tile_source *source, draft *frame) {
    for (size_t i = 0; i < count_in(&self->tiles); i++) {
        planned_tile *tile = &tiles_in(&self->tiles)[i];
        if (!tile->wanted || (of_held_tiles ? !tile->version || !tile->behind : tile->version)) continue;
        const tile_piece *keyframe = source->keyframe(source->context, tile->key);
        if (!keyframe) continue;
        if (!send_piece(tile, keyframe, DRAFT_CAN_WAIT, frame)) return;
        if (tile_layer_of(tile->key) != TILE_FAR) continue;
        self->measured[COST_CLUSTERS] += (float)keyframe->encoded.bytes.size;
        self->expected[COST_CLUSTERS] += tile->rate * (float)tile_period(tile->key) / STREAM_UPDATES_PER_SECOND;
    }
}

// Old scenery and clusters are better than none, but animals that are not kept up to date would swim on as ghosts.
static void send_drops(holdings *self, draft *frame) {
    planned_tile *tiles = tiles_in(&self->tiles);
    size_t count = count_in(&self->tiles), kept = 0;
    bool awaited[2] = {false, false}; // by is_scenery
    for (size_t i = 0; i < count; i++) {
        planned_tile tile = tiles[i];
        bool retired = !tile.wanted && (!tile.grace-- || !awaited[is_scenery(&tile)]);
        if (tile.version && (retired || (tile.behind && tile_has_animals(tile.key)))) {
            draft_add_number(frame, tile.key);
            tile.version = 0;
        }
        awaited[is_scenery(&tile)] |= tile.wanted && !tile.version;
        if (tile.wanted || tile.version) tiles[kept++] = tile;
    }
    self->tiles.size = kept * sizeof *tiles;
}

static void note_expected_cost(holdings *self) {
    for (cost_kind kind = 0; kind < COST_KINDS; kind++) {
        self->expected[kind] -= self->expected[kind] / memory_frames[kind];
        self->measured[kind] -= self->measured[kind] / memory_frames[kind];
    }
    for (size_t i = 0; i < count_in(&self->tiles); i++) {
        const planned_tile *tile = &tiles_in(&self->tiles)[i];
        if (tile->version && tile_has_animals(tile->key))
            self->expected[COST_ANIMALS] += tile->rate / STREAM_UPDATES_PER_SECOND;
    }
}

void holdings_write(holdings *self, const tile_source *source, draft *frame) {
    // A paused world costs nothing, which says nothing of what it will cost.
    if (source->bulletin->speed > 0) note_expected_cost(self);
    draft_open_list(frame, "tiles");
    send_deltas(self, source, frame);
    send_keyframes(self, true, source, frame);
    send_keyframes(self, false, source, frame);
    draft_close_list(frame);
    draft_open_list(frame, "drop");
    send_drops(self, frame);
    draft_close_list(frame);
}
