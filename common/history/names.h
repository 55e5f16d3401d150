// Species' names: which are allowed, when two are the same, and finding a species by one.
#pragma once

#include "common/history/database.h"

// What two names share when they differ only in case, in Unicode spelling or by invisible characters.
// The caller frees it.
char *name_key(const char *name);

// Refuses a name that could be taken for an id, a formula or a terminal's control code.
bool name_check(const char *name, size_t most_bytes, failure *why);

// A copy with U+FFFD in place of control characters and of bytes that are not UTF-8. The caller frees it.
char *text_as_printable(const char *text);

// Valid until the next call.
const char *species_name(database *db, int64_t id);
// The id of the species that has this name, or 0.
int64_t name_owner(database *db, const char *name);
// The id of the species given by id or by name, or 0 with a refusal that suggests the nearest name. A name without its
// accents or separators is looked for among the living and its alphabetical neighbours, at a cost that does not grow
// with the history.
int64_t species_resolve(database *db, const char *id_or_name, failure *why);
// The same, but it reads every name before it gives up.
int64_t species_resolve_among_all(database *db, const char *id_or_name, failure *why);
