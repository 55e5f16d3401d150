// What species eat, as rows of `meals` and `meal_totals`.
#pragma once

#include "common/history/database.h"
#include "server/sim/api/records.h"

// Adds them to the minute that holds the tick before `tick`, and to the eater's totals.
void meal_rows_add(database *db, uint64_t tick, const sim_meals *meals);
