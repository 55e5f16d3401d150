// Why something was refused. Functions that can fail return false (or NULL) and fill one of these.
#pragma once

#include <stdbool.h>

// X(constant, name in the API, HTTP status)
#define FAILURE_CODES(X)                 \
    X(BAD_REQUEST, "bad_request", 400)   \
    X(UNAUTHORIZED, "unauthorized", 401) \
    X(FORBIDDEN, "forbidden", 403)       \
    X(NOT_FOUND, "not_found", 404)       \
    X(TOO_LARGE, "too_large", 413)       \
    X(RATE_LIMITED, "rate_limited", 429) \
    X(UNAVAILABLE, "unavailable", 503)   \
    X(STORAGE_FULL, "storage_full", 507)

#define X(constant, name, status) FAILURE_##constant,
typedef enum { FAILURE_CODES(X) FAILURE_CODE_COUNT } failure_code;
#undef X

enum { FAILURE_MAX_DETAILS = 3 };

// What a program needs in order to word a refusal in another language. Its texts are borrowed.
typedef struct {
    const char *name; // one of those in docs/protocol.md; NULL where the code says all that there is
    struct {
        const char *name; // NULL past the last
        double number;
        const char *text; // stands in place of the number, unless it is NULL
    } details[FAILURE_MAX_DETAILS];
    double retry_after; // seconds, where waiting that long would help; else 0
} failure_reason;

typedef struct {
    failure_code code;
    char message[512]; // names the cause and the way out; cut, if need be, between UTF-8 characters
    failure_reason reason;
} failure;

// Always returns false, so that a refusal is one `return fail(...)`. `why` may be NULL.
bool fail(failure *why, failure_code code, const char *format, ...) __attribute__((format(printf, 3, 4)));
// Gives a reason to what `fail` has filled in, and returns false too: `fail(...) || failure_explain(...)`.
bool failure_explain(failure *why, failure_reason reason);

const char *failure_code_name(failure_code code);
int failure_http_status(failure_code code);
