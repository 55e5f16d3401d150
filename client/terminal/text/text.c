#include "client/terminal/text/text.h"

#include "common/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xfffd, TICKS_PER_SECOND = 60 };

static bool steers_terminal(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    bool overrides_direction =
        (character >= 0x202a && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP ||
           overrides_direction;
}

int32_t text_next(const char **text) {
    int32_t character = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)*text, (utf8proc_ssize_t)strnlen(*text, 4), &character);
    *text += size > 0 ? size : 1;
    return size <= 0 || steers_terminal(character) ? REPLACEMENT : character;
}

int text_character_width(int32_t character) { return utf8proc_charwidth(character); }

int text_width(const char *text) {
    int width = 0;
    while (*text) width += text_character_width(text_next(&text));
    return width;
}

void text_append_safe(buffer *to, const char *text) {
    while (*text) {
        uint8_t *end = buffer_reserve(to, 4);
        to->size += (size_t)utf8proc_encode_char(text_next(&text), end);
    }
    *buffer_reserve(to, 1) = '\0';
}

short_text text_count(int64_t count) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRId64, count);
    short_text grouped = {{0}};
    char *end = grouped.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && digits[i - 1] != '-' && (length - i) % 3 == 0) *end++ = ',';
        *end++ = digits[i];
    }
    return grouped;
}

short_text text_duration(double seconds) {
    static const struct {
        int64_t seconds;
        char symbol;
    } units[] = {{86400, 'd'}, {3600, 'h'}, {60, 'm'}, {1, 's'}};
    int64_t whole = seconds > 0 && seconds < 1e15 ? (int64_t)seconds : 0;
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && whole < units[unit].seconds) unit++;

    short_text result;
    int length =
        snprintf(result.text, sizeof result.text, "%" PRId64 "%c", whole / units[unit].seconds, units[unit].symbol);
    int rest = unit + 1 < COUNT_OF(units) ? (int)(whole % units[unit].seconds / units[unit + 1].seconds) : 0;
    if (rest > 0)
        snprintf(result.text + length, sizeof result.text - (size_t)length, " %d%c", rest, units[unit + 1].symbol);
    return result;
}

short_text text_ticks(int64_t ticks) { return text_duration((double)ticks / TICKS_PER_SECOND); }

short_text text_bytes(double bytes) {
    static const char *const units[] = {"B", "kB", "MB", "GB", "TB"};
    size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < COUNT_OF(units); unit++) bytes /= 1000;
    short_text result;
    snprintf(result.text, sizeof result.text, "%.*f %s", unit > 0, bytes, units[unit]);
    return result;
}

static int part_of(double share, int parts) { return (int)fmin(fmax(share * parts, 0), parts - 1); }

short_text text_time_of_day(double share) {
    int minutes = part_of(share, 24 * 60);
    short_text result;
    snprintf(result.text, sizeof result.text, "%02d:%02d", minutes / 60, minutes % 60);
    return result;
}

const char *text_season(double share) {
    static const char *const seasons[] = {"spring", "summer", "autumn", "winter"};
    return seasons[part_of(share, COUNT_OF(seasons))];
}
