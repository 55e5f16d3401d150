// The database's tables, and opening it for the one connection that writes.
#pragma once

#include "common/history/database.h"

// Creates the file or brings it up to this release. Refuses, and leaves untouched, one that is foreign, truncated
// or newer. No other connection of this process may have it open.
bool schema_open(database *db, const char *file, failure *why);

// Runs the migrations past the file's user_version, all or none.
bool schema_migrate(database *db, const char *const *migrations, size_t count, failure *why);

// Reads every page. `thorough` also compares each index with its table.
bool schema_check_pages(database *db, bool thorough, failure *why);
