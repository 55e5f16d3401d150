// A world and its history as one file. Both calls block, any thread may make them, and they need a `why`.
#pragma once

#include "common/failure.h"

// Writes the world as of its last commit to a new file, which is also a database that `shoal --db` reads.
// Refuses a world whose copy would not restore. A server may be running.
bool store_backup(const char *folder, const char *file, failure *why);
// Fills a folder that holds no world from a backup.
bool store_restore(const char *folder, const char *file, failure *why);
