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

typedef struct {
    failure_code code;
    char message[512]; // names the cause and the way out; cut, if need be, between UTF-8 characters
} failure;

// Always returns false, so that a refusal is one `return fail(...)`. `why` may be NULL.
bool fail(failure *why, failure_code code, const char *format, ...) __attribute__((format(printf, 3, 4)));

const char *failure_code_name(failure_code code);
int failure_http_status(failure_code code);
