#include "common/history/answers/answers.h"
#include "common/history/answers/census_samples.h"
#include "common/history/answers/rows.h"
#include "common/memory.h"

#include <stdlib.h>

enum { MOST_SERIES = 64, MOST_INCLUDED = 256 };

typedef struct {
    int32_t node;
    const census_reading *first;
    size_t count;
    int64_t sum;
} series;

static int by_node(const void *a, const void *b) {
    return ((const census_reading *)a)->node - ((const census_reading *)b)->node;
}

static int largest_first(const void *left, const void *right) {
    const series *a = left, *b = right;
    return a->sum == b->sum ? a->node - b->node : a->sum > b->sum ? -1 : 1;
}

static json_t *series_json(inquiry *ask, const series *line, size_t samples) {
    json_t *species =
        row_json(database_row(ask->db, "SELECT id, name, hue, saturation, trophic_tier FROM species WHERE id = ?1",
                              sql_int(ask->lineage->nodes[line->node].id)));
    json_t *populations = json_array();
    for (size_t i = 0; i < samples; i++) json_array_append_new(populations, json_integer(0));
    for (size_t i = 0; i < line->count; i++)
        json_integer_set(json_array_get(populations, line->first[i].sample), line->first[i].population);
    json_object_set_new(species, "population", populations);
    return species;
}

// Each species that a sample saw, largest first. The caller frees them.
static series *sorted_series(census_samples *self, size_t *line_count) {
    census_reading *readings = (census_reading *)self->readings.bytes;
    size_t count = self->readings.size / sizeof *readings;
    series *lines = memory_zeroed(count + 1, sizeof *lines);
    *line_count = 0;
    if (count > 0) qsort(readings, count, sizeof *readings, by_node);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || readings[i].node != readings[i - 1].node)
            lines[(*line_count)++] = (series){.node = readings[i].node, .first = &readings[i]};
        lines[*line_count - 1].count++;
        lines[*line_count - 1].sum += readings[i].population;
    }
    qsort(lines, *line_count, sizeof *lines, largest_first);
    return lines;
}

// The largest, and those of `include` however small.
static json_t *chosen_series_json(inquiry *ask, census_samples *self) {
    json_t *list = json_array();
    size_t line_count = 0, samples = json_array_size(self->ticks);
    series *lines = sorted_series(self, &line_count);
    int32_t *wanted = lineage_column(ask->lineage, 0), wanted_count = 0;
    bool includes = inquiry_mark_ids(ask, "include", wanted);
    for (int32_t node = 0; includes && node < ask->lineage->count; node++) wanted_count += wanted[node];
    if (wanted_count > MOST_INCLUDED) inquiry_refuse(ask, "include takes up to %d ids", MOST_INCLUDED);
    for (size_t i = 0; i < line_count && !ask->refused; i++) {
        if (i < MOST_SERIES || wanted[lines[i].node]) json_array_append_new(list, series_json(ask, &lines[i], samples));
        wanted[lines[i].node] = 0;
    }
    for (int32_t node = 0; includes && node < ask->lineage->count && !ask->refused; node++)
        if (wanted[node]) json_array_append_new(list, series_json(ask, &(series){.node = node}, samples));
    free(wanted);
    free(lines);
    return list;
}

json_t *answer_census(inquiry *ask) {
    census_samples self = {.only = inquiry_node(ask, inquiry_text(ask, "species"))};
    const lineage_node *only = self.only == NO_NODE ? NULL : &ask->lineage->nodes[self.only];
    self.from = only ? only->born : ask->first_tick;
    self.to = only ? only->extinct : ask->tick;
    inquiry_span(ask, &self.from, &self.to);
    int64_t limit = inquiry_whole(ask, "limit", DEFAULT_SAMPLES, 1, LARGEST_PAGE);
    int64_t after = inquiry_whole(ask, "after", -1, 0, LARGEST_NUMBER), next = -1;
    if (ask->refused) return NULL;
    self.ticks = json_array();
    self.totals = json_array();
    if (after < 0)
        census_sample_evenly(ask, &self, limit);
    else
        next = census_sample_page(ask, &self, after, limit);
    json_t *answer = json_pack("{so so so so}", "ticks", self.ticks, "total", self.totals, "species",
                               chosen_series_json(ask, &self), "next", next_json(next >= 0, next));
    buffer_free(&self.readings);
    return answer;
}
