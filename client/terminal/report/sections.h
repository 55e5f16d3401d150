// The report's sections, in order, and the figures of theirs that are also headlines.
#pragma once

#include "client/terminal/report/page.h"

void write_cover(report_page *page, const buffer *logo_url);
void write_visits(report_page *page);
void write_deeds(report_page *page);
void write_evolution(report_page *page);
void write_uptime(report_page *page);

// "1 March 2027 – 31 March 2027".
const char *span_text(report_page *page);
// Of an object that has `visits` and `seconds`.
const char *mean_visit(wording *words, const json_t *tally);
const char *uptime_share(report_page *page);
