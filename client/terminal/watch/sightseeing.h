// Visiting the sea's sights and places, and keeping up with a shoal.
#pragma once

#include "client/terminal/watch/session.h"

// Each moves to the next of its kind, and gives false if there is none. Where the server names no shoal, or no attack
// on one, a crowd or a chase will do.
bool sightseeing_next_sight(session *self, bool hunt);
bool sightseeing_next_place(session *self);

// Looks at a point, or at the water above it if it is in the land.
void sightseeing_look_at(session *self, vec2 point);

// Moves the view, once for each picture.
void sightseeing_update(session *self);
// The one that the view is keeping up with, or NULL.
const scene_sight *sightseeing_sight(const session *self);
