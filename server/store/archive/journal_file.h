// A stretch of the journal as a file: one zstd frame, which holds an SQLite database with a `journal` table.
#pragma once

#include "server/store/journal.h"

// Packs the inputs numbered above `after`, up to `last`. False if the journal lacks one.
bool journal_file_pack(database *db, uint64_t after, uint64_t last, buffer *packed);
// Appends its journal_entry values.
bool journal_file_unpack(const buffer *packed, buffer *entries, failure *why);
