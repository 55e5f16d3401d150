#include "client/terminal/history/changes.h"

#include "client/terminal/history/print.h"
#include "client/terminal/text/table.h"
#include "common/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TRAITS = 5, MOST_GENES = 5, CURVE_WIDTH = 20 };
// A trait counts in standard deviations of its members, since their units differ.
static const double least_trait_shift = 1, least_gene_shift = 0.04;

typedef struct {
    const char *name;
    double first, now, weight;
} shift;

static int largest_first(const void *left, const void *right) {
    const shift *a = left, *b = right;
    return a->weight == b->weight ? strcmp(a->name, b->name) : a->weight > b->weight ? -1 : 1;
}

static double weight_of(const json_t *card, const char *list, const char *name, double first, double now) {
    double step = fabs(now - first);
    if (strcmp(list, "traits") == 0)
        return step / fmax(field_number(json_object_get(card, "trait_spreads"), name), 0.02 * fabs(first) + 1e-3) /
               least_trait_shift;
    return (strcmp(name, "hue") == 0 ? fmin(step, 1 - step) : step) / least_gene_shift;
}

static void gather(const json_t *card, const char *list, buffer *shifts) {
    const json_t *at_first = json_object_get(json_object_get(card, "first"), list);
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(card, list), name, value) {
        shift found = {name, field_number(at_first, name), .now = json_number_value(value)};
        found.weight = weight_of(card, list, name, found.first, found.now);
        if (json_object_get(at_first, name) && found.weight >= 1) buffer_append(shifts, &found, sizeof found);
    }
}

// On a scale of its own, from the least value to the greatest.
static void add_curve(table *rows, const json_t *values) {
    const json_t *value;
    double least = INFINITY, most = -INFINITY;
    FOR_EACH_ITEM(value, values) {
        least = fmin(least, json_number_value(value));
        most = fmax(most, json_number_value(value));
    }
    size_t count = json_array_size(values), width = count < CURVE_WIDTH ? count : CURVE_WIDTH;
    buffer curve = {0};
    buffer_printf(&curve, "%s", "");
    for (size_t i = 0; i < width && most > least; i++) {
        double here = json_number_value(json_array_get(values, i * (count - 1) / (width - 1)));
        buffer_printf(&curve, "%s", low_bar_of((here - least) / (most - least)));
    }
    table_add(rows, STYLE_ACCENT, "%s", (char *)curve.bytes);
    buffer_free(&curve);
}

static void add_rows(table *rows, const json_t *card, buffer *found, size_t most, bool are_traits) {
    shift *shifts = (shift *)found->bytes;
    size_t count = found->size / sizeof *shifts;
    if (count > 0) qsort(shifts, count, sizeof *shifts, largest_first);
    const json_t *curves = json_object_get(json_object_get(card, "history"), "traits");
    for (const shift *row = shifts; count > 0 && row < shifts + (count < most ? count : most); row++) {
        int decimals = fabs(row->now) < 100 ? 2 : 0;
        table_add(rows, STYLE_PLAIN, "  %s%s", row->name, are_traits ? "" : " gene");
        table_add(rows, STYLE_DIM, "%.*f %s", decimals, row->first, glyph("→", "->"));
        table_add(rows, STYLE_BOLD, "%.*f", decimals, row->now);
        style direction = row->now > row->first ? STYLE_GOOD : STYLE_BAD;
        if (are_traits && row->first > 0)
            table_add(rows, direction, "%+.0f%%", 100 * (row->now / row->first - 1));
        else
            table_add(rows, direction, "%+.2f", row->now - row->first);
        add_curve(rows, are_traits ? json_object_get(json_object_get(curves, row->name), "mean") : NULL);
    }
    buffer_free(found);
}

static void print_new_ways(const json_t *card) {
    const json_t *first = json_object_get(card, "first");
    if (strcmp(field_text(first, "diet"), field_text(card, "diet")) != 0)
        output_print(STYLE_PLAIN, "  its diet has gone from %s to %s\n", field_text(first, "diet"),
                     field_text(card, "diet"));
    if (field_whole(first, "trophic_tier") != field_whole(card, "trophic_tier"))
        output_print(STYLE_PLAIN, "  it has gone from tier %s to tier %s\n", COUNT(first, "trophic_tier"),
                     COUNT(card, "trophic_tier"));
}

void print_changes(const json_t *card) {
    static const table_column columns[] = {{NULL, false}, {NULL, true}, {NULL, true}, {NULL, true}, {NULL, false}};
    if (json_array_size(json_object_get(card, "looks")) < 2) return;
    buffer traits = {0}, genes = {0};
    gather(card, "traits", &traits);
    gather(card, "genes", &genes);
    gather(card, "further_genes", &genes);
    output_print(STYLE_DIM, "\nSince it arose\n");
    print_new_ways(card);
    output_print(STYLE_PLAIN, "  its body has moved %.3f in gene distance%s\n", field_number(card, "gene_distance"),
                 traits.size || genes.size ? "" : ", and no gene or trait stands out");
    table rows = table_of(columns, COUNT_OF(columns));
    add_rows(&rows, card, &traits, MOST_TRAITS, true);
    add_rows(&rows, card, &genes, MOST_GENES, false);
    table_finish(&rows);
}
