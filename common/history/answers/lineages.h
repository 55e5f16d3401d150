// Which lineages hold the sea over time.
#pragma once

#include "common/history/answers/census_samples.h"
#include "common/history/clades.h"

typedef struct {
    int64_t from, to, samples;
    int32_t most;
    bool whole_founders, portraits;
} lineages_question;

// Also gives each of `species`, an array or NULL, the key `lineage`.
json_t *lineages_json(inquiry *ask, const lineages_question *question, json_t *species);
