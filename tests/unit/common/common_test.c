#include "common/buffer.h"
#include "common/failure.h"
#include "common/random.h"
#include "common/spelling.h"
#include "common/thread_pool.h"

#include <criterion/criterion.h>
#include <string.h>

Test(failure, a_long_message_is_cut_between_characters) {
    buffer text = {0};
    for (int i = 0; i < 400; i++) buffer_printf(&text, "%s", "é");
    failure why;
    cr_assert_not(fail(&why, FAILURE_TOO_LARGE, "%s", (char *)text.bytes));
    cr_assert_eq(strlen(why.message), 510);
    cr_assert_eq(failure_http_status(why.code), 413);
    buffer_free(&text);
}

Test(spelling, suggests_only_what_is_close) {
    spelling close = spelling_of("fede"), far = spelling_of("xylophone");
    const char *names[] = {"status", "feed", "tree"};
    for (int i = 0; i < 3; i++) {
        spelling_consider(&close, names[i]);
        spelling_consider(&far, names[i]);
    }
    cr_assert_str_eq(spelling_hint(&close), " (did you mean 'feed'?)");
    cr_assert_str_eq(spelling_hint(&far), "");
}

Test(maths, the_sine_is_within_its_stated_error) {
    for (int i = -2000; i <= 2000; i++)
        cr_assert_float_eq(sine_of_turns((float)i / 1000), sin(i / 1000.0 * 2 * M_PI), 0.0011);
}

Test(random, neighbouring_keys_give_even_draws) {
    int bins[10] = {0};
    for (uint64_t subject = 0; subject < 100000; subject++) {
        random_stream stream = random_keyed(1, 2, subject, 3);
        bins[random_below(&stream, 10)]++;
    }
    for (int bin = 0; bin < 10; bin++) cr_assert(bins[bin] > 9600 && bins[bin] < 10400);
}

static void count_visit(void *visits, uint32_t index) { ((int *)visits)[index]++; }

static void assert_runs_every_job_once(thread_pool *pool, int rounds) {
    int visits[97] = {0};
    for (int round = 0; round < rounds; round++) thread_pool_run(pool, 97, count_visit, visits);
    for (int i = 0; i < 97; i++) cr_assert_eq(visits[i], rounds);
}

Test(thread_pool, runs_every_job_once) {
    thread_pool *pool = thread_pool_create(5);
    assert_runs_every_job_once(pool, 500);
    thread_pool_destroy(pool);
}

Test(thread_pool, one_kept_awake_still_runs_every_job_and_goes_to_sleep) {
    thread_pool *pool = thread_pool_create(3);
    thread_pool_keep_awake(pool, true);
    assert_runs_every_job_once(pool, 50);
    thread_pool_destroy(pool); // never returns if a worker watches for work without end
}
