// The same seed and inputs give the same bits, however the world is run, watched or interrupted.
#include "server/sim/saves/columns.h"
#include "tests/unit/sim/scenes.h"

#include <stdlib.h>
#include <string.h>

enum { FISH = 2600 }; // three blocks

static sim_world *lively_sea(uint64_t seed, int detail) {
    sim_world *world = quiet_sea(FISH, seed);
    SETTING(world, detail) = (float)detail;
    SETTING(world, speciation_seconds) = SETTING(world, gestation_seconds) = 2;
    SETTING(world, similarity) = 0.97f;
    EACH_ANIMAL(world, row) animal_life(&world->animals, row)->timer = (float)(row % 20);
    return world;
}

// Something of every kind, so that all state has a part in the hash.
static void meddle(sim_world *world) {
    random_stream random = random_keyed(99, world->tick, 0, 0);
    vec2 point = random_in_rect(&random, world_area(world, 100));
    static const char *const events[] = {"migration",      "shockwave", "trawler", "whirlpool",
                                         "feeding-frenzy", "tsunami",   "heatwave"};
    sim_input lead = {.kind = SIM_INPUT_LEAD, .position = point};
    switch (world->tick % 250) {
    case 10: fire(world, events[world->tick / 250 % COUNT_OF(events)], point); break;
    case 30: place(world, sim_object_kind_names[world->tick / 250 % SIM_OBJECT_KIND_COUNT], point, 0); break;
    case 50: apply(world, (sim_input){.kind = SIM_INPUT_FEED, .position = point}); break;
    case 70: apply(world, (sim_input){.kind = SIM_INPUT_PREDATOR, .position = point, .amount = 3}); break;
    case 90: apply(world, (sim_input){.kind = SIM_INPUT_SCARE, .position = point}); break;
    case 110: apply(world, (sim_input){.kind = SIM_INPUT_FOCUS, .position = point, .size = 200}); break;
    case 130: apply(world, (sim_input){.kind = SIM_INPUT_SCHEDULE, .name = "abundance", .size = 3}); break;
    case 150:
        if (sim_apply(world, &lead, NULL, NULL)) apply(world, (sim_input){.kind = SIM_INPUT_STEER, .position = {1, 0}});
        break;
    default: break;
    }
}

static void run_meddling(sim_world *world, uint32_t ticks) {
    while (ticks--) {
        sim_step(world);
        meddle(world);
    }
}

static uint64_t hash_after(sim_world *world, uint32_t ticks, const char *kernel_name, uint32_t threads) {
    thread_pool *pool = thread_pool_create(threads);
    cr_assert(sim_use_engine(world, &(sim_engine){.pool = pool, .kernel = kernel_name}, NULL));
    run_meddling(world, ticks);
    uint64_t hash = sim_hash(world);
    sim_destroy(world);
    thread_pool_destroy(pool);
    return hash;
}

static void assert_engines_agree(int detail, uint32_t ticks) {
    uint64_t expected = hash_after(lively_sea(1, detail), ticks, NULL, 1);
    for (uint32_t i = 1; sim_available_kernel(i); i++)
        cr_expect_eq(hash_after(lively_sea(1, detail), ticks, sim_available_kernel(i), 1), expected, "%s",
                     sim_available_kernel(i));
    cr_expect_eq(hash_after(lively_sea(1, detail), ticks, NULL, 2), expected);
    cr_expect_eq(hash_after(lively_sea(1, detail), ticks, NULL, 5), expected);
    cr_expect_neq(hash_after(lively_sea(2, detail), ticks, NULL, 1), expected);
}

Test(determinism, kernels_and_threads_agree_after_2000_ticks) { assert_engines_agree(DETAIL_FULL, 2000); }

Test(determinism, kernels_and_threads_agree_in_tiers) { assert_engines_agree(DETAIL_TIERED, 500); }

static sim_world *crush(void) {
    sim_world *world = lively_sea(1, DETAIL_FULL);
    vec2 point = scenery_open_water_near(&world->scenery, middle(world), true);
    EACH_ANIMAL(world, row) animal_set_position(&world->animals, row, point);
    return world;
}

Test(determinism, kernels_sample_a_crush_alike) {
    uint64_t expected = hash_after(crush(), 60, NULL, 1);
    for (uint32_t i = 1; sim_available_kernel(i); i++)
        cr_expect_eq(hash_after(crush(), 60, sim_available_kernel(i), 2), expected);
}

// This guards all state, present and future: whatever a tick reads and a snapshot lacks makes the two worlds part.
Test(determinism, a_world_that_is_stopped_and_resumed_matches_an_unbroken_one) {
    for (int detail = DETAIL_FULL; detail <= DETAIL_TIERED; detail++) {
        sim_world *unbroken = lively_sea(3, detail), *resumed = lively_sea(3, detail);
        uint32_t pregnancies = 0, chases = 0, rebuilds = 0, leaders = 0;
        for (int stop = 0; stop < 64; stop++) {
            run_meddling(unbroken, 31);
            run_meddling(resumed, 31);
            sim_world *stopped = resumed;
            resumed = copy_of(stopped);
            sim_destroy(stopped);
            cr_assert_eq(sim_hash(resumed), sim_hash(unbroken), "at tick %d", (int)unbroken->tick);
            EACH_ANIMAL(resumed, row) pregnancies += animal_life(&resumed->animals, row)->stage == STAGE_PREGNANT;
            chases += count_in_mood(resumed, SIM_MOOD_CHASE);
            rebuilds += resumed->paths.slices_done > 0;
            leaders += resumed->leaders.count;
        }
        uint32_t new_species = resumed->next_species_id - SIM_FOUNDERS - 1;
        cr_assert(pregnancies && chases && rebuilds && leaders && new_species, "too quiet a test: %u %u %u %u %u",
                  pregnancies, chases, rebuilds, leaders, new_species);
        sim_destroy(unbroken);
        sim_destroy(resumed);
    }
}

