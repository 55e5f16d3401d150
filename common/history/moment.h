// Points in a world's past, as the database writes them and as people type them.
#pragma once

#include "common/failure.h"

#include <stdint.h>

// 2026-03-01T09:30:00Z, which sorts as time does.
typedef struct {
    char text[32];
} utc_text;

utc_text utc_text_of(int64_t unix_time);

typedef enum {
    MOMENT_TICK,
    MOMENT_AGE,         // "24h", "2 days ago"
    MOMENT_ZONED,       // names its zone or its offset
    MOMENT_ASSUMED_UTC, // ISO 8601 with no offset
    MOMENT_LOCAL,       // any other day or time of day
} moment_form;

typedef struct {
    moment_form form;
    int64_t value; // a Unix time, unless it is a tick
} history_moment;

// What decides which "monday" or "10:00" is meant.
typedef struct {
    int64_t now;
    bool is_end;                 // of a span: a local day then means its last second
    const history_moment *start; // of that span, or NULL
    bool iso_is_local;           // ISO 8601 with no offset is then local time, like any other day
} moment_context;

// docs/history.md lists the forms. A refusal quotes the text, and reads well after "NAME: ".
bool moment_read(const char *text, moment_context context, history_moment *found, failure *why);

// Whether a time that was taken for UTC would be another on this machine's clock.
bool moment_may_be_local(history_moment read);
// Whether a number that was read as a tick may have been meant as 2026-12-26 or as a Unix time. If so, `instead` is how
// to write that.
bool moment_may_be_time(history_moment tick, utc_text *instead);
