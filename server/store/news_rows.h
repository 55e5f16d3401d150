// The feed of births, extinctions, arrivals and events.
#pragma once

#include "common/history/database.h"
#include "server/sim/api/records.h"

// Adds a row if the record is news. Call it after the record's own rows are written.
void news_rows_add(database *db, const sim_record *record, const char *now);
