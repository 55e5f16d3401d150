#include "common/number.h"

#include "common/memory.h"
#include "common/typed_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool number_parse(const char *text, double *number) {
    if (text[strspn(text, "0123456789+-.eE")] != '\0') return false;
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*number);
}

// Returns the text without its unit, which it cuts off in place.
static char *take_unit(char *text, number_unit *unit) {
    static const char *const signs[] = {"%", "x", "X", "×"};
    size_t length = strlen(text);
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        size_t size = strlen(signs[i]);
        if (length <= size) continue;
        *unit = i == 0 ? NUMBER_PERCENT : NUMBER_MULTIPLE;
        if (strncmp(text, signs[i], size) == 0) return text + size + (text[size] == ' ');
        if (strcmp(text + length - size, signs[i]) != 0) continue;
        text[length - size - (text[length - size - 1] == ' ')] = '\0';
        return text;
    }
    *unit = NUMBER_PLAIN;
    return text;
}

static bool is_grouped(const char *digits, bool whole) {
    if (digits[strspn(digits, "0123456789+-.,_' ")] != '\0' || !strpbrk(digits, "0123456789")) return false;
    const char *dot = strchr(digits, '.');
    return strpbrk(digits, ",_' ") || (dot && (strchr(dot + 1, '.') || (whole && strlen(dot) == 4)));
}

static bool read_typed(const char *text, bool whole, double *number, number_unit *unit, failure *why) {
    char *tidy = typed_text_tidy(text);
    const char *digits = unit ? take_unit(tidy, unit) : tidy;
    bool grouped = is_grouped(digits, whole);
    bool read = !grouped && number_parse(digits, number) && (!whole || *number == floor(*number));
    free(tidy);
    if (grouped)
        return fail(why, FAILURE_BAD_REQUEST, "the number '%.60s' is ambiguous; write plain digits with no grouping%s",
                    text, whole ? ", like 100000" : ", and a point for decimals, like 1.5");
    return read || fail(why, FAILURE_BAD_REQUEST, "'%.60s' is not a %snumber", text, whole ? "whole " : "");
}

bool number_read(const char *text, double *number, number_unit *unit, failure *why) {
    return read_typed(text, false, number, unit, why);
}

bool number_read_ratio(const char *text, double *ratio, failure *why) {
    number_unit unit;
    if (!number_read(text, ratio, &unit, why)) return false;
    if (unit == NUMBER_PERCENT) *ratio /= 100;
    return true;
}

bool number_read_whole(const char *text, double *number, failure *why) {
    return read_typed(text, true, number, NULL, why);
}
