#include "client/terminal/report/charts.h"

#include "common/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LABELS = 9 };

void chart_begin(report_page *page, const char *size, const char *label) {
    markup(page->html, "\n<div class=\"chart %s\"><svg role=\"img\" aria-label=\"%s\">", size, label);
}

void chart_end(report_page *page) { markup(page->html, "</svg></div>"); }

static void rule(report_page *page, double height, const char *label) {
    double y = 100 * (1 - height);
    markup(page->html,
           "<line x2=\"100%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/><text x=\"-8\" y=\"%.2f%%\" dy=\".35em\" "
           "text-anchor=\"end\">%s</text>",
           y, y, y, label);
}

double chart_scale(report_page *page, double largest, int lines) {
    double least = fmax(largest / lines, 1), power = pow(10, floor(log10(least)));
    double step = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    int steps = (int)fmax(ceil(largest / step), 1);
    for (int i = 0; i <= steps; i++) rule(page, (double)i / steps, format_number(page->words, i * step, 0));
    return steps * step;
}

void chart_percent_scale(report_page *page) {
    for (int halves = 0; halves <= 2; halves++) rule(page, halves / 2.0, format_percent(page->words, halves / 2.0, 0));
}

void chart_time_axis(report_page *page, const char *const *labels, size_t count, bool in_columns) {
    size_t stride = count / MOST_LABELS + 1;
    for (size_t i = 0, place = 0; i < count; i += stride, place++) {
        double x = in_columns ? ((double)i + 0.5) / (double)count : (double)i / fmax((double)count - 1, 1);
        if (x > 0.96 || (i > 0 && strcmp(labels[i], labels[i - stride]) == 0)) continue;
        markup(page->html, "<text class=\"%s\" x=\"%.2f%%\" y=\"100%%\" dy=\"1.5em\" text-anchor=\"middle\">%s</text>",
               place % 2 && count > MOST_LABELS / 2 ? "minor" : "", 100 * x, labels[i]);
    }
}

void chart_key(report_page *page, const char *kind, const char *text) {
    markup(page->html, "<li><svg class=\"swatch\"><rect class=\"%s\" width=\"100%%\" height=\"100%%\"/></svg>%s</li>",
           kind, say(page->words, text));
}

bool periods_are(const report_page *page, const char *step) {
    return strcmp(field_text(page->figures, "step"), step) == 0;
}

const char *period_name(report_page *page, const json_t *period) {
    wording *words = page->words;
    const char *from = field_text(period, "from");
    if (periods_are(page, "hour")) return format_moment(words, from);
    if (periods_are(page, "week")) return say(words, "reportWeekOf", format_date(words, from));
    if (periods_are(page, "month")) return format_month(words, from);
    return wording_print(words, "%s, %s", format_weekday(words, weekday_of(from)), format_date(words, from));
}

bool chart_unknown_periods(report_page *page) {
    const json_t *periods = page_part(page, "periods");
    size_t count = json_array_size(periods);
    bool found = false;
    for (size_t first = 0, end = 0; first < count; first = ++end) {
        while (end < count && field_whole(json_array_get(periods, end), "recorded_seconds") == 0) end++;
        if (end == first) continue;
        markup(page->html, "<rect class=\"unknown\" x=\"%.2f%%\" width=\"%.2f%%\" height=\"100%%\"/>",
               100.0 * (double)first / (double)count, 100.0 * (double)(end - first) / (double)count);
        found = true;
    }
    return found;
}

void chart_column(report_page *page, size_t period, double bottom, double top, const char *kind, const char *value) {
    const json_t *periods = page_part(page, "periods");
    if (top <= bottom) return;
    double pitch = 100.0 / (double)json_array_size(periods), width = fmin(0.76 * pitch, 9);
    markup(page->html,
           "<rect class=\"%s\" x=\"%.2f%%\" y=\"%.2f%%\" width=\"%.2f%%\" height=\"%.2f%%\" rx=\"2\"><title>%s: "
           "%s</title></rect>",
           kind, ((double)period + 0.5) * pitch - width / 2, 100 * (1 - top), width, 100 * (top - bottom),
           period_name(page, json_array_get(periods, period)), value);
}

void chart_period_axis(report_page *page) {
    const json_t *periods = page_part(page, "periods"), *period;
    const char **labels = memory_zeroed(json_array_size(periods) + 1, sizeof *labels);
    FOR_EACH_ITEM(period, periods) {
        const char *from = field_text(period, "from");
        bool is_in_day = periods_are(page, "hour") && wall_time_of(from).tm_hour > 0;
        labels[period_index] = (is_in_day                    ? format_clock
                                : periods_are(page, "month") ? format_month
                                                             : format_short_date)(page->words, from);
    }
    chart_time_axis(page, labels, json_array_size(periods), true);
    free(labels);
}

void chart_ranks(report_page *page, const json_t *counts, size_t most) {
    const json_t *row;
    double largest = 1;
    FOR_EACH_ITEM(row, counts) largest = fmax(largest, field_number(row, "count"));
    markup(page->html, "<table class=\"ranks\">");
    FOR_EACH_ITEM(row, counts) {
        if (row_index == most) break;
        markup(
            page->html,
            "<tr><th scope=\"row\">%s</th><td><div><svg aria-hidden=\"true\"><rect width=\"%.1f%%\" height=\"100%%\" "
            "rx=\"3\"/></svg><span>%s</span></div></td></tr>",
            say(page->words, field_text(row, "kind")), fmax(100 * field_number(row, "count") / largest, 0.5),
            format_count(page->words, row, "count"));
    }
    markup(page->html, "</table>");
}
