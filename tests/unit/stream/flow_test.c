// Budgets, acknowledgements, slow links and sharing.
#include "common/memory.h"
#include "tests/unit/stream/truth.h"

#include <criterion/criterion.h>

static rig *sea;

static void open_sea(void) { sea = rig_of(3000, 5); }
static void close_sea(void) { rig_destroy(sea); }

TestSuite(flow, .init = open_sea, .fini = close_sea);

static size_t near_animals(watcher *who) {
    const scene *seen = frame_decoder_scene(who->decoder);
    size_t count = 0;
    for (size_t i = 0; i < seen->animal_count; i++) count += seen->animals[i].near;
    return count;
}

Test(flow, tiers_rise_with_the_budget_and_keep_within_it) {
    static const double budgets[] = {9000, 16000, 45000, 4e6};
    for (size_t i = 0; i < COUNT_OF(budgets); i++) rig_watch(sea, rig_whole_sea(sea, budgets[i]));
    rig_run(sea, 1);
    for (size_t i = 0; i < COUNT_OF(budgets); i++) sea->watchers[i].bytes = 0;
    rig_run(sea, 10);
    watcher *phone = &sea->watchers[0], *laptop = &sea->watchers[2], *wall = &sea->watchers[3];
    for (size_t i = 0; i < COUNT_OF(budgets); i++) cr_assert_leq(sea->watchers[i].bytes, 10 * budgets[i]);
    size_t population = sim_summarise(sea->world).population;
    cr_assert_gt(frame_decoder_scene(phone->decoder)->cluster_count, 0);
    cr_assert_eq(frame_decoder_scene(laptop->decoder)->cluster_count, 0);
    cr_assert(near_animals(laptop) > 0 && near_animals(laptop) < population);
    cr_assert_eq(near_animals(wall), population);
}

Test(flow, a_view_that_never_rests_keeps_within_its_budget) {
    watcher *who = rig_watch(sea, rig_whole_sea(sea, 20000));
    random_stream dice = {1};
    sea->speed = 2;
    for (int update = 0; update < 6 * STREAM_UPDATES_PER_SECOND; update++) {
        if (update == STREAM_UPDATES_PER_SECOND) who->bytes = 0;
        rig_look(who, rig_view(random_in_disc(&dice, rig_centre(sea), 1500), 200 << update % 5, 20000));
        rig_update(sea);
    }
    cr_assert(who->bytes > 50000 && who->bytes <= 5 * 20000, "%lu bytes", who->bytes);
}

Test(flow, the_cap_limits_any_budget) {
    watcher *who = rig_watch(sea, rig_whole_sea(sea, 1e300));
    stream_set_budgets(sea->stream, 64000, 20000);
    rig_run(sea, 5);
    cr_assert_leq(who->bytes, 5 * 20000);
}

Test(flow, a_stalled_viewer_gets_a_window_of_frames_and_then_catches_up) {
    watcher *steady = rig_watch(sea, rig_view(rig_centre(sea), 1200, 4e6)), *stalled = rig_watch(sea, steady->view);
    rig_run(sea, 1);
    stalled->stalled = true;
    rig_run(sea, 4);
    cr_assert_eq(steady->frames, 100);
    cr_assert(stalled->frames >= 19 + 9 && stalled->frames <= 19 + 12);
    stalled->stalled = false;
    rig_run(sea, 0.5);
    cr_assert(near_animals(steady) > 100 && near_animals(stalled) == near_animals(steady));
}

Test(flow, a_long_round_trip_loses_no_frames) {
    watcher *local = rig_watch(sea, rig_view(rig_centre(sea), 1920, 4e6)), *distant = rig_watch(sea, local->view);
    distant->round_trip = 0.3;
    rig_run(sea, 6);
    cr_assert_eq(distant->frames, 120);
    cr_assert_eq(near_animals(distant), near_animals(local));
}

Test(flow, a_slow_link_stays_within_a_second_and_recovers) {
    static const double rates[] = {10000, 20000, 40000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        watcher *who = rig_watch(sea, rig_whole_sea(sea, 4e6));
        who->link_rate = rates[i];
        who->round_trip = 0.06;
    }
    rig_run(sea, 15);
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        watcher *who = &sea->watchers[i];
        const scene *seen = frame_decoder_scene(who->decoder);
        cr_assert_lt(who->worst_lag, 1, "%g s behind at %g bytes a second", who->worst_lag, rates[i]);
        cr_assert_gt(who->frames, 15 * 16, "%lu frames at %g bytes a second", who->frames, rates[i]);
        cr_assert_gt(seen->animal_count + seen->cluster_count, 0);
        who->link_rate = 0;
    }
    rig_run(sea, 12);
    cr_assert_eq(near_animals(&sea->watchers[0]), sim_summarise(sea->world).population);
}

