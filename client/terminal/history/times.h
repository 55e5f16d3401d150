// Times on their way to and from the history.
#pragma once

#include "client/terminal/cli/subcommand.h"

// Rewrites the call's local times as UTC, since the server's zone may be another. Remarks on one that may not mean what
// it seems to.
bool times_resolve(invocation *call, failure *why);

typedef struct {
    char text[48];
} minute_text;

// People get local time, and scripts UTC.
bool times_are_local(void);
// "2026-03-01 10:30 CET" from an `at` field, which --since reads back. Only `with_zone` is UTC named.
minute_text times_minute(const json_t *object, const char *key, bool with_zone);
