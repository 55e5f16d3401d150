#include "client/terminal/report/document.h"

#include "client/terminal/report/assets.h"
#include "client/terminal/report/sections.h"
#include "client/terminal/report/theme.h"
#include "common/memory.h"

#include <openssl/sha.h>
#include <string.h>

static const char *type_of_picture(const buffer *picture) {
    static const char *const marks[][2] = {
        {"\x89PNG", "png"}, {"\xff\xd8\xff", "jpeg"}, {"GIF8", "gif"}, {"RIFF", "webp"}};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (picture->size > 4 && memcmp(picture->bytes, marks[i][0], strlen(marks[i][0])) == 0) return marks[i][1];
    return "svg+xml";
}

// Only ever for an <img>, where an SVG can neither run nor load anything.
static buffer url_of_picture(const buffer *picture) {
    buffer url = {0};
    if (picture->size == 0) return url;
    buffer_printf(&url, "data:image/%s;base64,", type_of_picture(picture));
    markup_base64(&url, picture->bytes, picture->size);
    return url;
}

static void allow_by_hash(buffer *html, const char *directive, const char *text) {
    unsigned char digest[SHA256_DIGEST_LENGTH];
    markup(html, "; %s 'sha256-", directive);
    markup_base64(html, SHA256((const unsigned char *)text, strlen(text), digest), sizeof digest);
    markup(html, "'");
}

static void write_head(report_page *page) {
    wording *words = page->words;
    buffer css = {0};
    buffer_printf(&css, "%s", report_style);
    theme_write(&css, field_text(words->exhibit, "accent"));
    markup(
        page->html,
        "<!doctype html>\n<html lang=\"%s\" dir=\"%s\"><head><meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; base-uri 'none'; form-action 'none'"
        "; img-src data:; font-src data:",
        wording_language(words), field_text(words->formats, "direction"));
    allow_by_hash(page->html, "style-src", (char *)css.bytes);
    allow_by_hash(page->html, "script-src", report_script);
    markup(
        page->html,
        "\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>%s · %s · %s</title>\n",
        wording_title(words), say(words, "reportTitle"), span_text(page));
    buffer_printf(page->html, "<style>%s</style></head>\n", (char *)css.bytes);
    buffer_free(&css);
}

// Says so where the counts cover only a part of the span.
static void note_time_on_record(report_page *page) {
    const json_t *uptime = page_part(page, "uptime");
    const char *from = field_text(uptime, "from"), *to = field_text(uptime, "to");
    if (!*from ||
        (strcmp(from, field_text(page->figures, "from")) == 0 && strcmp(to, field_text(page->figures, "to")) == 0))
        return;
    markup(page->html, "<p class=\"note\">%s</p>",
           say(page->words, "reportRecorded", format_moment(page->words, from), format_moment(page->words, to)));
}

static void write_headlines(report_page *page) {
    wording *words = page->words;
    const json_t *visits = page_part(page, "visits");
    markup(page->html, "<section aria-label=\"%s\"><dl class=\"headlines\">", say(words, "reportInBrief"));
    page_fact(page, "reportVisits", is_on_record(page) ? format_count(words, visits, "visits") : NO_FIGURE);
    page_fact(page, "reportMeanLength", mean_visit(words, visits));
    page_fact(page, "reportActions", is_on_record(page) ? format_count(words, visits, "actions") : NO_FIGURE);
    page_fact(page, "reportCreatures", format_count(words, page_part(page, "creatures"), "count"));
    page_fact(page, "reportNewSpecies", format_count(words, page_part(page, "born"), "count"));
    page_fact(page, "reportUptime", uptime_share(page));
    markup(page->html, "</dl>");
    note_time_on_record(page);
    markup(page->html, "</section>");
}

void document_write(report_page *page, const buffer *logo) {
    write_head(page);
    markup(page->html, "<body>");
    buffer logo_url = url_of_picture(logo);
    write_cover(page, &logo_url);
    buffer_free(&logo_url);
    markup(page->html, "\n<main>");
    write_headlines(page);
    write_visits(page);
    write_deeds(page);
    write_evolution(page);
    write_uptime(page);
    markup(page->html, "</main>\n<footer>%s</footer>\n",
           say(page->words, "reportColophon", format_moment(page->words, field_text(page->figures, "as_of"))));
    buffer_printf(page->html, "<script>%s</script></body></html>\n", report_script);
}
