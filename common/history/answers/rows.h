// Rows as JSON.
#pragma once

#include "common/history/inquiry.h"

// What lists, trees and exports give of each species.
#define SPECIES_COLUMNS                                                                                 \
    "id, name, parent_a, parent_b, trophic_tier, rarity, born_tick, born_at, extinct_tick, extinct_at," \
    " extinction_cause, population, peak_population, generations, diet, defence, formation, gift, hue, saturation"

// An object with a key for each column; empty for a NULL row.
json_t *row_json(sqlite3_stmt *row);
// Never NULL, whatever bytes the text holds.
json_t *text_json(const char *text);
// A portrait adds the genome and the size.
json_t *species_json(inquiry *ask, int32_t node, bool portrait);
// Where a page ended, if more follow; else null.
json_t *next_json(bool more, int64_t last);