Test(flow, a_slow_link_is_not_sent_ever_larger_bursts_of_clusters) {
    rig *wide = rig_of(20000, 1);
    watcher *who = rig_watch(wide, rig_view(rig_centre(wide), 20000, 0));
    who->link_rate = 9000;
    rig_run(wide, 12);
    cr_assert_lt(who->worst_lag, 1, "%g s behind", who->worst_lag);
    cr_assert_gt(frame_decoder_scene(who->decoder)->cluster_count, 100);
    rig_destroy(wide);
}

Test(flow, a_frame_that_is_not_taken_holds_back_the_next) {
    rig_watch(sea, rig_whole_sea(sea, 0));
    stream_viewer *idle = stream_add_viewer(sea->stream);
    rig_run(sea, 0.1);
    cr_assert_not(stream_has_frame(idle), "it has no view yet");
    cr_assert(stream_set_view(idle, &sea->watchers[0].view, NULL));
    rig_run(sea, 0.5);
    cr_assert_eq(stream_statistics_of(sea->stream).frames_skipped, 9);
    cr_assert_not(stream_ack(idle, 1, NULL));
    cr_assert(stream_take_frame(idle).bytes && !stream_take_frame(idle).bytes);
    cr_assert(stream_ack(idle, 1, NULL) && stream_ack(idle, 1, NULL) && stream_ack(idle, 0, NULL));
    failure why;
    cr_assert(!stream_ack(idle, 2, &why) && strstr(why.message, "frame 2 has not been sent"));
    stream_remove_viewer(sea->stream, idle);
}

Test(flow, an_overloaded_loop_gives_the_world_three_ticks_for_each_update) {
    rig_watch(sea, rig_whole_sea(sea, 0));
    int updates = 0;
    for (uint64_t call = 1; call <= 30; call++) {
        sim_step(sea->world);
        updates += stream_update(sea->stream, sea->world, 0.1, call * 200000000);
    }
    cr_assert_eq(updates, 10);
}

static uint64_t encodings_in_two_seconds(void) {
    uint64_t before = stream_statistics_of(sea->stream).tiles_encoded;
    rig_run(sea, 2);
    return stream_statistics_of(sea->stream).tiles_encoded - before;
}

Test(flow, tiles_are_encoded_once_for_all_and_forgotten_when_unwatched) {
    watcher *first = rig_watch(sea, rig_view(rig_centre(sea), 800, 0));
    rig_run(sea, 1);
    uint64_t alone = encodings_in_two_seconds();
    for (int i = 0; i < 5; i++) rig_watch(sea, first->view);
    cr_assert(alone > 0 && encodings_in_two_seconds() == alone);
    sea->speed = 0;
    for (size_t i = 0; i < sea->watcher_count; i++) rig_look(&sea->watchers[i], rig_view((vec2){-1e4f, 0}, 800, 0));
    rig_run(sea, 7);
    cr_assert_eq(stream_statistics_of(sea->stream).tiles, 0);
    cr_assert_eq(frame_decoder_tiles(first->decoder)->count, 0);
}

Test(flow, a_paused_world_costs_a_heartbeat_and_still_shows_commands) {
    watcher *who = rig_watch(sea, rig_view(rig_centre(sea), 800, 0));
    rig_run(sea, 1);
    sea->speed = 0;
    rig_run(sea, 6);
    who->bytes = 0;
    cr_assert_eq(encodings_in_two_seconds(), 0);
    cr_assert(who->bytes > 0 && who->bytes < 100);
    size_t food = frame_decoder_scene(who->decoder)->food_count;
    uint32_t dropped = rig_apply(sea, (sim_input){.kind = SIM_INPUT_FEED, .position = rig_centre(sea)}).count;
    rig_update(sea);
    cr_assert(dropped > 0 && frame_decoder_scene(who->decoder)->food_count == food + dropped);
}

