#include "common/typed_text.h"

#include "common/memory.h"

#include <utf8proc.h>

enum { MINUS_SIGN = 0x2212, FIRST_FULL_WIDTH = 0xff01, LAST_FULL_WIDTH = 0xff5e };

// Unicode's own compatibility mapping would also turn 10² into 102.
static utf8proc_int32_t plain_character(utf8proc_int32_t character, void *unused) {
    (void)unused;
    utf8proc_category_t category = utf8proc_category(character);
    if (category == UTF8PROC_CATEGORY_ZS || character == '\t' || character == '\r' || character == '\n') return ' ';
    if (category == UTF8PROC_CATEGORY_PD || character == MINUS_SIGN) return '-';
    return character >= FIRST_FULL_WIDTH && character <= LAST_FULL_WIDTH ? character - FIRST_FULL_WIDTH + '!'
                                                                         : character;
}

char *typed_text_tidy(const char *text) {
    utf8proc_uint8_t *mapped = NULL;
    if (utf8proc_map_custom((const utf8proc_uint8_t *)text, 0, &mapped, UTF8PROC_NULLTERM | UTF8PROC_IGNORE,
                            plain_character, NULL) < 0)
        return memory_text_copy(text);
    char *tidy = (char *)mapped, *end = tidy;
    for (const char *at = tidy; *at; at++)
        if (*at != ' ' || (end > tidy && at[1] && at[1] != ' ')) *end++ = *at;
    *end = '\0';
    return tidy;
}
