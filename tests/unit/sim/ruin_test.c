// Neither visitors nor a setting can ruin the sea for good.
#include "server/sim/rules/life/lifecycle.h"
#include "tests/unit/sim/scenes.h"

#include <stdio.h>

static uint32_t alive_after_five_minutes(const char *kind) {
    sim_world *world = quiet_sea(2000, 1);
    sim_input feed = {.kind = SIM_INPUT_FEED, .position = {0.03f * world->size.x, 0.97f * world->size.y}};
    if (kind) snprintf(feed.name, sizeof feed.name, "%s", kind);
    for (uint32_t second = 0; second < 300; second++) {
        for (int visitor = 0; kind && visitor < 2; visitor++) apply(world, feed);
        run_ticks(world, SIM_TICKS_PER_SECOND);
    }
    uint32_t alive = world->animals.count.alive;
    sim_destroy(world);
    return alive;
}

Test(ruin, two_visitors_who_feed_one_corner_do_not_starve_the_sea) {
    uint32_t unfed = alive_after_five_minutes(NULL), fed = alive_after_five_minutes("pellets");
    printf("%u animals with the corner fed, and %u without\n", fed, unfed);
    cr_assert_gt(fed, 0.9 * unfed);
}

Test(ruin, food_grows_while_any_dropped_kind_fills_its_room) {
    for (uint32_t kind = 0; kind < SIM_FOOD_KIND_COUNT; kind++) {
        sim_world *world = quiet_sea(2000, 1);
        sim_input feed = {.kind = SIM_INPUT_FEED, .position = {30, 30}, .amount = 1000};
        snprintf(feed.name, sizeof feed.name, "%s", sim_food_kind_names[kind]);
        uint32_t dropped = 0;
        for (int i = 0; i < 8; i++) dropped += apply(world, feed).count;
        cr_assert_eq(dropped, 5000);
        uint32_t first_id = world->next_food_id;
        set_setting(world, "life.food_growth", 10);
        run_ticks(world, 300);
        cr_assert_gt(world->next_food_id, first_id + 20, "%s: %u grew", feed.name, world->next_food_id - first_id);
        sim_destroy(world);
    }
}

Test(ruin, life_returns_to_an_empty_sea_with_the_safety_net) {
    sim_world *world = quiet_sea(500, 1);
    set_setting(world, "balance.enabled", 0);
    EACH_ANIMAL(world, row) animal_kill(world, row, SIM_DEATH_STARVATION);
    run_ticks(world, 600);
    cr_assert_eq(sim_summarise(world).species_alive, 0);
    cr_assert(apply(world, (sim_input){.kind = SIM_INPUT_EVENT, .name = "invasion"}).idle);

    set_setting(world, "balance.enabled", 1);
    sim_step(world);
    size_t count, returned = 0;
    const sim_record *records = sim_records(world, &count);
    for (size_t i = 0; i < count; i++) returned += records[i].kind == SIM_RECORD_SPECIES_RETURNED;
    cr_assert_eq(returned, SIM_FOUNDERS);
    run_ticks(world, 20 * 60 * SIM_TICKS_PER_SECOND);
    assert_sound(world);
    cr_assert_gt(world->animals.count.alive, 250);
    cr_assert_gt(world->animals.count.hunters, 0);
    sim_destroy(world);
}
