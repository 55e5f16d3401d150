// Copying a database to a file that appears whole or not at all.
#pragma once

#include "common/history/database.h"

// Opens FILE.partial as a copy of what `source` sees, with no log and with a transaction begun.
bool database_copy_begin(database *copy, const char *file, database *source, failure *why);
// Commits and closes it. If `complete`, it durably becomes `file`. Otherwise, or after any error, it goes.
bool database_copy_end(database *copy, const char *file, bool complete, failure *why);
