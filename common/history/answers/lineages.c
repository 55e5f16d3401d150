#include "common/history/answers/lineages.h"

#include "common/history/answers/answers.h"
#include "common/history/answers/rows.h"
#include "common/history/names.h"
#include "common/memory.h"

#include <stdlib.h>

enum { DEFAULT_LINEAGES = 12 };

typedef struct {
    const census_reading *readings; // sample by sample, and in each the largest first
    size_t count, samples;
    clade_division division;
} lineage_chart;

static int by_sample_then_size(const void *left, const void *right) {
    const census_reading *a = left, *b = right;
    if (a->sample != b->sample) return a->sample - b->sample;
    return a->population == b->population ? a->node - b->node : a->population > b->population ? -1 : 1;
}

static lineage_chart chart_of(const lineage *all, census_samples *sampled, int32_t most, bool whole_founders) {
    census_reading *readings = (census_reading *)sampled->readings.bytes;
    size_t count = sampled->readings.size / sizeof *readings;
    if (count > 0) qsort(readings, count, sizeof *readings, by_sample_then_size);
    double *weights = memory_zeroed((size_t)all->count + 1, sizeof *weights);
    for (size_t i = 0; i < count; i++) weights[readings[i].node] += readings[i].population;
    lineage_chart self = {readings, count, json_array_size(sampled->ticks),
                          clades_divide(all, weights, most, whole_founders)};
    free(weights);
    return self;
}

static json_t *population_json(const lineage_chart *self, int32_t number) {
    json_t *population = json_array();
    for (size_t sample = 0, i = 0; sample < self->samples; sample++) {
        json_int_t animals = 0;
        for (; i < self->count && (size_t)self->readings[i].sample == sample; i++)
            if (self->division.of_node[self->readings[i].node] == number) animals += self->readings[i].population;
        json_array_append_new(population, json_integer(animals));
    }
    return population;
}

static void add_members(inquiry *ask, const lineage_chart *self, int32_t number, json_t *row, bool portraits) {
    json_t *living = json_array();
    census_reading leader = {self->division.all[number].head, .sample = -1};
    for (const census_reading *seen = self->readings; seen < self->readings + self->count; seen++) {
        if (self->division.of_node[seen->node] != number) continue;
        if (seen->sample > leader.sample) leader = *seen;
        if ((size_t)seen->sample + 1 == self->samples)
            json_array_append_new(living, json_integer(ask->lineage->nodes[seen->node].id));
    }
    json_object_set_new(row, "leader", species_json(ask, leader.node, portraits));
    json_object_set_new(row, "living", living);
}

static json_t *head_json(inquiry *ask, const lineage_chart *self, int32_t number) {
    return number == NO_CLADE ? json_null() : json_integer(ask->lineage->nodes[self->division.all[number].head].id);
}

static json_t *lineage_json(inquiry *ask, const lineage_chart *self, int32_t number, bool portraits) {
    const lineage_node *nodes = ask->lineage->nodes;
    clade part = self->division.all[number];
    int32_t founder = part.head, depth = 0;
    for (; nodes[founder].parents[0] != NO_NODE; depth++) founder = nodes[founder].parents[0];
    json_t *row = species_json(ask, part.head, portraits);
    json_object_update_new(row, json_pack("{so si so si so}", "within", head_json(ask, self, part.within), "founder",
                                          nodes[founder].id, "founder_name",
                                          text_json(species_name(ask->db, nodes[founder].id)), "depth", depth,
                                          "population", population_json(self, number)));
    add_members(ask, self, number, row, portraits);
    return row;
}

json_t *lineages_json(inquiry *ask, const lineages_question *question, json_t *species) {
    census_samples sampled = {question->from, question->to, NO_NODE, json_array(), .totals = json_array()};
    census_sample_evenly(ask, &sampled, question->samples);
    lineage_chart self = chart_of(ask->lineage, &sampled, question->most, question->whole_founders);
    json_t *list = json_array(), *row;
    for (int32_t i = 0; i < self.division.count; i++)
        json_array_append_new(list, lineage_json(ask, &self, i, question->portraits));
    size_t place;
    json_array_foreach(species, place, row) {
        int32_t node = lineage_find(ask->lineage, json_integer_value(json_object_get(row, "id")));
        json_object_set_new(row, "lineage", head_json(ask, &self, lineage_at(self.division.of_node, node)));
    }
    json_t *answer = json_pack("{sI sI so so so so}", "from_tick", (json_int_t)sampled.from, "to_tick",
                               (json_int_t)sampled.to, "ticks", sampled.ticks, "total", sampled.totals, "other",
                               population_json(&self, NO_CLADE), "lineages", list);
    free(self.division.of_node);
    buffer_free(&sampled.readings);
    return answer;
}

json_t *answer_lineages(inquiry *ask) {
    lineages_question question = {.from = ask->first_tick, .to = ask->tick};
    inquiry_span(ask, &question.from, &question.to);
    question.most = (int32_t)inquiry_whole(ask, "limit", DEFAULT_LINEAGES, 1, MOST_CLADES);
    question.samples = inquiry_whole(ask, "samples", DEFAULT_SAMPLES, 1, LARGEST_PAGE);
    question.whole_founders = inquiry_choice(ask, "by", (const char *const[]){"branch", "founder", NULL}) == 1;
    question.portraits = inquiry_switch(ask, "portraits");
    return ask->refused ? NULL : lineages_json(ask, &question, NULL);
}
