// The head of the report: whose it is, and for when.
#include "client/terminal/report/portrait.h"
#include "client/terminal/report/sections.h"

#include <stdlib.h>
#include <string.h>

enum { LONG_TITLE = 28 };

const char *span_text(report_page *page) {
    wording *words = page->words;
    const char *from = field_text(page->figures, "from"), *to = field_text(page->figures, "to");
    bool is_whole_days = wall_time_of(from).tm_hour == 0 && wall_time_of(to).tm_hour == 23;
    const char *(*format)(wording *, const char *) = is_whole_days ? format_date : format_moment;
    const char *first = format(words, from), *last = format(words, to);
    return strcmp(first, last) == 0 ? first : wording_print(words, "%s – %s", first, last);
}

static const char *offset_of(wording *words, const char *time) {
    long minutes = wall_time_of(time).tm_gmtoff / 60;
    if (minutes == 0) return "UTC";
    return wording_print(words, labs(minutes) % 60 ? "UTC%s%ld:%02ld" : "UTC%s%ld", minutes < 0 ? "−" : "+",
                         labs(minutes) / 60, labs(minutes) % 60);
}

static const char *zone_text(report_page *page) {
    wording *words = page->words;
    const char *zone = field_text(page->figures, "zone"),
               *offsets = offset_of(words, field_text(page->figures, "from"));
    const char *at_end = offset_of(words, field_text(page->figures, "to"));
    if (strcmp(offsets, at_end) != 0) offsets = wording_print(words, "%s, %s", offsets, at_end);
    return strcmp(zone, offsets) == 0 ? zone : wording_print(words, "%s (%s)", zone, offsets);
}

void write_cover(report_page *page, const buffer *logo_url) {
    wording *words = page->words;
    const char *title = wording_title(words);
    markup(page->html, "<header><div>");
    if (logo_url->size > 0) markup(page->html, "<img class=\"logo\" alt=\"\" src=\"%s\">", (char *)logo_url->bytes);
    markup(page->html,
           "<p class=\"kind\">%s</p><h1 class=\"%s\">%s</h1><p class=\"span\">%s</p><p "
           "class=\"zone\">%s</p></div>\n<div class=\"school\">",
           say(words, "reportTitle"), strlen(title) > LONG_TITLE ? "long" : "", title, span_text(page),
           say(words, "reportZone", zone_text(page)));
    const json_t *species;
    FOR_EACH_ITEM(species, json_object_get(page_part(page, "living"), "species")) portrait_write(page->html, species);
    markup(page->html,
           "</div>\n<svg class=\"wave\" aria-hidden=\"true\" viewBox=\"0 0 1000 40\" preserveAspectRatio=\"none\">"
           "<path d=\"M0 16C170-8 330 34 520 20S830-6 1000 12V40H0z\"/>"
           "<path d=\"M0 24C190 2 320 40 520 26S820 6 1000 26V41H0z\"/></svg></header>");
}
