// Who may be close enough to each cell of the animals' grid to matter, so that most animals need not look.
#pragma once

#include "server/sim/geometry/bands.h"

enum { ALERT_HUNTER = 1, ALERT_POINTER = 2, ALERT_LEADER = 4 };

// Follows from the threats, the pointers and the leaders.
typedef struct {
    grid layout;
    uint8_t *cells;
    bool has_others; // than hunters'
} alert_map;

void alerts_create(alert_map *self, vec2 size);
void alerts_destroy(alert_map *self);
// For any but a hunter.
void alerts_mark(alert_map *self, vec2 centre, float radius, uint8_t alert);
// Hunters' alerts last until they next decide, which clears the whole map.
void alerts_clear_all_but_hunters(alert_map *self);
