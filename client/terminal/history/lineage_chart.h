// An answer of /api/lineages as shares of the sea over time.
#pragma once

#include "client/terminal/history/timeline.h"
#include "client/terminal/text/output.h"

// The colour of the lineage with that id; dim for any other.
style lineage_style(const json_t *answer, int64_t id);
// The share of all animals that a lineage had at a column of the timeline.
double lineage_share_at(const json_t *answer, const json_t *lineage, const timeline *axis, int column);
// One row, counted from the top, of the lineages stacked in their colours. It writes no line feed.
void lineage_chart_print_row(const json_t *answer, const timeline *axis, int row, int rows);
