// The names that commands accept.
#pragma once

#include "server/app/world/hosted_world.h"

// The answer of /api/catalog.
json_t *catalog_describe(const hosted_world *hosted);
// The name that was meant, in one of the lists that never change: events, presets, foods or objects. Else NULL, with
// the nearest in `why`.
const char *catalog_find(const char *list, const char *typed, failure *why);
// Whether catalog_find takes that list.
bool catalog_is_fixed(const char *list);
