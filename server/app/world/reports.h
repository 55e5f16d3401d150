// What a world holds, as JSON. docs/http.md gives the shapes.
#pragma once

#include "server/app/world/aquarium.h"

// The counts and timings that /api/status and `shoald simulate` share.
json_t *report_aquarium(const aquarium *tank);
json_t *report_extent(const sim_world *world);
json_t *report_events(const sim_world *world);
// The names that commands accept.
json_t *report_catalog(const aquarium *tank);
// `kind` may be NULL for every kind.
json_t *report_objects(const sim_world *world, rect area, const char *kind, failure *why);
// Enough to draw a species and its card.
json_t *report_species(const sim_species *species);
// Adds `survey` and `totals`. As slow as some tens of ticks.
void report_measurements(const sim_world *world, json_t *report);
