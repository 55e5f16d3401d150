// Some of a span's censuses, read for a chart.
#pragma once

#include "common/history/inquiry.h"

enum { DEFAULT_SAMPLES = 200 };

typedef struct {
    int32_t node, sample, population;
} census_reading;

typedef struct {
    int64_t from, to;
    int32_t only;           // a node, or NO_NODE
    json_t *ticks, *totals; // arrays, with an entry for each sample
    buffer readings;        // sample by sample
} census_samples;

// Spreads the samples from the span's first census to its last. One sample is the last.
void census_sample_evenly(inquiry *ask, census_samples *self, int64_t limit);
// Returns the page's last tick if more follow, else -1.
int64_t census_sample_page(inquiry *ask, census_samples *self, int64_t after, int64_t limit);
