// How many visits there were, when, and how long they lasted.
#include "client/terminal/report/charts.h"
#include "client/terminal/report/sections.h"
#include "client/terminal/report/theme.h"
#include "common/span.h"

#include <math.h>

enum { WEEKDAYS = 7, SATURDAY = 5, HOURS = 24, FEWEST_HOURS = 8, DIGITS_ACROSS = 100 };

static double mean_minutes(const json_t *tally) {
    double visits = field_number(tally, "visits");
    return visits > 0 ? field_number(tally, "seconds") / visits / SPAN_MINUTE : 0;
}

const char *mean_visit(wording *words, const json_t *tally) {
    return field_whole(tally, "visits") > 0 ? format_duration(words, mean_minutes(tally) * SPAN_MINUTE) : NO_FIGURE;
}

static const json_t *busiest_period(const report_page *page) {
    const json_t *period, *busiest = NULL;
    FOR_EACH_ITEM(period, page_part(page, "periods")) {
        if (field_whole(period, "visits") > field_whole(busiest, "visits")) busiest = period;
    }
    return busiest;
}

static void write_facts(report_page *page) {
    const json_t *all = page_part(page, "visits"), *busiest = busiest_period(page);
    markup(page->html, "<dl class=\"facts wide-last\">");
    double days = field_number(page_part(page, "uptime"), "recorded_seconds") / SPAN_DAY;
    double daily = field_number(all, "visits") / fmax(days, 1);
    if (days >= 2) page_fact(page, "reportDaily", format_number(page->words, daily, daily < 10));
    page_fact(page, "reportTimeSpent", format_duration(page->words, field_number(all, "seconds")));
    page_fact(page, say(page->words, "reportBusiest", period_name(page, busiest)),
              format_count(page->words, busiest, "visits"));
    markup(page->html, "</dl>");
}

static void chart_visits(report_page *page) {
    const char *title = periods_are(page, "hour")   ? "reportByHour"
                        : periods_are(page, "day")  ? "reportByDay"
                        : periods_are(page, "week") ? "reportByWeek"
                                                    : "reportByMonth";
    const json_t *periods = page_part(page, "periods"), *period;
    page_begin_block(page, title);
    chart_begin(page, "", say(page->words, title));
    bool has_unknown = chart_unknown_periods(page), has_weekend = false;
    double most = field_number(busiest_period(page), "visits"), top = chart_scale(page, most, 5),
           count = (double)json_array_size(periods);
    bool figures_fit = count * fmax(floor(log10(most + 1) + 1) + (most >= 1000), 2) <= DIGITS_ACROSS;
    FOR_EACH_ITEM(period, periods) {
        bool is_weekend = periods_are(page, "day") && weekday_of(field_text(period, "from")) >= SATURDAY;
        double height = field_number(period, "visits") / top;
        const char *visits = format_count(page->words, period, "visits");
        chart_column(page, period_index, 0, height, is_weekend ? "weekend" : "", visits);
        if (figures_fit && height > 0)
            markup(
                page->html,
                "<text class=\"value minor\" x=\"%.2f%%\" y=\"%.2f%%\" dy=\"-.4em\" text-anchor=\"middle\">%s</text>",
                100 * ((double)period_index + 0.5) / count, 100 * (1 - height), visits);
        has_weekend |= is_weekend;
    }
    chart_period_axis(page);
    chart_end(page);
    markup(page->html, "<ul class=\"key\" aria-hidden=\"true\">");
    if (has_weekend) chart_key(page, "weekend", "reportWeekends");
    if (has_unknown) chart_key(page, "unknown", "reportNotRecorded");
    markup(page->html, "</ul></div>");
}

// What the charts of the periods show, for whoever cannot see them or wants to copy it.
static void write_table(report_page *page) {
    wording *words = page->words;
    markup(page->html, "\n<details><summary>%s</summary><table class=\"figures\"><thead><tr>",
           say(words, "reportShowFigures"));
    static const char *const headings[] = {"reportWhen",    "reportVisits",  "reportMeanLength",
                                           "reportActions", "reportRunning", NULL};
    for (const char *const *heading = headings; *heading; heading++)
        markup(page->html, "<th scope=\"col\">%s</th>", say(words, *heading));
    markup(page->html, "</tr></thead><tbody>");
    const json_t *period;
    FOR_EACH_ITEM(period, page_part(page, "periods")) {
        markup(page->html, "\n<tr><th scope=\"row\">%s</th>", period_name(page, period));
        if (field_whole(period, "recorded_seconds") == 0 && field_whole(period, "visits") == 0)
            markup(page->html, "<td colspan=\"4\">%s</td></tr>", say(words, "reportNotRecorded"));
        else
            markup(page->html, "<td>%s</td><td>%s</td><td>%s</td><td>%s</td></tr>",
                   format_count(words, period, "visits"), mean_visit(words, period),
                   format_count(words, period, "actions"), format_duration(words, field_number(period, "up_seconds")));
    }
    markup(page->html, "</tbody></table></details>");
}

