#include "common/memory.h"
#include "server/app/front/routes.h"
#include "server/app/settings/settings.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static settings *read_text(const char *text) {
    settings *read = settings_create();
    failure why = {0};
    cr_assert(settings_read_text(read, "test.ini", text, strlen(text), &why), "%s", why.message);
    return read;
}

// Frees the second.
static void assert_same(const settings *a, settings *b) {
    for (uint32_t i = 0; i < a->count; i++) {
        cr_assert_str_eq(a->all[i].value.text, b->all[i].value.text, "%s", a->all[i].rule.key);
        cr_assert_eq((float)a->all[i].value.number, (float)b->all[i].value.number, "%s", a->all[i].rule.key);
    }
    free(b);
}

Test(settings, an_untidy_file_reads_like_a_clean_one) {
    settings *clean = read_text("[sim]\nfish=5000\ndetail=tiered\n[server]\npublic_url=https://a.example/#sea\n"
                                "max_viewers=7\n[clock]\npaused=on\n");
    cr_assert_eq(settings_number(clean, SETTING_FISH), 5000);
    cr_assert_str_eq(settings_text(clean, SETTING_PUBLIC_URL), "https://a.example/#sea");
    assert_same(
        clean,
        read_text("\xef\xbb\xbf[ SIM ] # the world\r\n\tFish  =  \"5000\"  ; small\r\n   DETAIL: 'Tiered'\r\n\r\n"
                  "[Server]\r\npublic_url = https://a.example/#sea # home\r\nmax-viewers = 7#few\r\n"
                  "clock.paused\xc2\xa0= TRUE"));
    free(clean);
}

Test(settings, a_mistake_names_its_line_and_the_fix) {
    static const char *const cases[][2] = {
        {"[sim]\n\nfihs = 500", "line 3: there is no setting 'sim.fihs' (did you mean 'sim.fish'?)"},
        {"fish = 500", "line 1: there is no setting 'fish' (did you mean 'sim.fish'?)"},
        {"[sim]\r\nfish = 100,000", "line 2: sim.fish: the number '100,000' is ambiguous; write plain digits"},
        {"[sim]\nfish = 200.000", "ambiguous"},
        {"[sim]\nseed = 010", "ambiguous"},
        {"[clock]\nspeed = 1,5", "a point for decimals"},
        {"[clock]\nspeed = nan", "must be a number from 0.05 to 100"},
        {"[sim]\nfish = 5", "must be a whole number from 200 to 2000000"},
        {"[sim]\nfish =", "not ''"},
        {"[sim]\ndetail = tierd", "did you mean 'tiered'"},
        {"[clock]\npaused = maybe", "on or off"},
        {"[sim]\nfish = 500\nfish = 600", "line 3: sim.fish is also set on line 2"},
        {"[sim]\nfish 500\nfihs = 1", "line 2: write [section] or name = value"},
        {"[sim]\nfish = \"500", "line 2: the value must end with the quote"},
        {"[server]\nlisten = 7460", "not HOST:PORT"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        settings *read = settings_create();
        failure why;
        cr_assert_not(settings_read_text(read, "test.ini", cases[i][0], strlen(cases[i][0]), &why), "%s", cases[i][0]);
        cr_assert(strstr(why.message, cases[i][1]), "it said: %s", why.message);
        free(read);
    }
}

Test(settings, every_printed_default_reads_back_as_itself) {
    settings *given = settings_create();
    for (uint32_t i = 0; i < given->count; i++) given->all[i].source = SOURCE_FLAG;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    settings_print(given, out);
    fclose(out);
    settings *read = read_text(text);
    for (uint32_t i = 0; i < read->count; i++)
        cr_assert_eq(read->all[i].source, SOURCE_FILE, "%s", read->all[i].rule.key);
    assert_same(given, read);
    free(text);
    free(given);
}

Test(settings, an_origin_must_match_a_listed_site_in_whole) {
    settings *chosen =
        read_text("[server]\norigins = https://a.example/, http://b.example:81\npublic_url = https://c.example/sea");
    const char *trusted[] = {"https://a.example", "http://B.example:81", "https://c.example"};
    const char *others[] = {
        "https://a.exam", "https://a.example.evil", "http://a.example", "http://b.example", "null", "https:",
        "https://"};
    for (size_t i = 0; i < COUNT_OF(trusted); i++) cr_assert(routes_trust_origin(chosen, trusted[i]), "%s", trusted[i]);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        cr_assert_not(routes_trust_origin(chosen, others[i]), "%s", others[i]);
    free(chosen);
}
