#include "client/terminal/report/gallery.h"

#include "client/terminal/report/portrait.h"

#include <math.h>
#include <string.h>

const char *format_ticks(wording *words, double ticks) {
    enum { TICKS_A_SECOND = 60, TICKS_A_MINUTE = 60 * TICKS_A_SECOND };
    return format_duration(words, (ticks > TICKS_A_MINUTE ? round(ticks / TICKS_A_MINUTE) * TICKS_A_MINUTE : ticks) /
                                      TICKS_A_SECOND);
}

static bool field_is(const json_t *object, const char *key, const char *text) {
    return strcmp(field_text(object, key), text) == 0;
}

static const char *origin_of(wording *words, const json_t *species) {
    const char *first = wording_species(words, json_object_get(species, "first_parent"));
    const char *second = wording_species(words, json_object_get(species, "second_parent"));
    if (field_is(species, "origin", "visitor")) return say(words, "reportModel", first);
    return *second  ? say(words, "reportHybrid", first, second)
           : *first ? say(words, "reportSplit", first)
                    : say(words, "reportFounder");
}

// In the page's own words, as client/web/src/ui/fates.ts chooses them.
static const char *ending_of(wording *words, const json_t *species) {
    const char *culprit = wording_species(words, json_object_get(species, "extinction_species"));
    if (field_is(species, "extinction_cause", "parasites")) return say(words, "wornDown");
    if (field_is(species, "extinction_cause", "predation"))
        return say(words, *culprit ? "huntedOutBy" : "huntedOut", culprit);
    if (!field_is(species, "extinction_cause", "starvation"))
        return say(words, "reportDiedOut", say(words, field_text(species, "extinction_cause")));
    if (*culprit) return say(words, "starvedOfPrey", culprit);
    const char *of_food =
        wording_find(words, wording_print(words, "starved of %s", field_text(species, "extinction_food")));
    return of_food ? of_food : say(words, "starved");
}

static void write_card(report_page *page, const json_t *species) {
    wording *words = page->words;
    bool is_extinct = json_is_number(json_object_get(species, "extinct_tick"));
    double last_tick = is_extinct ? field_number(species, "extinct_tick") : field_number(page->figures, "tick");
    markup(page->html, "\n<li>");
    portrait_write(page->html, species);
    markup(page->html, "<h4><bdi>%s</bdi></h4><p>%s</p><dl>", wording_species(words, species),
           origin_of(words, species));
    if (json_object_get(species, "population_then"))
        page_fact(page, "reportAnimalsAtEnd", format_count(words, species, "population_then"));
    page_fact(page, "peak", format_count(words, species, "peak_population"));
    page_fact(page, "lived", format_ticks(words, last_tick - field_number(species, "born_tick")));
    if (field_whole(species, "offspring_count") > 0)
        page_fact(page, "reportOffspring", format_count(words, species, "offspring_count"));
    markup(page->html, "</dl><p class=\"fate %s\">%s</p></li>", is_extinct ? "" : "alive",
           is_extinct ? ending_of(words, species) : say(words, "reportLives"));
}

void gallery_write(report_page *page, const char *title, const json_t *all) {
    const json_t *species;
    if (json_array_size(all) == 0) return;
    markup(page->html, "\n<div class=\"block cards\"><h3>%s</h3><ul class=\"gallery\">", say(page->words, title));
    FOR_EACH_ITEM(species, all) write_card(page, species);
    markup(page->html, "</ul></div>");
}
