#include "common/history/answers/answers.h"
#include "common/history/answers/rows.h"
#include "common/memory.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_SAMPLES = 200, MOST_SERIES = 64, MOST_INCLUDED = 256 };

typedef struct {
    int32_t node, sample, population;
} reading;

typedef struct {
    int64_t from, to;
    int32_t only; // a node, or NO_NODE
    json_t *ticks, *totals;
    buffer readings;
} chart;

// The first census from `tick` to the chart's end, or -1.
static int64_t census_from(inquiry *ask, const chart *self, int64_t tick) {
    sqlite3_stmt *row =
        database_row(ask->db, "SELECT tick FROM census WHERE tick BETWEEN ?1 AND ?2 ORDER BY tick LIMIT 1",
                     sql_int(tick), sql_int(self->to));
    return row ? row_int(row, 0) : -1;
}

static void add_sample(inquiry *ask, chart *self, int64_t tick) {
    json_int_t total = 0;
    sqlite3_stmt *rows =
        database_query(ask->db, "SELECT species_id, population FROM census WHERE tick = ?1", sql_int(tick));
    while (database_next(ask->db, rows)) {
        reading taken = {lineage_find(ask->lineage, row_int(rows, 0)), (int32_t)json_array_size(self->ticks),
                         (int32_t)row_int(rows, 1)};
        total += taken.population;
        if (taken.node != NO_NODE && (self->only == NO_NODE || self->only == taken.node))
            buffer_append(&self->readings, &taken, sizeof taken);
    }
    json_array_append_new(self->ticks, json_integer(tick));
    json_array_append_new(self->totals, json_integer(total));
}

// Spreads the samples from the span's first census to its last. One sample is the last.
static void sample_evenly(inquiry *ask, chart *self, int64_t limit) {
    int64_t first = census_from(ask, self, self->from), taken = -1;
    int64_t last = database_run(ask->db, "SELECT max(tick) FROM census WHERE tick <= ?1", sql_int(self->to));
    for (int64_t left = limit - 1; left >= 0 && first >= 0; left--) {
        int64_t wanted =
            left == 0 ? last : last - (int64_t)ceil((double)(last - first) * (double)left / (double)(limit - 1));
        int64_t tick = census_from(ask, self, wanted > first ? wanted : first);
        if (tick > taken) add_sample(ask, self, taken = tick);
    }
}

// Returns the page's last tick if more follow, else -1.
static int64_t sample_page(inquiry *ask, chart *self, int64_t after, int64_t limit) {
    for (int64_t tick; (tick = census_from(ask, self, after < self->from ? self->from : after + 1)) >= 0;
         after = tick) {
        if (limit-- == 0) return after;
        add_sample(ask, self, tick);
    }
    return -1;
}

typedef struct {
    int32_t node;
    const reading *first;
    size_t count;
    int64_t sum;
} series;

static int by_node(const void *a, const void *b) { return ((const reading *)a)->node - ((const reading *)b)->node; }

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
static series *sorted_series(chart *self, size_t *line_count) {
    reading *readings = (reading *)self->readings.bytes;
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
static json_t *chosen_series_json(inquiry *ask, chart *self) {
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
    chart self = {.only = inquiry_node(ask, inquiry_text(ask, "species"))};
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
        sample_evenly(ask, &self, limit);
    else
        next = sample_page(ask, &self, after, limit);
    json_t *answer = json_pack("{so so so so}", "ticks", self.ticks, "total", self.totals, "species",
                               chosen_series_json(ask, &self), "next", next_json(next >= 0, next));
    buffer_free(&self.readings);
    return answer;
}
