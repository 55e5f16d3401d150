#include "common/memory.h"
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
        {"[visitors]\nbudget = 50%", "must be a number"},
        {"[hours]\nopen = mon 09:00-18:00; sat 10:00-2O:00", "line 2: hours.open: "},
        {"[hours]\nopen = mon 09:00-18:00; Samstag 10:00-20:00", "cannot read 'samstag"},
        {"[server]\norigins = https://a.example; https://b.example", "separate values with commas"},
        {"director.events = all except oil-spill; trawler; plague", "separate values with commas"},
        {"hours.holidays = 24-26 dec; 1 jan ; closed", "separate values with commas"},
        {"[nats]\nca_file = /etc/a;b.pem", "would be a comment"},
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

Test(settings, a_semicolon_in_opening_hours_starts_a_comment_only_where_no_hours_follow) {
    static const char *const cases[][2] = {
        {"tue-fri 09:00-18:00; sat-sun 10:00-20:00", "tue-fri 09:00-18:00; sat-sun 10:00-20:00"},
        {"Tu–Fr 09:00–18:00 ; Mo off ; ask Ann", "Tu-Fr 09:00-18:00 ; Mo off"},
        {"09:00-18:00; summer", "09:00-18:00"},
        {"09:00-18:00# sat 10:00-20:00", "09:00-18:00"},
        {"“09:00-18:00” ; sat is busy", "09:00-18:00"},
        {"; sat 10:00-20:00", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[128];
        snprintf(text, sizeof text, "[hours]\nopen = %s", cases[i][0]);
        settings *read = read_text(text);
        cr_expect_str_eq(settings_text(read, SETTING_OPEN_HOURS), cases[i][1]);
        free(read);
    }
}

Test(settings, shares_speeds_and_seconds_take_their_units) {
    settings *clean = read_text("clock.speed=2\nvisitors.hunter_share=0.05\nstore.checkpoint_seconds=120");
    assert_same(clean, read_text("clock.speed = 2x\nvisitors.hunter share = 5 %\nstore.checkpoint_seconds = 2 min"));
    free(clean);
}
