// How much of the time the exhibit ran, and when it did not.
#include "client/terminal/report/charts.h"
#include "client/terminal/report/sections.h"
#include "common/span.h"

#include <math.h>

// Less than a minute may only be rounding.
static double seconds_stopped(const json_t *tally) {
    double recorded = field_number(tally, "recorded_seconds"), missing = recorded - field_number(tally, "up_seconds");
    return missing >= SPAN_MINUTE ? missing : 0;
}

const char *uptime_share(report_page *page) {
    const json_t *uptime = page_part(page, "uptime");
    double recorded = field_number(uptime, "recorded_seconds"), share = 1 - seconds_stopped(uptime) / fmax(recorded, 1);
    if (recorded <= 0) return NO_FIGURE;
    // An interruption is never rounded away.
    if (field_whole(uptime, "gap_count") > 0) share = fmin(share, 0.999);
    return format_percent(page->words, share, share > 0.9995 ? 0 : 1);
}

static void chart_uptime(report_page *page) {
    const double least_seen = 0.04;
    markup(page->html, "<div class=\"block\">");
    chart_begin(page, "low", say(page->words, "reportUptime"));
    bool has_unknown = chart_unknown_periods(page);
    chart_percent_scale(page);
    const json_t *period;
    FOR_EACH_ITEM(period, page_part(page, "periods")) {
        double recorded = field_number(period, "recorded_seconds"), stopped = seconds_stopped(period);
        if (recorded <= 0) continue;
        double share = stopped > 0 ? 1 - fmax(stopped / recorded, least_seen) : 1;
        chart_column(page, period_index, 0, share, "running", format_duration(page->words, recorded - stopped));
        chart_column(page, period_index, share, 1, "stopped", format_duration(page->words, stopped));
    }
    chart_period_axis(page);
    chart_end(page);
    markup(page->html, "<ul class=\"key\" aria-hidden=\"true\">");
    chart_key(page, "running", "reportRunning");
    chart_key(page, "stopped", "reportStopped");
    if (has_unknown) chart_key(page, "unknown", "reportNotRecorded");
    markup(page->html, "</ul></div>");
}

static void write_gaps(report_page *page, const json_t *gaps) {
    if (json_array_size(gaps) == 0) return;
    page_begin_block(page, "reportLongestGaps");
    markup(page->html, "<table class=\"figures\">");
    const json_t *gap;
    FOR_EACH_ITEM(gap, gaps) {
        const char *from = field_text(gap, "from");
        markup(page->html, "<tr><th scope=\"row\">%s, %s</th><td>%s</td></tr>",
               format_weekday(page->words, weekday_of(from)), format_moment(page->words, from),
               format_duration(page->words, field_number(gap, "seconds")));
    }
    markup(page->html, "</table></div>");
}

void write_uptime(report_page *page) {
    wording *words = page->words;
    const json_t *uptime = page_part(page, "uptime");
    page_begin_section(page, "reportUptime");
    if (field_whole(uptime, "recorded_seconds") > 0) {
        markup(page->html, "<dl class=\"facts\">");
        page_fact(page, "reportUptime", uptime_share(page));
        page_fact(page, "reportRunning", format_duration(words, field_number(uptime, "up_seconds")));
        page_fact(page, "reportStopped", format_duration(words, seconds_stopped(uptime)));
        page_fact(page, "reportGaps", format_count(words, uptime, "gap_count"));
        markup(page->html, "</dl>");
        chart_uptime(page);
        write_gaps(page, json_object_get(uptime, "gaps"));
        page_note(page, "reportUptimeHint");
    } else {
        page_nothing(page, "reportNoRecord");
    }
    markup(page->html, "</section>");
}
