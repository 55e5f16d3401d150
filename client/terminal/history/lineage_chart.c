#include "client/terminal/history/lineage_chart.h"

#include "client/terminal/history/print.h"
#include "common/memory.h"

#include <math.h>

// Not the species' own colours, since kin stand side by side and look alike.
static const uint32_t colours[] = {0x5fafd7, 0xffaf5f, 0x5fd7af, 0xd787d7, 0xd7d75f, 0xff8787, 0x8787ff, 0x87d75f,
                                   0xd7875f, 0x87d7ff, 0xd75f87, 0x00af87, 0xffd7af, 0x875fd7, 0xafaf5f, 0x0087af};
static const style of_the_rest = STYLE_RGB(0x585858);

static style style_at(size_t place) { return STYLE_RGB(colours[place % COUNT_OF(colours)]); }

style lineage_style(const json_t *answer, int64_t id) {
    const json_t *lineage;
    FOR_EACH_ITEM(lineage, json_object_get(answer, "lineages")) {
        if (field_whole(lineage, "id") == id) return style_at(lineage_index);
    }
    return STYLE_DIM;
}

// The last column has the last sample.
static size_t sample_at(const json_t *answer, const timeline *axis, int column) {
    const json_t *ticks = json_object_get(answer, "ticks");
    size_t sample = 0;
    while (sample + 1 < json_array_size(ticks) &&
           timeline_column(axis, json_number_value(json_array_get(ticks, sample + 1))) <= column)
        sample++;
    return sample;
}

static double share_in(const json_t *answer, const json_t *lineage, size_t sample) {
    return json_number_value(json_array_get(json_object_get(lineage, "population"), sample)) /
           fmax(1, json_number_value(json_array_get(json_object_get(answer, "total"), sample)));
}

double lineage_share_at(const json_t *answer, const json_t *lineage, const timeline *axis, int column) {
    return share_in(answer, lineage, sample_at(answer, axis, column));
}

static style style_at_depth(const json_t *answer, size_t sample, double depth) {
    const json_t *lineage;
    FOR_EACH_ITEM(lineage, json_object_get(answer, "lineages")) {
        depth -= share_in(answer, lineage, sample);
        if (depth < 0) return style_at(lineage_index);
    }
    return of_the_rest;
}

// A cell holds two layers, the upper one as its background.
void lineage_chart_print_row(const json_t *answer, const timeline *axis, int row, int rows) {
    for (int column = 0; column < axis->width; column++) {
        size_t sample = sample_at(answer, axis, column);
        output_print_over(style_at_depth(answer, sample, (row + 0.75) / rows),
                          style_at_depth(answer, sample, (row + 0.25) / rows), glyph("▄", " "));
    }
}
