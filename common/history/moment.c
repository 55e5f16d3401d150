#include "common/history/moment.h"

#include "common/number.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <time.h>

#define END_OF_YEAR_9999 INT64_C(253402300799)
#define FARTHEST_TICK 0x1p60

utc_text utc_text_of(int64_t unix_time) {
    time_t bounded = unix_time < 0 ? 0 : unix_time > END_OF_YEAR_9999 ? END_OF_YEAR_9999 : unix_time;
    struct tm fields;
    utc_text result;
    strftime(result.text, sizeof result.text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&bounded, &fields));
    return result;
}

static bool parse_date(const char *text, int64_t *unix_time) {
    struct tm fields = {0};
    const char *rest = strspn(text, "0123456789") == 4 ? strptime(text, "%Y-%m-%d", &fields) : NULL;
    if (rest && (*rest == 'T' || *rest == ' ')) rest = strptime(rest + 1, "%H:%M", &fields);
    if (rest && *rest == ':') rest = strptime(rest + 1, "%S", &fields);
    if (rest && *rest == '.' && isdigit((unsigned char)rest[1])) rest += 1 + strspn(rest + 1, "0123456789");
    if (rest && *rest) rest = strptime(rest, "%z", &fields);
    if (!rest || *rest) return false;
    int day = fields.tm_mday;
    long offset = fields.tm_gmtoff;
    *unix_time = timegm(&fields) - offset;
    return fields.tm_mday == day; // timegm turns 30 February into a day of March
}

bool moment_parse(const char *text, int64_t unix_now, history_moment *parsed) {
    double number = 0;
    if (number_parse(text, &number)) {
        *parsed = (history_moment){true, (int64_t)fmax(-FARTHEST_TICK, fmin(floor(number), FARTHEST_TICK))};
        return true;
    }
    if (strcmp(text, "now") == 0 || number_parse_duration(text, &number)) {
        *parsed = (history_moment){false, unix_now - (int64_t)fmin(number, (double)unix_now)};
        return true;
    }
    parsed->is_tick = false;
    return parse_date(text, &parsed->value);
}
