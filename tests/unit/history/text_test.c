#include "common/history/moment.h"
#include "common/history/names.h"
#include "common/memory.h"

#include <criterion/criterion.h>
#include <stdlib.h>

Test(moment, reads_ticks_ages_and_dates) {
    enum { NOW = 1772357400 }; // 2026-03-01T09:30:00Z
    static const struct {
        const char *text;
        history_moment expected;
    } cases[] = {
        {"600", {true, 600}},
        {"4294967296.5", {true, INT64_C(1) << 32}},
        {"now", {false, NOW}},
        {"1h30m", {false, NOW - 5400}},
        {"99999d", {false, 0}},
        {"2026-03-01", {false, NOW - 34200}},
        {"2026-03-01 09:30", {false, NOW}},
        {"2026-03-01T09:30:05.250Z", {false, NOW + 5}},
        {"2026-03-01T10:30:00+01:00", {false, NOW}},
    };
    history_moment parsed;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert(moment_parse(cases[i].text, NOW, &parsed), "%s", cases[i].text);
        cr_assert(parsed.is_tick == cases[i].expected.is_tick && parsed.value == cases[i].expected.value, "%s",
                  cases[i].text);
    }
    const char *const refused[] = {"", "nan", "yesterday", "2026-02-30", "2026-03-01T25:00", "01-03-26", "2026-03-01x"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        cr_assert_not(moment_parse(refused[i], NOW, &parsed), "%s", refused[i]);
    cr_assert_str_eq(utc_text_of(NOW).text, "2026-03-01T09:30:00Z");
}

Test(names, disguises_do_not_get_past_the_check) {
    const char *const refused[] = {"",          "\u200d", "１２",     "＝SUM(A1)", "a\x7f",
                                   "a\xc2\x9b", "a\xff",  "a\u2028b", "a\u00a0"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) cr_assert_not(name_check(refused[i], 95, NULL), "case %zu", i);
    const char *const allowed[] = {"4B", "12 monkeys", "a=b", "小丑鱼", "👨‍👩‍👧", "❤️"};
    for (size_t i = 0; i < COUNT_OF(allowed); i++) cr_assert(name_check(allowed[i], 95, NULL), "%s", allowed[i]);
}

Test(names, broken_text_is_mended) {
    char *mended = text_as_printable("é\xc3\x1b!");
    cr_assert_str_eq(mended, "é\uFFFD\uFFFD!");
    free(mended);
}