static void chart_lengths(report_page *page) {
    const json_t *period;
    double longest = 0;
    FOR_EACH_ITEM(period, page_part(page, "periods")) longest = fmax(longest, mean_minutes(period));
    page_begin_block(page, "reportMeanMinutes");
    chart_begin(page, "low", say(page->words, "reportMeanMinutes"));
    chart_unknown_periods(page);
    double top = chart_scale(page, longest, 3);
    FOR_EACH_ITEM(period, page_part(page, "periods")) {
        chart_column(page, period_index, 0, mean_minutes(period) / top, "", mean_visit(page->words, period));
    }
    chart_period_axis(page);
    chart_end(page);
    write_table(page);
    markup(page->html, "</div>");
}

static double visits_at(const json_t *hours, int hour, int weekday) {
    return json_number_value(
        json_array_get(json_object_get(json_array_get(hours, (size_t)hour), "weekdays"), (size_t)weekday));
}

// From the first hour of the day that had a visit to the last.
static void write_heat_map(report_page *page) {
    wording *words = page->words;
    const json_t *hours = page_part(page, "hours");
    int first = HOURS - 1, last = 0;
    double most = 1;
    for (int hour = 0; hour < HOURS; hour++) {
        for (int day = 0; day < WEEKDAYS; day++) most = fmax(most, visits_at(hours, hour, day));
        if (field_whole(json_array_get(hours, (size_t)hour), "visits") == 0) continue;
        if (hour < first) first = hour;
        last = hour;
    }
    while (last - first + 1 < FEWEST_HOURS) first -= first > 0, last += last < HOURS - 1;

    double digits = (last - first + 1) * fmax(floor(log10(most)) + 1, 3);
    page_begin_block(page, "reportByWeekday");
    markup(page->html, "<table class=\"heat %s\" aria-label=\"%s\"><thead><tr><td></td>",
           digits > DIGITS_ACROSS         ? "crowded dense"
           : digits > DIGITS_ACROSS / 3.0 ? "dense"
                                          : "",
           say(words, "reportByWeekday"));
    for (int hour = first; hour <= last; hour++)
        markup(page->html, "<th scope=\"col\" class=\"%s\">%d</th>", hour % 2 ? "minor" : "", hour);
    markup(page->html, "</tr></thead><tbody>");
    for (int day = 0; day < WEEKDAYS; day++) {
        markup(page->html, "\n<tr><th scope=\"row\" abbr=\"%s\">%s</th>", format_weekday(words, day),
               format_short_weekday(words, day));
        for (int hour = first; hour <= last; hour++)
            markup(page->html, "<td class=\"heat%d\">%.0f</td>",
                   (int)ceil(HOTTEST * visits_at(hours, hour, day) / most), visits_at(hours, hour, day));
        markup(page->html, "</tr>");
    }
    markup(page->html, "</tbody><tfoot><tr><th scope=\"row\">%s</th>", say(words, "reportMinutesEach"));
    for (int hour = first; hour <= last; hour++) {
        const json_t *tally = json_array_get(hours, (size_t)hour);
        markup(page->html, "<td>%s</td>",
               field_whole(tally, "visits") > 0 ? format_number(words, mean_minutes(tally), 1) : NO_FIGURE);
    }
    markup(page->html, "</tr></tfoot></table></div>");
}

void write_visits(report_page *page) {
    page_begin_section(page, "reportVisits");
    if (field_whole(page_part(page, "visits"), "visits") > 0) {
        write_facts(page);
        chart_visits(page);
        chart_lengths(page);
        if (!periods_are(page, "hour")) write_heat_map(page);
    } else {
        page_nothing(page, is_on_record(page) ? "reportNoVisits" : "reportNoRecord");
    }
    page_note(page, "reportCounting");
    markup(page->html, "</section>");
}
