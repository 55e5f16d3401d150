// The database's tables, and opening it for the one connection that writes.
#pragma once

#include "common/history/database.h"

// A database is read before it is migrated, and by `verify` and `restore` without that. So a query of what a later
// format added asks for the format first.
enum { FORMAT_WITH_VERSIONS = 2 }; // the world's fingerprint, a checkpoint's state version, an input's payload
int64_t schema_format(database *db);

// Creates the file, or opens it without changing it. Refuses one that is foreign, truncated, newer or not to be
// written. No other connection of this process may have it open.
bool schema_open(database *db, const char *file, failure *why);
// Brings it up to this release's format, with a write-ahead log. Until then, not even closing it changes it.
bool schema_prepare_for_writing(database *db, failure *why);
// Whether the file itself, log aside, still says that it has a write-ahead log. A backup copied over it does not.
bool schema_file_uses_log(database *db);

// Runs the migrations past the file's user_version, all or none.
bool schema_migrate(database *db, const char *const *migrations, size_t count, failure *why);
// Runs Shoal's own.
bool schema_upgrade(database *db, failure *why);

// Reads every page. `thorough` also compares each index with its table.
bool schema_check_pages(database *db, bool thorough, failure *why);