// Only near one place, since those dropped earlier are being eaten.
static size_t pellets_seen(watcher *who, vec2 place) {
    const scene *seen = frame_decoder_scene(who->decoder);
    size_t count = 0;
    for (size_t i = 0; i < seen->food_count; i++)
        if (seen->food[i].kind == SCENE_PELLETS && vec2_distance(seen->food[i].position, place) < 200)
            count += seen->food[i].id ? 1 : seen->food[i].bites; // 0 is a heap
    return count;
}

Test(flow, dropped_food_shows_in_the_next_update_at_every_tier) {
    stream_view afar = rig_whole_sea(sea, 4e6);
    afar.pixels = afar.width / 10;
    watcher *middle = rig_watch(sea, afar);
    afar.budget = 20000;
    watcher *far = rig_watch(sea, afar);
    rig_run(sea, 4);
    cr_assert(near_animals(middle) == 0 && frame_decoder_scene(far->decoder)->animal_count == 0);
    for (int phase = 0; phase < 4; phase++) {
        rig_run(sea, 2);
        sim_input feed = {.kind = SIM_INPUT_FEED, .name = "pellets", .amount = 200, .position = rig_centre(sea)};
        feed.position.x += 400 * (float)(phase - 2); // a heap counts only to 255
        size_t before[] = {pellets_seen(middle, feed.position), pellets_seen(far, feed.position)};
        rig_apply(sea, feed);
        stream_note_food(sea->stream, feed.position);
        rig_update(sea);
        cr_assert_gt(pellets_seen(middle, feed.position), before[0] + 100, "middle, phase %d", phase);
        cr_assert_gt(pellets_seen(far, feed.position), before[1] + 100, "far, phase %d", phase);
        const held_tiles *held = frame_decoder_tiles(middle->decoder);
        for (size_t i = 1; i < held->count && tile_has_animals(held->tiles[i].key); i++)
            cr_assert(!held->tiles[i].rosters[0].count || held->tiles[i].tick % 12 == held->tiles[0].tick % 12);
    }
}

Test(flow, a_bad_view_is_refused_and_an_extreme_one_is_served) {
    watcher *who = rig_watch(sea, rig_whole_sea(sea, 0));
    static const stream_view bad[] = {
        {NAN, 0, 9, 9, 9, 0, 0}, {0, 0, INFINITY, 9, 9, 0, 0}, {0, 0, 0, 9, 9, 0, 0},
        {0, 0, 9, -1, 9, 0, 0},  {0, 0, 9, 9, 0, 0, 0},        {0, 0, 9, 9, 9, -1, 0},
    };
    static const stream_view extreme[] = {
        {-1e300, -1e300, 1.5e300, 1.5e300, 1, 0, 1},
        {500, 500, 1e-300, 1e-300, 1e300, 1e-9, 1},
        {0, 0, 1, 1e30, 1920, 0, 1},
        {0, 0, 1e30, 1, 1e-300, 0, 1},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        failure why;
        cr_assert(!stream_set_view(who->viewer, &bad[i], &why) && strstr(why.message, "view"));
    }
    for (size_t i = 0; i < COUNT_OF(extreme); i++) {
        rig_look(who, extreme[i]);
        rig_run(sea, 0.5);
        cr_assert_gt(frame_decoder_tiles(who->decoder)->count, 0, "view %zu", i);
    }
}

Test(flow, frames_are_the_same_on_any_number_of_threads) {
    rig *seas[] = {rig_of(10000, 2), rig_of(10000, 2)};
    thread_pool *pool = thread_pool_create(3);
    stream_use_pool(seas[1]->stream, pool);
    for (size_t i = 0; i < COUNT_OF(seas); i++) {
        rig_watch(seas[i], rig_whole_sea(seas[i], 4e6));
        rig_watch(seas[i], rig_whole_sea(seas[i], 30000));
    }
    for (int update = 0; update < 25; update++) {
        for (size_t i = 0; i < COUNT_OF(seas); i++) rig_update(seas[i]);
        for (size_t who = 0; who < 2; who++) {
            stream_frame alone = seas[0]->watchers[who].frame, shared = seas[1]->watchers[who].frame;
            cr_assert(alone.size == shared.size && !memcmp(alone.bytes, shared.bytes, alone.size), "update %d", update);
        }
    }
    cr_assert_gt(stream_statistics_of(seas[1]->stream).tiles, 100);
    for (size_t i = 0; i < COUNT_OF(seas); i++) rig_destroy(seas[i]);
    thread_pool_destroy(pool);
}
