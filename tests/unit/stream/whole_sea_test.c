// What every viewer is told of the whole sea: its land, its coarse life and scenery, its blooms and its sights.
#include "common/memory.h"
#include "tests/unit/stream/truth.h"

#include <criterion/criterion.h>

enum { SETTLING_TICKS = 300, MOST_OBJECTS = 2000 };

static rig *sea;
static watcher *who;
static sim_summary world;

static void open_sea(void) {
    sea = rig_of(10000, 3);
    for (int tick = 0; tick < SETTLING_TICKS; tick++) sim_step(sea->world);
    world = sim_summarise(sea->world);
    who = rig_watch(sea, rig_view((vec2){world.width / 2, 300}, 200, 0));
}

static void close_sea(void) { rig_destroy(sea); }

TestSuite(whole_sea, .init = open_sea, .fini = close_sea);

// The server is not told of this view.
static const scene *glance_at(rect view) {
    frame_decoder_look_at(who->decoder, view);
    return frame_decoder_scene(who->decoder);
}

static const scene *glance_at_all(void) { return glance_at((rect){0, 0, world.width, world.height}); }

static size_t count_shown(const scene *seen, rect area) {
    size_t count = 0;
    for (size_t i = 0; i < seen->animal_count; i++) count += rect_holds(area, seen->animals[i].position);
    for (size_t i = 0; i < seen->cluster_count; i++)
        if (rect_holds(area, seen->clusters[i].position)) count += seen->clusters[i].count;
    return count;
}

Test(whole_sea, land_and_sights_come_in_the_first_frame_on_the_least_budget) {
    who->view.budget = STREAM_LEAST_BUDGET;
    rig_look(who, who->view);
    rig_update(sea);
    const scene *seen = frame_decoder_scene(who->decoder);
    sim_land real = sim_land_of(sea->world);
    cr_assert(seen->seq == 1 && seen->sight_count > 0);
    cr_assert(seen->land.width == world.width && seen->land.height == world.height);
    cr_assert(real.count > 1 && seen->land.count == real.count);
    for (uint32_t i = 0; i < real.count; i++) {
        cr_assert(seen->land.y[i] == real.y[i] && seen->land.beds[i] == real.beds[i], "point %u", i);
        cr_assert_float_eq(scene_bed_at(&seen->land, world.width * (float)i / (float)(real.count - 1)), real.y[i], 0.1);
    }
    sim_landmark landmarks[SIM_MAX_LANDMARKS];
    size_t count = sim_landmarks(sea->world, landmarks);
    cr_assert(count > 0 && seen->land.landmark_count == count);
    for (size_t i = 0; i < count; i++) {
        cr_assert_eq(seen->land.landmarks[i].place, landmarks[i].place);
        cr_assert(within_step(seen->land.landmarks[i].position, landmarks[i].position, 0));
    }
}

Test(whole_sea, life_stands_in_where_it_really_is_a_second_after_joining) {
    sea->speed = 0;
    rig_run(sea, 1.5);
    const scene *seen = glance_at_all();
    truth real = truth_of(sea->world);
    vec2 block = {world.width / 6, world.height / 3}; // 8 by 9 cells
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 6; column++) {
            vec2 corner = {block.x * (float)column, block.y * (float)row};
            rect area = {corner.x, corner.y, corner.x + block.x, corner.y + block.y};
            double shown = (double)count_shown(seen, area), there = (double)truth_animals_in(&real, area);
            cr_assert(shown >= 0.7 * there && shown <= 1.1 * there + 2, "%g of %g at %d, %d", shown, there, column,
                      row);
        }
    }
    truth_free(&real);
}

