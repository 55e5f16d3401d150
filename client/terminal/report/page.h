// A report that is being written, and the pieces that its sections share.
#pragma once

#include "client/terminal/report/formats.h"
#include "client/terminal/report/markup.h"
#include "client/terminal/text/fields.h"

typedef struct {
    buffer *html;
    wording *words;
    const json_t *figures; // the answer to /api/report
} report_page;

// Stands for a figure that there is none of.
#define NO_FIGURE "–"

static inline const json_t *page_part(const report_page *page, const char *key) {
    return json_object_get(page->figures, key);
}

// These take the keys of texts.
void page_begin_section(report_page *page, const char *title);
// A titled part of a section, which is printed on one sheet if it fits. It ends with </div>.
void page_begin_block(report_page *page, const char *title);
// An item of a <dl>.
void page_fact(report_page *page, const char *label, const char *value);
void page_note(report_page *page, const char *text);
// In place of a chart that would have nothing in it.
void page_nothing(report_page *page, const char *text);

// Whether visits and uptime were counted in any of the span.
bool is_on_record(const report_page *page);
