// Ticks and the wall clock, which part whenever a server is off, paused or sped up. Each is worked out from the other
// between the nearest records that have both.
#pragma once

#include "common/history/database.h"

// No record from after that time has a tick up to this one. -1 if the world was made later.
int64_t tick_at_time(database *db, int64_t unix_time);
int64_t time_at_tick(database *db, int64_t tick);
