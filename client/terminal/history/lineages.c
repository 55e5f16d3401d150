// The lineages that hold the sea: stacked over time, and then each on a line, under the one that it branched from.
#include "client/terminal/history/lineage_chart.h"
#include "client/terminal/history/print.h"
#include "common/maths.h"

enum { CHART_ROWS = 12, DEEPEST = 6, NARROWEST = 10, WIDEST = 60, UNKNOWN_WIDTH = 100 };

static const json_t *stem_of(const json_t *list, const json_t *lineage) {
    const json_t *other;
    FOR_EACH_ITEM(other, list) {
        if (other == lineage) break;
        if (field_whole(other, "id") == field_whole(lineage, "within")) return other;
    }
    return NULL;
}

static int indent_of(const json_t *list, const json_t *lineage) {
    int depth = 0;
    while ((lineage = stem_of(list, lineage))) depth++;
    return 2 * min_i(depth, DEEPEST);
}

static int width_of(const json_t *list, const json_t *lineage) {
    return indent_of(list, lineage) + 2 + text_width(field_text(lineage, "name")) +
           snprintf(NULL, 0, " #%lld", (long long)field_whole(lineage, "id"));
}

static void print_members(const json_t *lineage, double share) {
    const json_t *leader = json_object_get(lineage, "leader");
    size_t living = json_array_size(json_object_get(lineage, "living"));
    if (living == 0) {
        output_print(STYLE_DIM, "     %s  last: %s\n", EXTINCT_MARK, field_text(leader, "name"));
        return;
    }
    output_print(STYLE_BOLD, " %4.0f%%", 100 * share);
    output_print(STYLE_PLAIN, "  %s", field_text(leader, "name"));
    output_print(STYLE_DIM, living > 1 ? " and %zu more\n" : "\n", living - 1);
}

static void print_lineage(const json_t *answer, const json_t *lineage, int names_width, const timeline *axis,
                          double top) {
    const json_t *list = json_object_get(answer, "lineages");
    style own = lineage_style(answer, field_whole(lineage, "id"));
    int indent = indent_of(list, lineage);
    output_print(STYLE_DIM, "%*s%s", max_i(indent - 2, 0), "", indent ? glyph("└ ", "` ") : "");
    output_print(own, "%s %s", glyph("●", "*"), field_text(lineage, "name"));
    output_print(STYLE_DIM, " #%lld", (long long)field_whole(lineage, "id"));
    output_print(STYLE_PLAIN, "%*s", names_width - width_of(list, lineage) + 2, "");
    for (int column = 0; column < axis->width; column++) {
        double share = lineage_share_at(answer, lineage, axis, column);
        output_print(own, "%s", share > 0 ? low_bar_of(share / top) : " ");
    }
    print_members(lineage, lineage_share_at(answer, lineage, axis, axis->width - 1));
}

static double largest_share(const json_t *answer, const timeline *axis) {
    double top = 0.01;
    const json_t *lineage;
    FOR_EACH_ITEM(lineage, json_object_get(answer, "lineages")) {
        for (int column = 0; column < axis->width; column++)
            top = fmax(top, lineage_share_at(answer, lineage, axis, column));
    }
    return top;
}

void print_lineages(const json_t *answer) {
    const json_t *list = json_object_get(answer, "lineages"), *ticks = json_object_get(answer, "ticks"), *lineage;
    if (json_array_size(list) == 0) {
        fputs("No census was taken in that span.\n", stderr);
        return;
    }
    int names_width = 0, columns = output_columns() ? output_columns() : UNKNOWN_WIDTH;
    int members_width = 0;
    FOR_EACH_ITEM(lineage, list) {
        names_width = max_i(names_width, width_of(list, lineage));
        members_width = max_i(members_width, text_width(field_text(json_object_get(lineage, "leader"), "name")) +
                                                 text_width("  100%   and 99 more"));
    }
    timeline axis = {clamp_i(columns - names_width - 2 - members_width, NARROWEST, WIDEST),
                     json_number_value(json_array_get(ticks, 0)),
                     fmin(field_number(answer, "tick"), field_number(answer, "to_tick"))};
    timeline_print(&axis, names_width + 2, field_whole(answer, "tick"));
    for (int row = 0; row < CHART_ROWS && output_has_colour(); row++) {
        output_print(STYLE_DIM, "%*s  ", names_width, row == 0 ? "all animals" : "");
        lineage_chart_print_row(answer, &axis, row, CHART_ROWS);
        output_print(STYLE_PLAIN, row + 1 < CHART_ROWS ? "\n" : "\n\n");
    }
    double top = largest_share(answer, &axis);
    FOR_EACH_ITEM(lineage, list) print_lineage(answer, lineage, names_width, &axis, top);
    output_print(STYLE_DIM,
                 "\nEach is a species and its descendants, less the lineages under it. %s is %.0f%% of all animals.\n",
                 low_bar_of(1), 100 * top);
}
