// Each adds its keys to the answer of /api/report, which docs/report.md describes.
#pragma once

#include "common/history/answers/report_span.h"

// `visits`, `hours`, `periods` and `counted_utc_offset`.
void report_add_visits(inquiry *ask, const report_span *covered, json_t *answer);
// `uptime`, and its figures in each of `periods`.
void report_add_uptime(inquiry *ask, const report_span *covered, json_t *answer);
// `creatures`, `born`, `extinct`, `living` and `lineages`.
void report_add_species(inquiry *ask, const report_span *covered, json_t *answer);
