// How a species' members have changed since its first.
#pragma once

#include "common/history/inquiry.h"

// Adds their present genes and traits, `first`, `gene_distance`, `looks` and `history`, to a species with a portrait.
void changes_add_to_card(inquiry *ask, json_t *species, const lineage_node *node);
