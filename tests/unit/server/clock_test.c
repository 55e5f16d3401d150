#include "common/random.h"
#include "server/app/clock/overload.h"
#include "server/app/clock/tick_deadlines.h"
#include "server/app/world/tick_timings.h"

#include <criterion/criterion.h>

static int take_all(tick_deadlines *clock, double now) {
    int ticks = 0;
    while (tick_deadlines_take_tick(clock, now)) ticks++;
    return ticks;
}

Test(tick_deadlines, a_jittery_timer_gives_exactly_sixty_ticks_a_second_after_a_year_of_uptime) {
    const double start = 365 * 86400.0;
    random_stream dice = random_keyed(1, 0, 0, 0);
    tick_deadlines clock = {0};
    tick_deadlines_set_rate(&clock, 60, start);
    int ticks = 0;
    double now = start;
    while (now < start + 3600) {
        ticks += take_all(&clock, now);
        now += random_between(&dice, 0.001f, 0.05f);
    }
    cr_assert_eq(ticks + take_all(&clock, start + 3600.001), 3600 * 60);
}

Test(tick_deadlines, a_suspend_causes_no_burst) {
    tick_deadlines clock = {0};
    tick_deadlines_set_rate(&clock, 60, 0);
    cr_assert_leq(take_all(&clock, 8 * 3600), 5);
    cr_assert_eq(take_all(&clock, 8 * 3600 + 0.05), 3);
}

Test(tick_deadlines, a_pause_owes_no_ticks) {
    tick_deadlines clock = {0};
    cr_assert_eq(take_all(&clock, 100), 0);
    tick_deadlines_set_rate(&clock, 30, 100);
    cr_assert_eq(take_all(&clock, 100.05), 1);
}

// Runs a machine on which a tick takes `full` of its period at full detail, and `saving` times less in tiers.
static int switches_with_saving(overload *state, double full, double saving, int seconds) {
    int switches = 0;
    for (int second = 0; second < seconds; second++) {
        bool before = state->tiered.on;
        double load = before ? full / saving : full;
        overload_read(state, load, load > 1);
        switches += state->tiered.on != before;
    }
    return switches;
}

static int count_switches(overload *state, double full, int seconds) {
    return switches_with_saving(state, full, 2, seconds);
}

Test(overload, a_passing_stall_changes_nothing) {
    overload state = {0};
    for (int i = 0; i < 100; i++) cr_assert_eq(count_switches(&state, 3, 2) + count_switches(&state, 0.9, 1), 0);
    for (int i = 0; i < 100; i++) overload_read(&state, 0.1, true);
    cr_assert_not(state.tiered.on, "tiers cannot cure a delay that ticks did not cause");
}

Test(overload, a_slow_machine_goes_to_tiers_and_comes_back_when_it_can) {
    overload state = {0};
    cr_assert_eq(count_switches(&state, 1.6, 3600), 1);
    cr_assert_eq(count_switches(&state, 0.7, 15), 1);
    cr_assert_not(state.tiered.on);
}

Test(overload, cheap_tiers_do_not_tempt_a_machine_that_never_kept_up) {
    for (int tenths = 11; tenths < 40; tenths++) {
        for (int saving = 2; saving <= 4; saving++) {
            overload state = {0};
            cr_assert_eq(switches_with_saving(&state, tenths / 10.0, saving, 3600), 1);
            cr_assert_eq(switches_with_saving(&state, 0.85, saving, 15), 1);
        }
    }
}

Test(overload, full_detail_returns_soon_after_a_stall_that_ends_as_tiers_begin) {
    overload state = {0};
    count_switches(&state, 0.8, 60);
    cr_assert_eq(count_switches(&state, 5, 3), 1);
    cr_assert_eq(count_switches(&state, 0.8, 15), 1);
}

Test(overload, one_odd_reading_does_not_hold_the_tiers) {
    overload state = {0};
    cr_assert_eq(count_switches(&state, 1.3, 4), 1);
    count_switches(&state, 0, 1);
    cr_assert_eq(count_switches(&state, 1.3, 60), 0);
    cr_assert_eq(count_switches(&state, 0.8, 15), 1);
}

Test(overload, lasting_trouble_costs_one_trial) {
    overload state = {0};
    switches_with_saving(&state, 0.8, 4, 60);
    cr_assert_eq(switches_with_saving(&state, 1.5, 4, 3600), 3);
}

Test(overload, a_machine_on_the_edge_tries_full_detail_ever_more_rarely) {
    overload state = {0};
    cr_assert_leq(count_switches(&state, 1.1, 3600), 11);
    cr_assert_leq(count_switches(&state, 1.1, 3600), 4);
    count_switches(&state, 0.7, 3600);
    cr_assert_not(state.tiered.on);
    cr_assert_eq(state.failed_trials, 0);
}

Test(tick_timings, quantiles_are_within_a_percent_and_follow_recent_ticks) {
    static tick_timings times;
    const uint64_t phases[SIM_PHASE_COUNT] = {0};
    for (int i = 1; i <= 1000; i++) tick_timings_add(&times, i * 1e-5, phases);
    cr_assert_float_eq(tick_timings_quantile(&times, 0.5), 5e-3, 5e-5);
    cr_assert_float_eq(tick_timings_quantile(&times, 0.99), 9.9e-3, 9.9e-5);
    tick_timings_fade(&times, 0.001);
    for (int i = 0; i < 10; i++) tick_timings_add(&times, 0.02, phases);
    cr_assert_float_eq(tick_timings_quantile(&times, 0.5), 0.02, 2e-4);
}
