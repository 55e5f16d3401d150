// Hunters that decide all at once end as if each had waited for those before it.
#include "server/sim/rules/hunting/decisions.h"
#include "server/sim/rules/hunting/hunters.h"
#include "tests/unit/sim/scenes.h"

static void decide_one_by_one(sim_world *world) {
    const animal_store *animals = &world->animals;
    for (uint32_t row = 0; row < animals->count.sorted; row++) {
        if (!animal_is_alive(animals, row) || !animal_hunts(animals, row) ||
            (animals->hot.status[row].wait & WAIT_TICKS))
            continue;
        hunt before = world->hunts.items[animal_life(animals, row)->hunt];
        hunter_take_turn(world, row, &(draft_decision){.needs_turn = true}, &before);
    }
}

// It is about to decide, and its prey has seen no hunter, so that many strikes succeed.
static sim_world *unwary_copy(const sim_world *world) {
    sim_world *copy = copy_of(world);
    copy->tick++;
    grid_count(&copy->threats.index, NULL, 0);
    EACH_ANIMAL(copy, row) copy->animals.hot.status[row].wait = 0;
    return copy;
}

Test(decisions, drafts_change_nothing_in_a_melee) {
    sim_world *world = bare_sea(3);
    random_stream random = {3};
    for (int i = 0; i < 400; i++)
        add_one(world,
                i % 25 == 0 ? SHARK
                : i % 2     ? TUNA
                            : SARDINE,
                random_in_disc(&random, middle(world), 200), (vec2){1, 0});
    set_gauges(world, 40, 0);
    fire(world, "feeding-frenzy", middle(world));
    thread_pool *pool = thread_pool_create(3);
    uint32_t overtaken = 0;
    for (int tick = 0; tick < 40; tick++) {
        sim_step(world);
        sim_world *together = unwary_copy(world), *apart = unwary_copy(world);
        together->pool = pool;
        hunters_decide(together);
        decide_one_by_one(apart);
        cr_assert_eq(sim_hash(together), sim_hash(apart), "at tick %d", tick);
        for (uint32_t i = 0; i < together->hunts.deciding_count; i++)
            overtaken += !together->hunts.drafts[i].needs_turn &&
                         !animal_is_alive(&together->animals, together->hunts.drafts[i].relied_on);
        sim_destroy(together);
        sim_destroy(apart);
    }
    cr_expect_gt(overtaken, 10, "too quiet a test: %u", overtaken);
    thread_pool_destroy(pool);
    sim_destroy(world);
}
