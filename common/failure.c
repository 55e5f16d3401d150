#include "common/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define X(constant, name, status) {name, status},
static const struct {
    const char *name;
    int http_status;
} codes[] = {FAILURE_CODES(X)};
#undef X

// A cut may land inside a character, and JSON encoders refuse broken UTF-8.
static void drop_last_character(char *text) {
    size_t end = strlen(text) - 1;
    while (end > 0 && ((unsigned char)text[end] & 0xc0) == 0x80) end--;
    text[end] = '\0';
}

bool fail(failure *why, failure_code code, const char *format, ...) {
    if (!why) return false;
    char message[sizeof why->message]; // the arguments may quote why->message itself
    va_list arguments;
    va_start(arguments, format);
    int wanted = vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (wanted >= (int)sizeof message) drop_last_character(message);
    why->code = code;
    why->reason = (failure_reason){0};
    memcpy(why->message, message, strlen(message) + 1);
    return false;
}

bool failure_explain(failure *why, failure_reason reason) {
    if (why) why->reason = reason;
    return false;
}

const char *failure_code_name(failure_code code) { return codes[code].name; }

int failure_http_status(failure_code code) { return codes[code].http_status; }
