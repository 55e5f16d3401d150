// Showing clips in place of the present, and coming back to it.
#pragma once

#include "client/terminal/watch/session.h"

// Id 0 plays the best of the last day.
void replays_start(session *self, int64_t id);
// Call for each picture. True while a clip is playing or on its way, and the live scene is to be left alone.
bool replays_update(session *self);
void replays_stop(session *self);
