// Keeps a year's database small: the census and species' samples thin as they age, and meals and what visitors and the
// safety net did fold into hourly counts.
#pragma once

#include "common/history/database.h"

// Deals with the rows that came of age while the world went from one tick to the other.
void retention_apply(database *db, int64_t from_tick, int64_t to_tick);
bool retention_has_all_meals_after(int64_t tick, int64_t now_tick);
