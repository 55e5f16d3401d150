// What evolved: who held the sea, new species and extinctions.
#include "client/terminal/report/charts.h"
#include "client/terminal/report/gallery.h"
#include "client/terminal/report/portrait.h"
#include "client/terminal/report/sections.h"
#include "common/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_RANKS = 6, MOST_LOSSES = 4 };

// Their species' own colours would not do, since relatives are alike.
static const char *const band_colours[] = {"#3fa9d0", "#f0a94b", "#dc7aab", "#6cbf74",
                                           "#9484e6", "#e97c5e", "#c9c95a", "#2f9a8a"};
#define OTHERS_COLOUR "#cfd9e1"

static double share_at(const json_t *census, const json_t *population, size_t sample) {
    double total = json_number_value(json_array_get(json_object_get(census, "total"), sample));
    return total > 0 ? json_number_value(json_array_get(population, sample)) / total : 0;
}

static size_t samples_in(const json_t *census) { return json_array_size(json_object_get(census, "total")); }

// Raises `heights` to the band's top.
static void draw_band(report_page *page, const json_t *population, const char *colour, double *heights) {
    const json_t *census = page_part(page, "lineages");
    size_t samples = samples_in(census);
    markup(page->html, "<path fill=\"%s\" d=\"M", colour);
    for (size_t i = 0; i < samples; i++) markup(page->html, "%d %.1f ", (int)i, 100 * (1 - heights[i]));
    for (size_t i = samples; i-- > 0;) {
        heights[i] += share_at(census, population, i);
        markup(page->html, "%d %.1f ", (int)i, 100 * (1 - heights[i]));
    }
    markup(page->html, "z\"/>");
}

static void label_times(report_page *page, const json_t *times) {
    const char **labels = memory_zeroed(json_array_size(times) + 1, sizeof *labels);
    const json_t *time;
    FOR_EACH_ITEM(time, times) {
        labels[time_index] = (periods_are(page, "hour")    ? format_clock
                              : periods_are(page, "month") ? format_month
                                                           : format_short_date)(
            page->words, json_is_string(time) ? json_string_value(time) : "");
    }
    chart_time_axis(page, labels, json_array_size(times), false);
    free(labels);
}

// `lineage` is NULL for all others.
static void write_legend_item(report_page *page, const json_t *lineage, const json_t *population, const char *colour) {
    wording *words = page->words;
    const json_t *census = page_part(page, "lineages");
    double largest = 0;
    for (size_t i = 0; i < samples_in(census); i++) largest = fmax(largest, share_at(census, population, i));
    markup(
        page->html,
        "\n<li><svg class=\"swatch\" aria-hidden=\"true\"><rect width=\"100%%\" height=\"100%%\" fill=\"%s\"/></svg>",
        colour);
    if (lineage) portrait_write(page->html, lineage);
    markup(page->html, "<p><b>%s</b> %s</p></li>",
           lineage ? wording_species(words, lineage) : say(words, "reportOthers"),
           say(words, "reportShares", format_percent(words, largest, 0),
               format_percent(words, share_at(census, population, samples_in(census) - 1), 0)));
}

static void write_lineages(report_page *page) {
    const json_t *census = page_part(page, "lineages"), *lineages = json_object_get(census, "lineages"), *lineage;
    size_t samples = samples_in(census);
    if (samples < 2) return;
    page_begin_block(page, "reportLineages");
    chart_begin(page, "tall", say(page->words, "reportLineages"));
    chart_percent_scale(page);
    markup(page->html, "<svg viewBox=\"0 0 %d 100\" preserveAspectRatio=\"none\">", (int)samples - 1);
    double *heights = memory_zeroed(samples, sizeof *heights);
    FOR_EACH_ITEM(lineage, lineages) {
        draw_band(page, json_object_get(lineage, "population"), band_colours[lineage_index % COUNT_OF(band_colours)],
                  heights);
    }
    draw_band(page, json_object_get(census, "other"), OTHERS_COLOUR, heights);
    free(heights);
    markup(page->html, "</svg>");
    label_times(page, json_object_get(census, "times"));
    chart_end(page);
    markup(page->html, "<ul class=\"lineages\">");
    FOR_EACH_ITEM(lineage, lineages) {
        write_legend_item(page, lineage, json_object_get(lineage, "population"),
                          band_colours[lineage_index % COUNT_OF(band_colours)]);
    }
    write_legend_item(page, NULL, json_object_get(census, "other"), OTHERS_COLOUR);
    markup(page->html, "</ul>");
    page_note(page, "reportLineagesHint");
    markup(page->html, "</div>");
}

static void write_ranks(report_page *page, const char *title, const json_t *counts, size_t most) {
    if (json_array_size(counts) == 0) return;
    page_begin_block(page, title);
    chart_ranks(page, counts, most);
    markup(page->html, "</div>");
}

// In a long span most of the successful have also died out, and their cards have told how.
static void write_losses(report_page *page) {
    json_t *losses = json_array(), *lost, *born;
    FOR_EACH_ITEM(lost, json_object_get(page_part(page, "extinct"), "species")) {
        bool is_shown = false;
        FOR_EACH_ITEM(born, json_object_get(page_part(page, "born"), "species")) {
            is_shown |= field_whole(born, "id") == field_whole(lost, "id");
        }
        if (!is_shown && json_array_size(losses) < MOST_LOSSES) json_array_append(losses, lost);
    }
    gallery_write(page, "reportLosses", losses);
    json_decref(losses);
}

void write_evolution(report_page *page) {
    const json_t *born = page_part(page, "born"), *extinct = page_part(page, "extinct"),
                 *living = page_part(page, "living");
    page_begin_section(page, "reportEvolution");
    if (field_whole(living, "count") > 0) {
        markup(page->html, "<dl class=\"facts\">");
        page_fact(page, "reportNewSpecies", format_count(page->words, born, "count"));
        page_fact(page, "reportExtinctions", format_count(page->words, extinct, "count"));
        page_fact(page, "reportSpeciesAtEnd", format_count(page->words, living, "count"));
        page_fact(page, "reportAnimalsAtEnd", format_count(page->words, living, "population"));
        markup(page->html, "</dl>");
    }
    if (field_whole(born, "count") + field_whole(extinct, "count") == 0) page_nothing(page, "reportNoEvolution");
    write_lineages(page);
    // Else they would mostly be the same ones again.
    if (field_whole(born, "count") == 0) gallery_write(page, "reportMostNumerous", json_object_get(living, "species"));
    gallery_write(page, "reportBestSpecies", json_object_get(born, "species"));
    write_losses(page);
    const json_t *causes = json_object_get(extinct, "causes");
    markup(page->html, "<div class=\"pair\">");
    write_ranks(page, "reportCauses", causes, json_array_size(causes));
    write_ranks(page, "reportEvents", page_part(page, "events"),
                json_array_size(causes) > MOST_RANKS ? json_array_size(causes) : MOST_RANKS);
    markup(page->html, "</div></section>");
}
