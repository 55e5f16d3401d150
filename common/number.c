#include "common/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool number_parse(const char *text, double *number) {
    if (text[strspn(text, "0123456789+-.eE")] != '\0') return false;
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*number);
}

bool number_parse_duration(const char *text, double *seconds) {
    static const char units[] = "smhdw";
    static const double unit_seconds[] = {1, 60, 3600, 86400, 604800};
    *seconds = 0;
    do {
        size_t digits = strspn(text, "0123456789.");
        char *end = NULL;
        double count = strtod(text, &end);
        const char *unit = digits > 0 && end == text + digits && *end ? strchr(units, *end) : NULL;
        if (!unit) return false;
        *seconds += count * unit_seconds[unit - units];
        text = end + 1;
    } while (*text);
    return isfinite(*seconds);
}
