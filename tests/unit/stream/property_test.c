// Over random worlds, pans, zooms, speeds and skipped frames, a decoder holds exactly what it should.
#include "common/memory.h"
#include "tests/unit/stream/truth.h"

#include <criterion/criterion.h>

enum { MIDDLE_PERIOD = 4, UPDATES = 260 };

// The world at each of the latest updates, the newest first.
typedef struct {
    truth moments[MIDDLE_PERIOD];
    size_t count;
} history;

static void remember(history *self, const sim_world *world) {
    if (self->count == MIDDLE_PERIOD) truth_free(&self->moments[--self->count]);
    memmove(self->moments + 1, self->moments, self->count++ * sizeof *self->moments);
    self->moments[0] = truth_of(world);
}

static bool animals_match(const roster *list, rect area, const truth *real) {
    for (uint32_t i = 0; i < list->count; i++) {
        const roster_member *member = &list->members[i];
        const sim_animal *animal = truth_animal(real, member->id);
        vec2 position = roster_position(list, (vec2){area.left, area.top}, member);
        if (!animal || !within_step(position, animal->position, list->format->step)) return false;
    }
    return list->count == truth_animals_in(real, area);
}

static bool food_matches(const roster *list, rect area, const truth *real) {
    for (uint32_t i = 0; i < list->count; i++) {
        const roster_member *member = &list->members[i];
        const sim_food *food = truth_food(real, member->id);
        vec2 position = roster_position(list, (vec2){area.left, area.top}, member);
        if (!food || !within_step(position, food->position, list->format->step) ||
            member->fields[FOOD_KIND] != food->kind || member->fields[FOOD_BITES] != food->bites)
            return false;
    }
    return list->count == truth_food_in(real, area);
}

// A near tile shows the present; a middle one, one of the last few updates.
static bool tile_is_exact(const held_tile *tile, const history *past) {
    rect area = tile_area(tile->key);
    for (size_t i = 0; i < (tile_layer_of(tile->key) == TILE_NEAR ? 1 : past->count); i++) {
        const truth *real = &past->moments[i];
        if (animals_match(&tile->rosters[0], area, real) && food_matches(&tile->rosters[1], area, real)) return true;
    }
    return false;
}

static bool was_real(const scene_animal *seen, uint64_t tick, const history *past) {
    for (size_t i = 0; i < past->count; i++) {
        const sim_animal *real = truth_animal(&past->moments[i], seen->id);
        if (real && past->moments[i].tick == tick - seen->age &&
            within_step(seen->position, real->position, seen->near ? 0.5f : 2) && seen->slot == real->slot &&
            seen->length == real->length && seen->mood == real->mood && abs(seen->tint - real->tint) <= 8)
            return true;
    }
    return false;
}

static int compare_ids(const void *a, const void *b) { return memcmp(a, b, sizeof(uint32_t)); }

// The scene has each animal of its tiles once, as it really was.
static void check_scene(watcher *who, const history *past) {
    const scene *seen = frame_decoder_scene(who->decoder);
    uint32_t *ids = memory_zeroed(seen->animal_count + 1, sizeof *ids);
    size_t faults = 0;
    for (size_t i = 0; i < seen->animal_count; i++) {
        ids[i] = seen->animals[i].id;
        faults += !was_real(&seen->animals[i], seen->tick, past);
    }
    qsort(ids, seen->animal_count, sizeof *ids, compare_ids);
    for (size_t i = 1; i < seen->animal_count; i++) faults += ids[i] == ids[i - 1];
    const held_tiles *held = frame_decoder_tiles(who->decoder);
    for (size_t i = 0; i < held->count && tile_has_animals(held->tiles[i].key); i++) {
        const roster *list = &held->tiles[i].rosters[0];
        for (uint32_t j = 0; j < list->count; j++)
            faults += !bsearch(&list->members[j].id, ids, seen->animal_count, sizeof *ids, compare_ids);
    }
    free(ids);
    cr_assert_eq(faults, 0, "at tick %lu", seen->tick);
}

