// Each returns its answer, which is thrown away if the inquiry has been refused.
#pragma once

#include "common/history/inquiry.h"

json_t *answer_species_list(inquiry *ask);
json_t *answer_species(inquiry *ask);
json_t *answer_ancestor(inquiry *ask);
json_t *answer_tree(inquiry *ask);
json_t *answer_census(inquiry *ask);
json_t *answer_lineages(inquiry *ask);
json_t *answer_food_web(inquiry *ask);
json_t *answer_events(inquiry *ask);
json_t *answer_news(inquiry *ask);
json_t *answer_digest(inquiry *ask);
json_t *answer_report(inquiry *ask);
json_t *answer_moments(inquiry *ask);
json_t *answer_clips(inquiry *ask);
json_t *answer_clip(inquiry *ask);

enum { DEFAULT_PAGE = 100, LARGEST_PAGE = 1000 };
#define LARGEST_NUMBER (INT64_C(1) << 53)
