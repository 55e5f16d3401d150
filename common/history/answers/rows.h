// Rows as JSON.
#pragma once

#include "common/history/inquiry.h"

// What lists, trees and exports give of each species.
#define SPECIES_COLUMNS                                                                                 \
    "id, name, parent_a, parent_b, trophic_tier, rarity, born_tick, born_at, extinct_tick, extinct_at," \
    " extinction_cause, population, peak_population, generations, diet, defence, formation, gift, hue, saturation"
// What format 3 added. An export has them after all its older columns.
#define LATER_SPECIES_COLUMNS "origin, extinction_species_id, extinction_food"

// An object with a key for each column; empty for a NULL row.
json_t *row_json(sqlite3_stmt *row);
// Never NULL, whatever bytes the text holds.
json_t *text_json(const char *text);
// A portrait adds the genome and the size of its present or last members.
json_t *species_json(inquiry *ask, int32_t node, bool portrait);
// Turns an array into a map, by the names in a list of the vocabulary. It takes the array.
json_t *named_json(inquiry *ask, const char *list, json_t *array);
// The name of what a row of meals has as `eaten`, or null for a prey.
json_t *food_json(inquiry *ask, int64_t eaten);
json_t *share_json(int64_t part, int64_t whole);
// The latest count at or before the tick: 0 if it was extinct by then, or that census missed it.
int64_t population_at(inquiry *ask, const lineage_node *node, int64_t tick);
// Where a page ended, if more follow; else null.
json_t *next_json(bool more, int64_t last);
