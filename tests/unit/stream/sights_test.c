// Shoals are found in a census and ranked.
#include "server/stream/shared/sights.h"

#include <criterion/criterion.h>
#include <string.h>

enum { CELL = 400, SARDINE = 1, MACKEREL = 2, SHARK = 9 };

static census counted;
static sights found;

// Fills a block of cells evenly.
static void fill(int left, int top, int columns, int rows, uint8_t slot, uint32_t each) {
    for (int row = top; row < top + rows; row++) {
        for (int column = left; column < left + columns; column++) {
            counted.cells[row][column].commonest = (scene_cluster){
                .position = {((float)column + 0.5f) * CELL, ((float)row + 0.5f) * CELL},
                .velocity = {1, -0.5f},
                .spread = {CELL / sqrtf(12), CELL / sqrtf(12)},
                .count = each,
                .slot = slot,
            };
        }
    }
}

Test(sights, a_shoal_is_one_species_packed_close_and_the_largest_is_first) {
    fill(0, 0, 2, 2, MACKEREL, 400);
    fill(2, 0, 3, 3, SARDINE, 400);
    fill(46, 25, 2, 2, SARDINE, 100);
    fill(10, 5, 30, 15, SARDINE, 20); // more fish than any of those, but scattered
    sights_renew(&found, &counted);
    cr_assert_eq(found.count, 3);
    scene_sight first = found.best[0].sight;
    cr_assert(first.count == 3600 && first.slot == SARDINE && first.kind == SCENE_SIGHT_SHOAL && !first.hunter);
    cr_assert(first.position.x == 1400 && first.position.y == 600 && first.velocity.y == -0.5f);
    cr_assert(first.radius > 600 && first.radius < 750);
    cr_assert(found.best[1].sight.count == 1600 && found.best[2].sight.count == 400);
}

Test(sights, an_attack_outranks_a_larger_shoal_and_is_seen_at_its_hunter) {
    fill(0, 0, 3, 3, SARDINE, 400);
    fill(10, 10, 2, 2, MACKEREL, 400);
    census_cell *fray = &counted.cells[11][11];
    fray->attacker = (sim_animal){.id = (1ull << 32) + 7, .position = {4700, 4500}, .slot = SHARK, .length = 90};
    sights_renew(&found, &counted);
    cr_assert_eq(found.best[0].sight.slot, SARDINE, "a hunter that frightens none of them is after something else");
    fray->afraid = 60;
    sights_renew(&found, &counted);
    scene_sight first = found.best[0].sight;
    cr_assert(first.kind == SCENE_SIGHT_ATTACK && first.count == 1600 && first.position.x == 4700);
    cr_assert(first.hunter == 7 && first.hunter_slot == SHARK);
}

Test(sights, a_shoal_keeps_its_id_as_it_swims_and_changes_rank) {
    for (int i = 0; i < 12; i++) fill(4 * i, 5, 2, 2, SARDINE, 200 + 10 * (uint32_t)i);
    sights_renew(&found, &counted);
    sights before = found;
    cr_assert(found.count == SCENE_MAX_SIGHTS && found.best[SCENE_MAX_SIGHTS - 1].sight.count == 4 * 240);
    memset(&counted, 0, sizeof counted);
    fill(44, 6, 2, 2, SARDINE, 200);
    fill(40, 6, 2, 2, SARDINE, 300);
    fill(36, 5, 2, 2, MACKEREL, 100);
    sights_renew(&found, &counted);
    cr_assert_eq(found.best[0].sight.id, before.best[1].sight.id);
    cr_assert_eq(found.best[1].sight.id, before.best[0].sight.id);
    cr_assert_gt(found.best[2].sight.id, before.last_id);
}
