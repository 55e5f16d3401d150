#include "tests/unit/store/tank.h"

#include <unistd.h>

TestSuite(recovery, .fini = tanks_remove);

Test(recovery, a_stopped_world_resumes_as_if_unbroken) {
    uint64_t hash;
    tank stored = tank_aged(&hash);
    cr_assert(tank_try_open(&stored, tank_world_def(99)));
    cr_assert_eq(stored.opening.recovery, STORE_RECOVERY_EXACT);
    cr_assert_eq(stored.opening.replayed_ticks, 0);
    tank_run(&stored, 100);

    tank unbroken = {.world = sim_create((sim_world_def[]){tank_world_def(1)}, NULL)};
    tank_run(&unbroken, 300);
    cr_assert_eq(tank_close(&stored), sim_hash(unbroken.world));
    sim_destroy(unbroken.world);
    assert_verifies(&stored);
}

Test(recovery, a_crash_replays_to_the_last_commit) {
    tank live = tank_empty();
    tank_open(&live);
    for (int round = 0; round < 6; round++) {
        tank_run(&live, 37);
        if (round % 3 == 1) tank_checkpoint(&live);
        cr_assert(store_apply(live.store, live.world, &(sim_input){.position = {50, 50}}, NULL, NULL));
        tank crashed = tank_crash_copy(&live);
        cr_assert_str_eq(assert_verifies(&crashed).not_compared, "");
        tank_resume(&crashed, STORE_RECOVERY_EXACT);
        cr_assert_str_eq(crashed.opening.warning, "");
        cr_assert_eq(tank_close(&crashed), sim_hash(live.world), "round %d", round);
        cr_assert_eq(tank_sql(&crashed, "SELECT count(*) FROM events"), tank_sql(&live, "SELECT count(*) FROM events"));
    }
    tank_close(&live);
}

Test(recovery, ticks_and_animal_ids_cross_two_to_the_32) {
    sim_world_def def = tank_world_def(3);
    def.first_tick = def.first_animal_id = (UINT64_C(1) << 32) - 50;
    tank live = tank_empty();
    cr_assert(tank_try_open(&live, def), "%s", live.why.message);
    tank_run(&live, 100);
    tank crashed = tank_crash_copy(&live);
    tank_resume(&crashed, STORE_RECOVERY_EXACT);
    cr_assert_eq(crashed.opening.replayed_ticks, 100);
    cr_assert_eq(tank_close(&crashed), tank_close(&live));
    cr_assert_eq(tank_sql(&crashed, "SELECT tick FROM world"), (INT64_C(1) << 32) + 50);
}

Test(recovery, only_two_checkpoints_and_their_journal_are_kept) {
    uint64_t hash;
    tank aged = tank_aged(&hash);
    cr_assert_eq(tank_sql(&aged, "SELECT count(*) FROM checkpoints"), 2);
    cr_assert_neq(access(folder_checkpoint(aged.folder.text, 1).text, F_OK), 0);
    cr_assert_eq(tank_sql(&aged, "SELECT min(number) FROM journal"),
                 tank_sql(&aged, "SELECT min(inputs) + 1 FROM checkpoints"));
    cr_assert_eq(tank_sql(&aged, "SELECT count(*) FROM events WHERE kind IN ('scare', 'steer', 'focus')"), 0);
}

Test(recovery, a_damaged_checkpoint_falls_back_and_is_kept) {
    uint64_t hash;
    tank aged = tank_aged(&hash);
    file_path newest = tank_newest_checkpoint(&aged);
    file_flip_byte(newest.text, file_size(newest.text) / 2);
    cr_assert_not(store_verify(aged.folder.text, &(sim_engine){0}, &(store_verdict){0}, &aged.why));
    assert_mentions(aged.why.message, newest.text);
    tank_resume(&aged, STORE_RECOVERY_EXACT);
    assert_mentions(aged.opening.warning, "checksum");
    cr_assert_eq(aged.opening.replayed_ticks, 100);
    cr_assert_eq(tank_close(&aged), hash);
    cr_assert_gt(file_size(path_with(newest.text, ".damaged").text), 0);
    assert_verifies(&aged);
}

Test(recovery, with_no_sound_checkpoint_the_world_is_not_replaced) {
    uint64_t hash;
    tank aged = tank_aged(&hash);
    cr_assert_eq(truncate(folder_checkpoint(aged.folder.text, 2).text, 100), 0);
    file_flip_byte(folder_checkpoint(aged.folder.text, 3).text, 0);
    assert_refused_untouched(&aged, "shoald restore");
}

