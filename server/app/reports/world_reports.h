// What a world holds, as JSON. docs/http.md gives the shapes.
#pragma once

#include "server/app/world/hosted_world.h"

// The counts and timings that /api/status and `shoald simulate` share.
json_t *report_world(const hosted_world *hosted);
json_t *report_extent(const sim_world *world);
json_t *report_events(const sim_world *world);
// `kind` may be NULL for every kind.
json_t *report_objects(const sim_world *world, rect area, const char *kind, failure *why);
// Enough to draw a species and its card.
json_t *report_species(const sim_species *species);
// Adds `survey` and `totals`. As slow as some tens of ticks.
void report_measurements(const sim_world *world, json_t *report);
// Each by name.
json_t *report_genes(const float *genome);
json_t *report_traits(const float *traits);
// What visitors may do in the studio.
json_t *report_creature_rules(const settings *chosen);
