// Names as people type them: of commands, events, settings, choices and species. Letter case, accents and separators
// make no difference, so "Whale Fall", "whale_fall" and "whalefall" all name whale-fall.
#pragma once

#include "common/buffer.h"
#include "common/failure.h"
#include "common/spelling.h"

#include <stdint.h>

// What two names share if they are the same name. The caller frees it.
char *name_fold(const char *name) __attribute__((returns_nonnull));
bool name_same(const char *a, const char *b);

// For a search through a table. Whether the candidate is the name that was typed; if not, it may become the hint:
//
//     spelling typed = spelling_of(name);
//     for (each row) if (name_matches(&typed, row->name)) return row;
//     fail(why, FAILURE_NOT_FOUND, "there is no event '%s'%s", name, spelling_hint(&typed));
bool name_matches(spelling *typed, const char *candidate);

// The index of `typed` among `choices`, which end with NULL. Else -1, with a refusal such as
// "WHAT must be a, b or c, not 'd'" and the nearest choice.
int name_choose(const char *typed, const char *const *choices, const char *what, failure *why);
// "a, b or c".
void name_append_choices(buffer *to, const char *const *choices);

// An id as Shoal prints it: 16, #16, s16 or "Krakenodon #16". All but the first could also be a name, so look for a
// species of that name first. False, for any other text.
bool name_read_id(const char *text, int64_t *id);
