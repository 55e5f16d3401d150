// Names, numbers and lengths of time as people type them.
#include "common/memory.h"
#include "common/name.h"
#include "common/number.h"
#include "common/span.h"

#include <criterion/criterion.h>
#include <string.h>

Test(name, case_accents_and_separators_make_no_difference) {
    const char *const same[][2] = {
        {"Whale-Fall", "whale-fall"}, {"whale fall", "whale-fall"}, {"WHALE_FALL ", "whale-fall"},
        {"whale–fall", "whale-fall"}, {"epinoche", "Épinoche"},     {"E\u0301pinoche", "épinoche"},
        {"rodspaette", "Rødspaette"}, {"4B's fish", "4b’s Fish"},   {"STRASSE", "Straße"},
    };
    for (size_t i = 0; i < COUNT_OF(same); i++) cr_assert(name_same(same[i][0], same[i][1]), "%s", same[i][0]);
    const char *const different[][2] = {{"whale", "whale-fall"}, {"-", "_"}, {"", " "}, {"a\xff", "a\xfe"}};
    for (size_t i = 0; i < COUNT_OF(different); i++) cr_assert_not(name_same(different[i][0], different[i][1]));
}

Test(name, a_word_of_a_name_suggests_it) {
    const char *const events[] = {"swarm", "whale-fall", "lightning-storm", "meteor", "eclipse", NULL};
    const char *const meant[][2] = {{"storm", "'lightning-storm'"}, {"strom", "'lightning-storm'"},
                                    {"light", "'lightning-storm'"}, {"meteor strike", "'meteor'"},
                                    {"eclpise", "'eclipse'"},       {"swarn", "'swarm'"}};
    failure why;
    for (size_t i = 0; i < COUNT_OF(meant); i++) {
        cr_assert_eq(name_choose(meant[i][0], events, "kind", &why), -1);
        cr_assert(strstr(why.message, meant[i][1]), "%s", why.message);
    }
    name_choose("zebra", events, "kind", &why);
    cr_assert_str_eq(why.message, "kind must be swarm, whale-fall, lightning-storm, meteor or eclipse, not 'zebra'");
    cr_assert_eq(name_choose("Whale Fall", events, "kind", NULL), 1);
}

Test(name, ids_are_read_as_they_are_printed) {
    const char *const ids[] = {"16", "#16", "s16", "S16", " 16 ", "Krakenodon #16"};
    const char *const others[] = {"", "#", "s", "-16", "16a", "shark16", "C#16", "1 6"};
    int64_t id;
    for (size_t i = 0; i < COUNT_OF(ids); i++) cr_assert(name_read_id(ids[i], &id) && id == 16, "%s", ids[i]);
    for (size_t i = 0; i < COUNT_OF(others); i++) cr_assert_not(name_read_id(others[i], &id), "%s", others[i]);
}

Test(number, ratios_take_their_signs) {
    const char *const twos[] = {"2", " 2 ", "2x", "2 X", "x2", "2×", "× 2", "200%", "200\u202f%", "２", "+2.0"};
    const char *const others[] = {"", "x", "%", "2xx", "0x2", "2%x", "two", "nan", "2²", "2 x 2"};
    double ratio;
    for (size_t i = 0; i < COUNT_OF(twos); i++)
        cr_assert(number_read_ratio(twos[i], &ratio, NULL) && ratio == 2, "%s", twos[i]);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        cr_assert_not(number_read_ratio(others[i], &ratio, NULL), "%s", others[i]);
    cr_assert(number_read("\u22120.5", &ratio, NULL, NULL) && ratio == -0.5);
    cr_assert_not(number_read("50%", &ratio, NULL, NULL));
}

Test(number, what_countries_read_differently_is_refused) {
    const char *const ambiguous[] = {"1,000", "1.000", "1 000", "1'000", "1,5", "1.000.000"};
    double number;
    failure why;
    for (size_t i = 0; i < COUNT_OF(ambiguous); i++) {
        cr_assert_not(number_read_whole(ambiguous[i], &number, &why), "%s", ambiguous[i]);
        cr_assert(strstr(why.message, "ambiguous"), "%s", why.message);
    }
    cr_assert(number_read("1.000", &number, NULL, NULL) && number == 1);
    cr_assert(number_read_whole("1e5", &number, NULL) && number == 100000);
    cr_assert_not(number_read_whole("1.5", &number, NULL));
}

Test(span, everyday_lengths_of_time_are_read) {
    const char *const same[] = {"90m",   "1h30m",   "1h 30m",         "1.5 h", "90 Minutes", "1 hour and 30 mins",
                                "5400s", "PT1H30M", "an hour, 30 min"};
    const char *const wrong[] = {"",     "90",   "m",  "-1h", "1e3s", "1.2.3s",
                                 "1,5h", "1h30", "1y", "P1M", "3M",   "2 hours ago"};
    double seconds;
    for (size_t i = 0; i < COUNT_OF(same); i++)
        cr_expect(span_read(same[i], &seconds, NULL) && seconds == 5400, "%s", same[i]);
    for (size_t i = 0; i < COUNT_OF(wrong); i++) cr_expect_not(span_read(wrong[i], &seconds, NULL), "%s", wrong[i]);
    cr_expect(span_read("half a day", &seconds, NULL) && seconds == 43200);
}