Test(recovery, under_new_rules_no_row_is_dropped_and_no_id_reused) {
    tank live = tank_empty();
    tank_open(&live);
    tank_run(&live, 50);
    const sim_setting *setting = sim_setting_at(sim_setting_find("balance.enabled"));
    sim_input change = {.kind = SIM_INPUT_SET, .name = "balance.enabled", .amount = !setting->initial};
    cr_assert(store_apply(live.store, live.world, &change, NULL, NULL));
    tank crashed = tank_crash_copy(&live);
    tank_close(&live);
    // The old release went on to lose species 2 and to found another.
    tank_sql(&crashed, "UPDATE checkpoints SET rules = 0");
    tank_sql(&crashed, "UPDATE species SET population = 0, extinct_tick = 9, extinction_cause = 'poison' WHERE id = 2");
    tank_sql(&crashed, "INSERT INTO species SELECT species_total + 1, 'Late', 1, NULL, 1, 'common', 40, '', NULL, NULL,"
                       " NULL, 5, 5, 0, '', '', '', '', 0, 0, 'late', 'split', NULL, NULL FROM world");
    tank_sql(&crashed, "INSERT INTO species_details SELECT max(id), 0, 0, 0, '', 0, '[]', '[]', '[]', '[]',"
                       " NULL, NULL, NULL, NULL, NULL FROM species");
    int64_t total = tank_sql(&crashed, "UPDATE world SET species_total = species_total + 1 RETURNING species_total");

    store_verdict verdict = assert_verifies(&crashed);
    cr_assert_eq(verdict.recovery, STORE_RECOVERY_LOSSY);
    assert_mentions(verdict.not_compared, "Ticks 0 to 50 were not replayed");
    tank_resume(&crashed, STORE_RECOVERY_LOSSY);
    cr_assert_eq(crashed.opening.lost_ticks, 50);
    assert_mentions(crashed.opening.warning, "rules");
    cr_assert_eq(sim_summarise(crashed.world).tick, 50);
    cr_assert_eq(sim_summarise(crashed.world).species_total, total);
    cr_assert_eq(sim_settings_of(crashed.world)->values[sim_setting_find("balance.enabled")], change.amount);
    tank_run(&crashed, 20);
    tank_close(&crashed);
    cr_assert(tank_sql(&crashed, "SELECT extinction_cause = 'lost in recovery' FROM species WHERE name = 'Late'"));
    cr_assert(tank_sql(&crashed, "SELECT extinct_tick IS NULL FROM species WHERE id = 2"));
    cr_assert_eq(tank_sql(&crashed, "SELECT count(*) FROM events WHERE kind = 'recovery'"), 1);
    assert_verifies(&crashed);
}

Test(recovery, new_rules_lose_nothing_of_a_world_that_was_stopped) {
    uint64_t hash;
    tank aged = tank_aged(&hash);
    tank_sql(&aged, "UPDATE checkpoints SET rules = 0");
    store_verdict verdict = assert_verifies(&aged);
    cr_assert_eq(verdict.recovery, STORE_RECOVERY_EXACT);
    assert_mentions(verdict.not_compared, "Ticks 100 to 200 were not replayed");
    tank_resume(&aged, STORE_RECOVERY_EXACT);
    cr_assert_eq(sim_hash(aged.world), hash);
    tank_run(&aged, 30);
    assert_crash_loses_nothing(&aged);
    tank_close(&aged);
    cr_assert_str_eq(assert_verifies(&aged).not_compared, "");
}

// A killed world, whose journal has one crumb of food fall somewhere else: no count can tell.
static tank killed_with_a_changed_input(void) {
    tank live = tank_empty();
    tank_open(&live);
    cr_assert(store_apply(live.store, live.world, &(sim_input){.position = {300, 200}, .amount = 1}, NULL, NULL));
    tank_run(&live, 5);
    tank crashed = tank_crash_copy(&live);
    tank_close(&live);
    tank_sql(&crashed, "UPDATE journal SET x = x + 1 WHERE number = 1");
    return crashed;
}

Test(recovery, a_replay_that_diverges_is_noticed_though_the_counts_agree) {
    tank crashed = killed_with_a_changed_input();
    cr_assert_not(store_verify(crashed.folder.text, &(sim_engine){0}, &(store_verdict){0}, &crashed.why));
    assert_mentions(crashed.why.message, "right counts by tick 5, but another fingerprint");
    tank_resume(&crashed, STORE_RECOVERY_LOSSY);
    assert_mentions(crashed.opening.warning, "another fingerprint");
    tank_close(&crashed);
    assert_verifies(&crashed);
}

Test(recovery, a_fingerprint_from_an_older_state_version_is_not_compared) {
    tank crashed = killed_with_a_changed_input();
    tank_sql(&crashed, "UPDATE checkpoints SET state_version = state_version - 1");
    assert_mentions(assert_verifies(&crashed).not_compared, "Ticks 0 to 5 were compared only by their counts");
    tank_resume(&crashed, STORE_RECOVERY_EXACT);
    tank_close(&crashed);
    assert_verifies(&crashed);
}

Test(recovery, a_gap_in_the_journal_is_reported_and_survived) {
    tank live = tank_empty();
    tank_open(&live);
    tank_run(&live, 100);
    tank crashed = tank_crash_copy(&live);
    tank_close(&live);
    tank_sql(&crashed, "DELETE FROM journal WHERE number = 3");
    tank_resume(&crashed, STORE_RECOVERY_LOSSY);
    assert_mentions(crashed.opening.warning, "lacks input 3");
    tank_close(&crashed);
    assert_verifies(&crashed);
}

Test(recovery, verify_notices_a_changed_input_and_a_broken_history) {
    const char *const damages[][2] = {
        {"UPDATE journal SET x = x / 2 WHERE kind = 'feed'", "replay"},
        {"UPDATE species SET parent_a = 9 WHERE id = 4", "species 4 has a parent"},
        {"DELETE FROM species WHERE id = 7", "species 7 is missing"},
        {"UPDATE species SET population = 0, extinct_tick = 5, extinction_cause = 'x' WHERE id = 1", "species 1 lives"},
    };
    for (size_t i = 0; i < sizeof damages / sizeof *damages; i++) {
        tank aged = tank_empty();
        tank_open(&aged);
        cr_assert(store_apply(aged.store, aged.world, &(sim_input){.position = {300, 200}}, NULL, NULL));
        tank_run(&aged, 5);
        tank_close(&aged);
        tank_sql(&aged, damages[i][0]);
        cr_assert_not(store_verify(aged.folder.text, &(sim_engine){0}, &(store_verdict){0}, &aged.why));
        assert_mentions(aged.why.message, damages[i][1]);
    }
}
