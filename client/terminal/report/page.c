#include "client/terminal/report/page.h"

void page_begin_section(report_page *page, const char *title) {
    markup(page->html, "\n<section aria-labelledby=\"%s\"><h2 id=\"%s\">%s</h2>", title, title,
           say(page->words, title));
}

void page_begin_block(report_page *page, const char *title) {
    markup(page->html, "\n<div class=\"block\"><h3>%s</h3>", say(page->words, title));
}

void page_fact(report_page *page, const char *label, const char *value) {
    markup(page->html, "<div><dt>%s</dt><dd>%s</dd></div>", say(page->words, label), value);
}

void page_note(report_page *page, const char *text) {
    markup(page->html, "<p class=\"note\">%s</p>", say(page->words, text));
}

void page_nothing(report_page *page, const char *text) {
    markup(page->html, "<p class=\"empty\">%s</p>", say(page->words, text));
}

bool is_on_record(const report_page *page) {
    return field_whole(page_part(page, "uptime"), "recorded_seconds") > 0 ||
           field_whole(page_part(page, "visits"), "visits") > 0 ||
           field_whole(page_part(page, "visits"), "actions") > 0;
}
