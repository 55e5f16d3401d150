#include "common/name.h"

#include "common/memory.h"
#include "common/typed_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static bool is_ascii(const char *text) {
    for (; *text; text++)
        if ((unsigned char)*text >= 0x80) return false;
    return true;
}

// Unicode does not take these letters apart, though people type them without their strokes.
static utf8proc_int32_t plain_character(utf8proc_int32_t character, void *unused) {
    (void)unused;
    utf8proc_category_t category = utf8proc_category(character);
    if (category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_PD) return ' ';
    switch (utf8proc_tolower(character)) {
    case U'ø': return 'o';
    case U'ł': return 'l';
    case U'đ': return 'd';
    case U'ı': return 'i';
    case U'’': return '\'';
    default: return character;
    }
}

static char *without_accents(const char *name) {
    const utf8proc_option_t options = UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                      UTF8PROC_IGNORE | UTF8PROC_STRIPMARK;
    utf8proc_uint8_t *mapped = NULL;
    if (!is_ascii(name))
        utf8proc_map_custom((const utf8proc_uint8_t *)name, 0, &mapped, options, plain_character, NULL);
    return mapped ? (char *)mapped : memory_text_copy(name);
}

char *name_fold(const char *name) {
    char *folded = without_accents(name), *end = folded;
    for (const char *at = folded; *at; at++)
        if (!strchr(" \t-_", *at)) *end++ = *at >= 'A' && *at <= 'Z' ? (char)(*at - 'A' + 'a') : *at;
    *end = '\0';
    return folded;
}

bool name_same(const char *a, const char *b) {
    if (strcmp(a, b) == 0) return true;
    char *first = name_fold(a), *second = name_fold(b);
    bool same = *first && strcmp(first, second) == 0;
    free(first);
    free(second);
    return same;
}

bool name_matches(spelling *typed, const char *candidate) {
    if (name_same(typed->typed, candidate)) return true;
    spelling_consider(typed, candidate);
    return false;
}

void name_append_choices(buffer *to, const char *const *choices) {
    buffer_printf(to, "%s", "");
    for (const char *const *choice = choices; *choice; choice++)
        buffer_printf(to, "%s%s", choice == choices ? "" : choice[1] ? ", " : " or ", *choice);
}

int name_choose(const char *typed, const char *const *choices, const char *what, failure *why) {
    spelling guess = spelling_of(typed);
    for (int i = 0; choices[i]; i++)
        if (name_matches(&guess, choices[i])) return i;
    buffer listed = {0};
    name_append_choices(&listed, choices);
    fail(why, FAILURE_BAD_REQUEST, "%s must be %s, not '%.100s'%s", what, (char *)listed.bytes, typed,
         spelling_hint(&guess));
    buffer_free(&listed);
    return -1;
}

bool name_read_id(const char *text, int64_t *id) {
    char *tidy = typed_text_tidy(text);
    const char *mark = strrchr(tidy, '#');
    const char *digits = mark && (mark == tidy || mark[-1] == ' ') ? mark + 1
                         : tolower((unsigned char)*tidy) == 's'    ? tidy + 1
                                                                   : tidy;
    bool is_id = *digits && !digits[strspn(digits, "0123456789")];
    if (is_id) *id = strtoll(digits, NULL, 10);
    free(tidy);
    return is_id;
}
