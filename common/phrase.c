#include "common/phrase.h"

#include "common/typed_text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static bool is_letter(char character) { return character >= 'a' && character <= 'z'; }

char *phrase_of(const char *text) {
    char *phrase = typed_text_tidy(text);
    for (char *at = phrase; *at; at++)
        if (*at >= 'A' && *at <= 'Z') *at += 'a' - 'A';
    return phrase;
}

bool phrase_advance(const char **at, const char *end) {
    assert(end >= *at);
    *at = end + (*end == ' ');
    return true;
}

bool phrase_take(const char **at, const char *alternatives) {
    for (const char *each = alternatives; *each; each += *each == '|') {
        size_t length = strcspn(each, "|");
        assert(length > 0);
        if (strncmp(*at, each, length) == 0 && !(is_letter(each[length - 1]) && is_letter((*at)[length])))
            return phrase_advance(at, *at + length);
        each += length;
    }
    return false;
}

bool phrase_take_digits(const char **at, int fewest, int most, int *number) {
    assert(fewest >= 1 && most <= 9);
    size_t length = strspn(*at, "0123456789");
    if (length < (size_t)fewest || length > (size_t)most) return false;
    *number = (int)strtol(*at, NULL, 10);
    return phrase_advance(at, *at + length);
}
