#include "server/stream/shared/tiles.h"

#include "common/memory.h"
#include "server/stream/types.h"

enum { IDLE_UPDATES = 64, FOOD_REACH = 128 };
enum { FEWEST_TILES_TO_SHARE = 64 }; // fewer are done before another thread has woken

static void release_tile(void *kept) {
    shared_tile *tile = kept;
    for (uint32_t i = 0; i < ROSTER_MAX_PER_TILE; i++) roster_free(&tile->rosters[i]);
    buffer_free(&tile->latest.encoded.bytes);
    buffer_free(&tile->keyframe.encoded.bytes);
}

void shared_tiles_clear(shared_tiles *self) {
    tile_table_clear(&self->table, release_tile);
    for (size_t i = 0; i < COUNT_OF(self->encoders); i++) tile_encoder_free(&self->encoders[i]);
    buffer_free(&self->due);
    buffer_free(&self->run_ends);
}

static uint32_t count_due(const shared_tiles *self) { return (uint32_t)(self->due.size / sizeof(shared_tile *)); }

// Nearly every tile that was asked for in the last update will be again.
static bool add_if_due(shared_tiles *self, shared_tile *tile) {
    if (!tile || tile->entry.asked + 1 != self->now.update || !tile_needs_encoding(tile, &self->now)) return false;
    buffer_append(&self->due, &tile, sizeof(shared_tile *));
    return true;
}

static void end_run(shared_tiles *self) {
    buffer_append(&self->run_ends, &(uint32_t){count_due(self)}, sizeof(uint32_t));
}

static void list_runs_in_row(shared_tiles *self, uint32_t row, uint32_t columns) {
    uint32_t squares = 0;
    for (uint32_t column = 0; column < columns; column++) {
        bool added = add_if_due(self, tile_table_find(&self->table, tile_key_of(TILE_NEAR, 0, column, row)));
        added |= add_if_due(self, tile_table_find(&self->table, tile_key_of(TILE_MIDDLE, 0, column, row)));
        squares += added;
        if (!squares || (added && squares < WORLD_READER_MOST_SQUARES && column + 1 < columns)) continue;
        end_run(self);
        squares = 0;
    }
}

static void encode_runs(void *context, uint32_t thread) {
    shared_tiles *self = context;
    const uint32_t *ends = (const uint32_t *)self->run_ends.bytes;
    for (uint32_t run; (run = atomic_fetch_add(&self->next_run, 1)) < self->run_ends.size / sizeof *ends;) {
        uint32_t start = run ? ends[run - 1] : 0;
        tile_encoder_run(&self->encoders[thread], (shared_tile **)self->due.bytes + start, ends[run] - start,
                         &self->now);
    }
}

void shared_tiles_begin(shared_tiles *self, const sim_world *world, const sim_summary *summary) {
    uint64_t update = self->now.update + 1;
    self->now = (tile_time){world, update, summary->tick, summary->tick + summary->inputs};
    if (update % IDLE_UPDATES == 0) tile_table_forget(&self->table, update - IDLE_UPDATES, release_tile);

    self->due.size = self->run_ends.size = 0;
    self->next_run = 0;
    for (uint32_t row = 0; row <= (uint32_t)(summary->height / TILE_BASE_SIZE); row++)
        list_runs_in_row(self, row, (uint32_t)(summary->width / TILE_BASE_SIZE) + 1);
    for (tile_entry *entry = self->table.first; entry; entry = entry->next)
        if (!tile_has_animals(entry->key) && add_if_due(self, (shared_tile *)entry)) end_run(self);
    uint32_t threads = count_due(self) < FEWEST_TILES_TO_SHARE ? 1 : thread_pool_size(self->pool);
    thread_pool_run(self->pool, min_u(threads, SHARED_TILES_MOST_THREADS), encode_runs, self);
}

// A far tile is sent whole, so a crowd of feeders may at most double how often.
void shared_tiles_note_food(shared_tiles *self, vec2 position) {
    rect reach = rect_around(position, FOOD_REACH);
    for (uint32_t corner = 0; corner < 4; corner++) {
        vec2 point = {corner % 2 ? reach.right : reach.left, corner / 2 ? reach.bottom : reach.top};
        shared_tile *middle = tile_table_find(&self->table, tile_at(TILE_MIDDLE, 0, point));
        if (middle) middle->fed = true;
        for (uint32_t level = 0; level < TILE_LEVELS; level++) {
            shared_tile *far = tile_table_find(&self->table, tile_at(TILE_FAR, level, point));
            if (far && !far->hastened) far->fed = true;
        }
    }
}

static shared_tile *add_tile(shared_tiles *self, tile_key key) {
    shared_tile *tile = tile_table_add(&self->table, key, sizeof *tile);
    tile->moment = self->now.moment - 1;
    for (uint32_t i = 0; i < ROSTER_MAX_PER_TILE; i++) {
        tile->rosters[i].format = roster_format_at(tile_layer_of(key), i);
        tile->rosters[i].span = STREAM_TICKS_PER_UPDATE * tile_period(key);
    }
    return tile;
}

static shared_tile *current_tile(shared_tiles *self, tile_key key) {
    shared_tile *tile = tile_table_find(&self->table, key);
    if (!tile) tile = add_tile(self, key);
    tile->entry.asked = self->now.update;
    if (tile_needs_encoding(tile, &self->now)) tile_encoder_run(self->encoders, &tile, 1, &self->now);
    return tile;
}

const tile_piece *shared_tiles_latest(shared_tiles *self, tile_key key) { return &current_tile(self, key)->latest; }

const tile_piece *shared_tiles_keyframe(shared_tiles *self, tile_key key) {
    return tile_encoder_keyframe(self->encoders, current_tile(self, key));
}

uint64_t shared_tiles_encodings(const shared_tiles *self) {
    uint64_t total = 0;
    for (size_t i = 0; i < COUNT_OF(self->encoders); i++) total += self->encoders[i].encodings;
    return total;
}