Test(whole_sea, fixtures_stand_in_and_a_removed_one_goes) {
    rig_run(sea, 2);
    sim_object *objects = memory_zeroed(MOST_OBJECTS, sizeof *objects);
    size_t count = sim_objects_in(sea->world, (rect){0, 0, world.width - 1, world.height - 1}, objects, MOST_OBJECTS);
    cr_assert_leq(count, MOST_OBJECTS);
    const sim_object *last_rock = NULL;
    for (const sim_object *it = objects; it < objects + count; it++) {
        if (it->kind > SIM_OBJECT_SEAWEED && it->kind != SIM_OBJECT_VENT) continue;
        const scene_object *seen = find_object(glance_at_all(), it->id);
        cr_assert(seen && seen->kind == it->kind && within_step(seen->shape.b, it->shape.b, 2.01f), "%u", it->id);
        if (it->kind == SIM_OBJECT_ROCK) last_rock = it;
    }
    cr_assert(last_rock);
    rig_apply(sea, (sim_input){.kind = SIM_INPUT_REMOVE, .subject = last_rock->id});
    sea->speed = 0;
    rig_run(sea, 10);
    cr_assert_null(find_object(glance_at_all(), last_rock->id));
    free(objects);
}

Test(whole_sea, nothing_stands_in_for_a_view_that_has_its_tiles) {
    static const double widths[] = {200, 1920, 5000, 20000};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        rig_look(who, rig_view(rig_centre(sea), widths[i], 0));
        rig_run(sea, 2);
        scene plain = *glance_at((rect){0});
        const scene *seen = glance_at(view_area(&who->view));
        cr_assert(seen->cluster_count == plain.cluster_count && seen->object_count == plain.object_count);
    }
}

Test(whole_sea, blooms_follow_the_water) {
    rig_run(sea, 3);
    sea->speed = 0;
    rig_run(sea, 10);
    const scene *seen = frame_decoder_scene(who->decoder);
    size_t thick = 0;
    for (int row = 0; row < SCENE_BLOOM_ROWS; row++) {
        for (int column = 0; column < SCENE_BLOOM_COLUMNS; column++) {
            vec2 centre = {((float)column + 0.5f) * world.width / SCENE_BLOOM_COLUMNS,
                           ((float)row + 0.5f) * world.height / SCENE_BLOOM_ROWS};
            sim_water water = sim_water_at(sea->world, centre);
            cr_assert_float_eq(seen->plankton[row][column] / 255.0, min_f(water.plankton, 1), 0.02);
            cr_assert_float_eq(seen->krill[row][column] / 255.0, min_f(water.krill, 1), 0.02);
            thick += water.plankton > 0.2f || water.krill > 0.2f;
        }
    }
    cr_assert_gt(thick, 20);
}

// A page that draws twice a second acknowledges in bursts, and its server skips frames and drops tiles meanwhile.
Test(whole_sea, a_slow_page_or_link_never_has_an_empty_sea) {
    rig_run(sea, 3);
    vec2 shoal = frame_decoder_scene(who->decoder)->sights[0].position;
    watcher *slow_link = rig_watch(sea, who->view);
    slow_link->link_rate = 9000;
    rig_run(sea, 6);
    size_t worst = 100;
    for (int update = 0; update < 8 * STREAM_UPDATES_PER_SECOND; update++) {
        who->stalled = update % 16 != 0;
        for (watcher *each = who; each <= slow_link; each++)
            rig_look(each, rig_view(shoal, min_f(2400 + 100 * (float)update, world.width), 0));
        rig_update(sea);
        rect view = view_area(&who->view);
        size_t there = sim_animals_in(sea->world, view, NULL, 0);
        for (watcher *each = who; each <= slow_link; each++) {
            frame_decoder_look_at(each->decoder, view);
            size_t percent = 100 * count_shown(frame_decoder_scene(each->decoder), rect_grown(view, 300)) / there;
            if (percent < worst) worst = percent;
        }
    }
    cr_assert_gt(stream_statistics_of(sea->stream).frames_skipped, 20);
    cr_assert_geq(worst, 60, "%zu%% of the animals were shown", worst);
}
