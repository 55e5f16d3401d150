// Shorthand for the reasons that docs/protocol.md lists. Each returns false: `fail(...) || refuse_as(why, "busy")`.
#pragma once

#include "common/failure.h"

static inline bool refuse_as(failure *why, const char *reason) {
    return failure_explain(why, (failure_reason){.name = reason});
}

// `name` is that of an argument or a setting, and must outlive `why`.
static inline bool refuse_named(failure *why, const char *reason, const char *name) {
    return failure_explain(why, (failure_reason){reason, .details = {{"name", .text = name}}});
}

static inline bool refuse_out_of_range(failure *why, const char *name, double least, double most) {
    failure_reason reason = {"out_of_range",
                             .details = {{"name", .text = name}, {"least", .number = least}, {"most", .number = most}}};
    return failure_explain(why, reason);
}
