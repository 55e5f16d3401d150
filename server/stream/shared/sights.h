// Finds the shoals in a census, and ranks them by how well they would reward a look.
#pragma once

#include "server/stream/shared/census.h"

typedef struct {
    scene_sight sight;
    vec2 centre;
    float merit;
} ranked_sight;

// A zeroed one is ready for use.
typedef struct {
    ranked_sight best[SCENE_MAX_SIGHTS]; // the best first
    size_t count;
    uint32_t last_id;
} sights;

// A shoal that was among the sights keeps its id.
void sights_renew(sights *self, const census *counted);
