#include "server/stream/stream.h"

#include "common/memory.h"
#include "server/stream/shared/debug.h"
#include "server/stream/shared/sea_notices.h"
#include "server/stream/shared/tiles.h"
#include "server/stream/viewer/viewer.h"

#include <stdlib.h>

static const uint64_t period_ns = 1000000000 / STREAM_UPDATES_PER_SECOND;
// Half a tick: calls come once a tick, a little early or late, and every third should make an update.
static const uint64_t slack_ns = 1000000000 / SIM_TICKS_PER_SECOND / 2;
// After so long with no update, what is known of the whole sea is too old to plan by.
static const uint64_t lapse_ns = 2000000000;

// For each call of stream_survey: a small sea is done in one, and no sea takes more than a fraction of a tick for it.
enum { SURVEYED_ANIMALS = 12000, FEWEST_SURVEYED_ROWS = 3 };

struct stream {
    stream_def def;
    stream_viewer **viewers;
    size_t viewer_capacity;
    stream_statistics totals;
    uint64_t due_ns;
    uint64_t tick; // at the call before
    bool relayed, surveyed;

    tile_source source;
    world_reader world_reader;
    shared_tiles tiles;
    sea_notices sea_notices;
    buffer debug;
    viewer_tiles_scratch scratch;
};

static const tile_piece *latest_piece(void *self, tile_key key) {
    return shared_tiles_latest(&((stream *)self)->tiles, key);
}

static const tile_piece *keyframe_piece(void *self, tile_key key) {
    return shared_tiles_keyframe(&((stream *)self)->tiles, key);
}

static const buffer *debug_section(void *context, uint32_t asker, rect area) {
    (void)asker;
    stream *self = context;
    if (!self->world_reader.world) return NULL;
    self->debug.size = 0;
    debug_pack(self->world_reader.world, area, &self->debug);
    return &self->debug;
}

stream_def stream_default_def(void) { return (stream_def){.default_budget = 64000, .budget_cap = 4000000}; }

stream *stream_create(const stream_def *def) {
    stream *self = memory_zeroed(1, sizeof *self);
    self->def = *def;
    self->source = (tile_source){&self->sea_notices.whole_sea, self, latest_piece, keyframe_piece, debug_section};
    return self;
}

void stream_destroy(stream *self) {
    if (!self) return;
    while (self->totals.viewers) stream_remove_viewer(self, self->viewers[0]);
    free(self->viewers);
    shared_tiles_clear(&self->tiles);
    sea_notices_free(&self->sea_notices);
    world_reader_free(&self->world_reader);
    buffer_free(&self->debug);
    buffer_free(&self->scratch.patches);
    buffer_free(&self->scratch.plan);
    free(self);
}

void stream_set_budgets(stream *self, uint32_t default_budget, uint32_t budget_cap) {
    self->def.default_budget = default_budget;
    self->def.budget_cap = budget_cap;
    for (size_t i = 0; i < self->totals.viewers; i++) self->viewers[i]->frames_to_replan = 0;
}

void stream_use_pool(stream *self, thread_pool *pool) { self->tiles.pool = pool; }

stream_viewer *stream_add_viewer(stream *self) {
    if (self->totals.viewers == self->viewer_capacity) {
        self->viewer_capacity = 2 * self->viewer_capacity + 16;
        self->viewers = memory_resized(self->viewers, self->viewer_capacity, sizeof(stream_viewer *));
    }
    stream_viewer *viewer = memory_zeroed(1, sizeof *viewer);
    viewer->index = self->totals.viewers++;
    return self->viewers[viewer->index] = viewer;
}

static bool is_idle(const stream *self) { return !self->totals.viewers && !self->relayed; }

void stream_remove_viewer(stream *self, stream_viewer *viewer) {
    stream_viewer *last = self->viewers[--self->totals.viewers];
    last->index = viewer->index;
    self->viewers[last->index] = last;
    viewer_free(viewer);
    free(viewer);
    if (is_idle(self)) shared_tiles_clear(&self->tiles);
}

void stream_set_relayed(stream *self, bool relayed) {
    self->relayed = relayed;
    if (is_idle(self)) shared_tiles_clear(&self->tiles);
}

const tile_source *stream_source(const stream *self) { return &self->source; }

void stream_update_from(stream *self, const tile_source *source, uint64_t now_ns) {
    viewer_update update = {source, &self->def, &self->scratch, (double)now_ns / 1e9};
    size_t count = self->totals.viewers;
    for (size_t i = 0; i < count; i++) {
        // A crowd does not fit the cache, so each viewer is fetched ahead, and then what it points to.
        if (i + 2 < count) memory_fetch_early(self->viewers[i + 2], sizeof(stream_viewer));
        if (i + 1 < count) viewer_fetch_early(self->viewers[i + 1]);
        viewer_make_frame(self->viewers[i], &update, &self->totals);
    }
}

// A world that is still ticking gets its three ticks first. Otherwise a crowd that takes a whole period to serve would
// leave it one tick between updates.
static bool is_due(stream *self, uint64_t tick, uint64_t now_ns) {
    bool ticking = tick != self->tick;
    self->tick = tick;
    if (now_ns + slack_ns < self->due_ns) return false;
    if (ticking && tick < self->tiles.now.tick + STREAM_TICKS_PER_UPDATE) return false;
    // A late update is not made up for.
    self->due_ns = (now_ns > self->due_ns + period_ns ? now_ns : self->due_ns) + period_ns;
    return true;
}

bool stream_update(stream *self, const sim_world *world, double speed, uint64_t now_ns) {
    stream_note_arrivals(self, world);
    if (is_idle(self)) return false;
    sim_summary summary = sim_summarise(world);
    bool lapsed = self->due_ns ? now_ns > self->due_ns + lapse_ns : !self->surveyed;
    if (!is_due(self, summary.tick, now_ns)) return false;

    self->world_reader.world = world;
    sea_notices_update(&self->sea_notices, &self->world_reader, &summary, (float)speed, lapsed);
    shared_tiles_begin(&self->tiles, world, &summary);
    stream_update_from(self, &self->source, now_ns);
    return true;
}

bool stream_survey(stream *self, const sim_world *world) {
    sim_summary summary = sim_summarise(world);
    uint32_t rows = max_u(FEWEST_SURVEYED_ROWS, SCENE_OVERVIEW_ROWS * SURVEYED_ANIMALS / (summary.population + 1));
    stream_note_arrivals(self, world);
    self->world_reader.world = world;
    return self->surveyed = sea_notices_survey(&self->sea_notices, &self->world_reader, &summary, rows);
}

void stream_note_food(stream *self, vec2 position) { shared_tiles_note_food(&self->tiles, position); }

void stream_note_arrivals(stream *self, const sim_world *world) {
    sea_notices_note_arrivals(&self->sea_notices, world);
}

size_t stream_sights(const stream *self, scene_sight found[SCENE_MAX_SIGHTS]) {
    const sights *ranked = &self->sea_notices.sights;
    for (size_t i = 0; i < ranked->count; i++) found[i] = ranked->best[i].sight;
    return ranked->count;
}

stream_statistics stream_statistics_of(const stream *self) {
    stream_statistics totals = self->totals;
    totals.tiles = self->tiles.table.count;
    totals.tiles_encoded = shared_tiles_encodings(&self->tiles);
    return totals;
}
