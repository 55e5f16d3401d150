// The frames, axes and bars of the report's charts, in SVG. Places are shares of the plot, from its bottom left.
#pragma once

#include "client/terminal/report/page.h"

// `size` is a class: "", "low" or "tall". `label` is for a screen reader.
void chart_begin(report_page *page, const char *size, const char *label);
void chart_end(report_page *page);
// Rules it at round numbers, in about `lines` steps, and returns the one at the top.
double chart_scale(report_page *page, double largest, int lines);
void chart_percent_scale(report_page *page);
// Labels a few of `count` even places. The first and last are at the edges, unless they are the middles of columns.
void chart_time_axis(report_page *page, const char *const *labels, size_t count, bool in_columns);
// An item of a <ul class="key">, in the colour of a class.
void chart_key(report_page *page, const char *kind, const char *text);

// For charts with a column for each of the report's periods.
bool periods_are(const report_page *page, const char *step);
// "Saturday, 6 March 2027" or "Week of 1 March 2027".
const char *period_name(report_page *page, const json_t *period);
// Greys those that are not on record. Returns whether there are any.
bool chart_unknown_periods(report_page *page);
void chart_column(report_page *page, size_t period, double bottom, double top, const char *kind, const char *value);
void chart_period_axis(report_page *page);

// A table with a bar in each row, of the first `most` of [{kind, count}]. A kind is the key of a text.
void chart_ranks(report_page *page, const json_t *counts, size_t most);
