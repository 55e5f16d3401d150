#include "server/stream/viewer/viewer_tiles.h"

#include "server/stream/types.h"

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

static float correction(const viewer_tiles *self, cost_kind kind) {
    return clamp_f((self->measured[kind] + prior_bytes) / (self->expected[kind] + prior_bytes), 0.5f, 16);
}

// Moves the versions that are held into the new plan. The earlier one keeps those of the tiles that are leaving.
static void carry_over(const plan_request *request, planned_tile *earlier, const buffer *plan) {
    for (size_t i = 0; i < request->earlier_count; i++) earlier[i].replacement = 0;
    for (size_t i = 0; i < count_in(plan); i++) {
        planned_tile *tile = &tiles_in(plan)[i];
        const planned_tile *same = plan_earlier(request, tile->key);
        if (same) {
            tile->version = same->version;
            earlier[same - earlier].version = 0;
        }
        if (tile->version || !tile_has_animals(tile->key)) continue;
        const planned_tile *twin = plan_earlier(request, tile_twin(tile->key));
        if (twin) earlier[twin - earlier].replacement = (uint32_t)i + 1;
    }
}

void viewer_tiles_replan(viewer_tiles *self, plan_request request, viewer_tiles_scratch *scratch) {
    buffer_reserve(&self->tiles, 0); // qsort and bsearch may not be given NULL
    planned_tile *earlier = tiles_in(&self->tiles);
    request.earlier = earlier;
    request.earlier_count = count_in(&self->tiles);
    qsort(earlier, request.earlier_count, sizeof *earlier, plan_compare_keys);
    for (cost_kind kind = 0; kind < COST_KINDS; kind++) request.corrections[kind] = correction(self, kind);

    buffer *plan = &scratch->plan;
    plan->size = 0;
    bool in_sight = request.area.left < request.area.right && request.area.top < request.area.bottom;
    if (in_sight) plan_tiles(&request, &scratch->patches, plan);
    carry_over(&request, earlier, plan);
    for (size_t i = 0; i < request.earlier_count; i++) {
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

float viewer_tiles_rate(const viewer_tiles *self) { return self->held_rate * correction(self, COST_ANIMALS); }

static bool send_piece(planned_tile *tile, const tile_piece *piece, frame_urgency urgency, frame_writer *frame) {
    if (!frame_writer_pay(frame, piece->encoded.bytes.size + (tile->version ? 0 : DROP_BYTES), urgency)) return false;
    frame_writer_add_items(frame, &piece->encoded.bytes, 2);
    // Before its keyframe is acknowledged, a tile's deltas may come to as much again.
    if (!piece->follows && tile_has_animals(tile->key)) frame->room -= (float)piece->encoded.bytes.size;
    tile->version = piece->encoded.version;
    tile->behind = false;
    return true;
}

static void note_cost(viewer_tiles *self, const planned_tile *tile, const tile_piece *piece) {
    self->measured[cost_kind_of(tile->key)] += (float)piece->encoded.bytes.size;
    self->expected[cost_kind_of(tile->key)] += tile->rate * (float)tile_period(tile->key) / STREAM_UPDATES_PER_SECOND;
}

static void send_deltas(viewer_tiles *self, const tile_source *source, frame_writer *frame) {
    for (size_t i = 0; i < count_in(&self->tiles); i++) {
        planned_tile *tile = &tiles_in(&self->tiles)[i];
        if (!tile->version || (!tile->wanted && !tile->grace)) continue;
        const tile_piece *latest = source->latest(source->context, tile->key);
        tile->behind = !latest || latest->encoded.version != tile->version;
        if (!latest || latest->follows != tile->version) continue;
        if (tile_has_animals(tile->key)) note_cost(self, tile, latest);
        send_piece(tile, latest, FRAME_URGENT, frame);
    }
}

// Stops at the first that cannot be paid for, so that small keyframes cannot starve a large one.
static void send_keyframes(viewer_tiles *self, bool of_held_tiles, const tile_source *source, frame_writer *frame) {
    for (size_t i = 0; i < count_in(&self->tiles); i++) {
        planned_tile *tile = &tiles_in(&self->tiles)[i];
        if (!tile->wanted || (of_held_tiles ? !tile->version || !tile->behind : tile->version)) continue;
        const tile_piece *keyframe = source->keyframe(source->context, tile->key);
        if (!keyframe) continue;
        if (!send_piece(tile, keyframe, FRAME_CAN_WAIT, frame)) return;
        if (tile_layer_of(tile->key) == TILE_FAR) note_cost(self, tile, keyframe);
    }
}

// Old scenery and clusters are better than none, but animals that are not kept up to date would swim on as ghosts.
static void send_drops(viewer_tiles *self, frame_writer *frame) {
    planned_tile *tiles = tiles_in(&self->tiles);
    size_t count = count_in(&self->tiles), kept = 0;
    bool awaited[2] = {false, false}; // by is_scenery
    self->held_rate = 0;
    for (size_t i = 0; i < count; i++) {
        planned_tile tile = tiles[i];
        bool replaced = tile.replacement ? tiles[tile.replacement - 1].version != 0 : !awaited[is_scenery(&tile)];
        bool retired = !tile.wanted && (!tile.grace-- || replaced);
        if (tile.version && (retired || (tile.behind && tile_has_animals(tile.key)))) {
            frame_writer_add_number(frame, tile.key);
            tile.version = 0;
        }
        awaited[is_scenery(&tile)] |= tile.wanted && !tile.version;
        if (tile.wanted && tile.version && tile_has_animals(tile.key)) self->held_rate += tile.rate;
        if (tile.wanted || tile.version) tiles[kept++] = tile;
    }
    self->tiles.size = kept * sizeof *tiles;
}

void viewer_tiles_write(viewer_tiles *self, const tile_source *source, frame_writer *frame) {
    for (cost_kind kind = 0; kind < COST_KINDS; kind++) {
        self->expected[kind] -= self->expected[kind] / memory_frames[kind];
        self->measured[kind] -= self->measured[kind] / memory_frames[kind];
    }
    frame_writer_open_list(frame, "tiles");
    send_deltas(self, source, frame);
    send_keyframes(self, true, source, frame);
    send_keyframes(self, false, source, frame);
    frame_writer_close_list(frame);
    frame_writer_open_list(frame, "drop");
    send_drops(self, frame);
    frame_writer_close_list(frame);
}