static void check_tiles(watcher *who, const history *past, size_t seen_by_layer[TILE_LAYERS]) {
    const held_tiles *held = frame_decoder_tiles(who->decoder);
    rect reach = rect_grown(view_area(&who->view), max_f(64, (float)who->view.width / 40) + 0.01f);
    for (size_t i = 0; i < held->count; i++) {
        const held_tile *tile = &held->tiles[i];
        seen_by_layer[tile_layer_of(tile->key)]++;
        if (!rect_meets(tile_area(tile->key), reach)) cr_assert_fail("tile %x is out of sight", tile->key);
        if (tile_has_animals(tile->key) && !tile_is_exact(tile, past)) cr_assert_fail("tile %x is wrong", tile->key);
    }
}

static bool is_covered(const held_tiles *held, vec2 point, bool singly) {
    for (size_t i = 0; i < held->count; i++) {
        tile_key key = held->tiles[i].key;
        if (tile_layer_of(key) <= (singly ? TILE_MIDDLE : TILE_FAR) && rect_holds(tile_area(key), point)) return true;
    }
    return false;
}

// Once a view has settled, every animal in it is shown: singly if the budget is large, else at least in a cluster.
static void check_cover(watcher *who, const truth *real) {
    size_t missed = 0;
    for (size_t i = 0; i < real->animal_count; i++) {
        vec2 point = real->animals[i].position;
        if (rect_holds(view_area(&who->view), point))
            missed += !is_covered(frame_decoder_tiles(who->decoder), point, who->view.budget > 1e6);
    }
    cr_assert_eq(missed, 0, "%zu missed at a budget of %g", missed, who->view.budget);
}

static void run_world(uint32_t fish, uint64_t seed, size_t seen_by_layer[TILE_LAYERS], uint64_t *skipped) {
    sim_world_def def = sim_default_world_def();
    def.fish = fish;
    def.seed = seed;
    def.first_tick = (1ull << 32) - 300;
    def.first_animal_id = (1ull << 32) - fish / 2;
    rig *sea = rig_create(&def);
    for (int i = 0; i < 4; i++) rig_watch(sea, rig_view(rig_centre(sea), 500 << i, i % 2 ? 4e6 : 0));
    random_stream dice = {seed};
    history past = {0};
    for (int update = 0; update < UPDATES; update++) {
        rig_meddle(sea, &dice);
        rig_update(sea);
        remember(&past, sea->world);
        for (size_t i = 0; i < sea->watcher_count; i++) {
            if (!sea->watchers[i].frame.bytes) continue;
            check_tiles(&sea->watchers[i], &past, seen_by_layer);
            check_scene(&sea->watchers[i], &past);
        }
    }
    *skipped += stream_statistics_of(sea->stream).frames_skipped;
    sea->speed = 0.2;
    for (size_t i = 0; i < sea->watcher_count; i++) sea->watchers[i].stalled = false;
    rig_run(sea, 5);
    remember(&past, sea->world);
    for (size_t i = 0; i < sea->watcher_count; i++) check_cover(&sea->watchers[i], &past.moments[0]);
    while (past.count) truth_free(&past.moments[--past.count]);
    rig_destroy(sea);
}

Test(property, a_decoder_holds_exactly_what_it_should) {
    static const uint32_t sizes[] = {200, 700, 1500, 4000};
    const char *asked = getenv("SHOAL_WORLDS");
    size_t worlds = asked ? strtoul(asked, NULL, 10) : COUNT_OF(sizes), seen_by_layer[TILE_LAYERS] = {0};
    uint64_t skipped = 0;
    for (size_t i = 0; i < worlds; i++) run_world(sizes[i % COUNT_OF(sizes)], i + 1, seen_by_layer, &skipped);
    for (size_t layer = 0; layer < TILE_LAYERS; layer++) cr_assert_gt(seen_by_layer[layer], 100, "layer %zu", layer);
    cr_assert_gt(skipped, 50);
}
