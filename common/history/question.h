// What may be asked of the history.
#pragma once

#include <stddef.h>

// Both are plain text, with any URL encoding already undone.
typedef struct {
    const char *name, *value;
} history_parameter;

typedef struct {
    const char *path; // such as "/api/species/Krakenodon", decoded and without its query
    const history_parameter *parameters;
    size_t parameter_count;
} history_question;

enum { HISTORY_LARGEST_TREE = 2000 }; // species in one answer

// The values of an export's `format`. Ends with NULL.
extern const char *const history_export_formats[];
// The same for an event's `source`, and for every `kind` of event, news and clip that this release records.
extern const char *const history_event_sources[];
extern const char *const history_event_kinds[];
extern const char *const history_news_kinds[];
extern const char *const history_clip_kinds[];