Test(determinism, viewers_change_a_tiered_world_but_not_a_full_one) {
    for (int detail = DETAIL_FULL; detail <= DETAIL_TIERED; detail++) {
        sim_world *alone = lively_sea(1, detail), *watched = lively_sea(1, detail);
        apply(watched, (sim_input){.kind = SIM_INPUT_FOCUS, .position = middle(watched), .size = 300});
        run_ticks(alone, 620);
        run_ticks(watched, 620);
        alone->inputs = watched->inputs;
        cr_assert_eq(sim_hash(alone) == sim_hash(watched), detail == DETAIL_FULL);
        sim_destroy(alone);
        sim_destroy(watched);
    }
}

Test(snapshots, a_missing_column_takes_its_default_and_a_broken_one_is_refused) {
    sim_world *world = quiet_sea(300, 1);
    set_setting(world, "forces.cohesion", 2);
    sim_snapshot *snapshot = sim_snapshot_take(world, NULL);
    size_t count;
    const sim_column *saved = sim_snapshot_columns(snapshot, &count);
    sim_column *columns = memory_zeroed(count, sizeof *columns);
    memcpy(columns, saved, count * sizeof *columns);
    sim_column *cohesion = columns, *handles = columns;
    while (strcmp(cohesion->name, "forces.cohesion") != 0) cohesion++;
    while (strcmp(handles->name, "row.handle") != 0) handles++;

    cohesion->name = "from.a.later.release";
    sim_world *restored = sim_restore(columns, count, NULL);
    cr_assert_eq(SETTING(restored, cohesion), 0.5f);
    handles->stride = 0;
    failure why;
    cr_assert_null(sim_restore(columns, count, &why));
    cr_assert_not_null(strstr(why.message, "not sound"), "%s", why.message);
    free(columns);
    sim_snapshot_destroy(snapshot);
    sim_destroy(restored);
    sim_destroy(world);
}

Test(determinism, ticks_and_ids_cross_2_to_the_32) {
    sim_world_def def = sim_default_world_def();
    def.fish = 1000;
    def.first_tick = UINT32_MAX - 100;
    def.first_animal_id = UINT32_MAX - 1010;
    sim_world *world = sim_create(&def, NULL);
    run_ticks(world, 3000);
    cr_assert(world->tick > UINT32_MAX && world->animals.count.next_id > UINT32_MAX);
    cr_assert_gt(world->totals.meals, 100);
    assert_sound(world);
    sim_destroy(world);
}

static sim_world *restored_as_version(const sim_world *world, const char *version_column, uint32_t version,
                                      failure *why) {
    sim_snapshot *snapshot = sim_snapshot_take(world, NULL);
    size_t count;
    const sim_column *saved = sim_snapshot_columns(snapshot, &count);
    column_set columns = columns_open(saved, count);
    columns.items[columns_find(&columns, version_column) - columns.items].data = &version;
    sim_world *restored = sim_restore(columns.items, columns.count, why);
    columns_close(&columns);
    sim_snapshot_destroy(snapshot);
    return restored;
}

Test(snapshots, deriving_again_by_the_same_rules_changes_no_bit_and_a_later_version_is_refused) {
    for (int detail = DETAIL_FULL; detail <= DETAIL_TIERED; detail++) {
        sim_world *world = lively_sea(4, detail);
        run_meddling(world, 901);
        failure why;
        sim_world *derived = restored_as_version(world, "save.rules_version", SIM_RULES_VERSION - 1, &why);
        cr_assert_not_null(derived, "%s", why.message);
        cr_expect_eq(sim_hash(derived), sim_hash(world));
        cr_expect_eq(sim_fingerprint(derived), sim_fingerprint(world));
        cr_expect_null(restored_as_version(world, "save.state_version", SIM_STATE_VERSION + 1, &why));
        cr_expect_not_null(strstr(why.message, "newer Shoal"), "%s", why.message);
        sim_destroy(derived);
        sim_destroy(world);
    }
}

Test(snapshots, an_older_worlds_giants_and_dwarfs_get_the_length_of_their_picture_and_the_rest_keep_theirs) {
    static const struct {
        uint32_t slot;
        float bulk, length;
    } kinds[] = {{SARDINE, 0.65f, 12.1f}, {MACKEREL, 0.05f, 17.7f}, {TANG, 0.47f, 18.4f}};
    sim_world *world = bare_sea(1);
    for (uint32_t i = 0; i < 60 * COUNT_OF(kinds); i++)
        add_variant(world, kinds[i / 60].slot, from_middle(world, (float)i * 5, 0), SIM_GENE_BULK, kinds[i / 60].bulk);
    sim_step(world);
    failure why;
    sim_world *opened = restored_as_version(world, "save.state_version", 3, &why);
    cr_assert_not_null(opened, "%s", why.message);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        cr_expect_float_eq(opened->species[kinds[i].slot].traits[SIM_TRAIT_SIZE], kinds[i].length, 0.9);
    assert_sound(opened);
    sim_destroy(opened);
    sim_destroy(world);
}

Test(snapshots, the_fingerprint_tells_worlds_apart_whose_counts_agree) {
    sim_world *world = quiet_sea(300, 1), *nudged = copy_of(world);
    nudged->animals.hot.x[7] += 0.01f;
    cr_expect_neq(sim_fingerprint(nudged), sim_fingerprint(world));
    sim_destroy(nudged);
    sim_destroy(world);
}
