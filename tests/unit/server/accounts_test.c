#include "common/memory.h"
#include "common/random.h"
#include "server/app/access/accounts.h"

#include <criterion/criterion.h>

static const spending_limits usual = {.each = {30, 1}, .everyone = {300, 10}};

static bool spend(account *payer, double now) {
    if (account_wait_for(payer, CURRENCY_POINTS, 1, now).seconds > 0) return false;
    account_charge(payer, CURRENCY_POINTS, 1, now);
    return true;
}

static int spend_all(account *payer, double now) {
    int points = 0;
    while (spend(payer, now)) points++;
    return points;
}

Test(accounts, reconnecting_at_any_rhythm_earns_no_more_than_staying) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        accounts all = {.limits = {usual, usual}};
        random_stream dice = random_keyed(seed, 0, 0, 0);
        double now = 1000;
        int points = 0;
        for (int visit = 0; visit < 500; visit++) {
            now += random_between(&dice, 0, visit % 50 ? 0.5f : 40);
            accounts_forget_settled(&all, now);
            account *taken = accounts_take(&all, "192.0.2.1", now);
            points += spend_all(taken, now);
            account_leave(taken);
            cr_assert_leq(points, usual.each.size + (now - 1000) * usual.each.refill);
        }
        cr_assert_gt(points, 100);
        accounts_free(&all);
    }
}

Test(accounts, a_greedy_address_gets_what_is_spare_and_never_makes_a_modest_one_wait) {
    accounts all = {.limits = {usual, usual}};
    account *greedy[100];
    for (size_t i = 0; i < COUNT_OF(greedy); i++) greedy[i] = accounts_take(&all, "192.0.2.1", 0);
    int greedy_points = 0;
    for (int second = 0; second <= 600; second++) {
        for (size_t i = 0; i < COUNT_OF(greedy); i++) greedy_points += spend_all(greedy[i], second);
        const char *const others[] = {"192.0.2.2", "192.0.2.3", "192.0.2.4"};
        for (size_t i = 0; i < COUNT_OF(others); i++) cr_assert(spend(accounts_of_requests(&all, others[i]), second));
    }
    cr_assert_float_eq(greedy_points, 150 + 600 * (10 - 3), 10);
    for (size_t i = 0; i < COUNT_OF(greedy); i++) account_leave(greedy[i]);
    accounts_free(&all);
}

Test(accounts, the_wait_that_is_given_is_enough_and_no_longer_than_needed) {
    accounts all = {.limits = {usual, usual}};
    random_stream dice = random_keyed(1, 0, 0, 0);
    account *payers[24];
    for (size_t i = 0; i < COUNT_OF(payers); i++) payers[i] = accounts_take(&all, i < 20 ? "a" : "b", 0);
    int waits = 0;
    for (int turn = 0; turn < 5000; turn++) {
        account *payer = payers[(int)random_between(&dice, 0, 23.9f)];
        double now = turn * 0.01, cost = random_between(&dice, 0.02f, 10);
        double wait = account_wait_for(payer, CURRENCY_POINTS, cost, now).seconds;
        cr_assert_eq(account_wait_for(payer, CURRENCY_POINTS, cost, now + wait + 1e-6).seconds, 0);
        if (wait > 1e-3) cr_assert_gt(account_wait_for(payer, CURRENCY_POINTS, cost, now + wait - 1e-3).seconds, 0);
        if (wait == 0) account_charge(payer, CURRENCY_POINTS, cost, now);
        waits += wait > 0;
    }
    cr_assert_gt(waits, 1000);
    for (size_t i = 0; i < COUNT_OF(payers); i++) account_leave(payers[i]);
    accounts_free(&all);
}

Test(accounts, an_address_is_forgotten_once_it_has_gone_and_owes_nothing) {
    accounts all = {.limits = {usual, usual}};
    account *stays = accounts_take(&all, "a", 0), *goes = accounts_take(&all, "b", 0);
    spend_all(goes, 0);
    account_leave(goes);
    accounts_of_requests(&all, "c");
    cr_assert_eq(accounts_forget_settled(&all, 29), 2);
    cr_assert_eq(accounts_forget_settled(&all, 31), 1);
    account_leave(stays);
    cr_assert_eq(accounts_forget_settled(&all, 31), 0);
}
