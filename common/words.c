#include "common/words.h"

#include <string.h>

bool words_split(const char *line, word_list *found) {
    *found = (word_list){0};
    char *end = found->text, quote = 0;
    for (const char *c = line; *c; c++) {
        if (*c == ' ' && !quote) {
            end += found->ends_in_word;
            found->ends_in_word = false;
            continue;
        }
        if (!found->ends_in_word) {
            if (found->count + 1 == WORDS_MOST) return false;
            found->words[found->count++] = end;
            found->last_start = (size_t)(c - line);
            found->ends_in_word = true;
        }
        if (quote ? *c == quote : *c == '"' || *c == '\'')
            quote = quote ? 0 : *c;
        else
            *end++ = *c == '\\' && quote != '\'' && c[1] ? *++c : *c;
    }
    return !quote;
}

void words_append(buffer *line, const char *word) {
    const char *quote = !*word || strpbrk(word, " \"'\\") ? "\"" : "";
    buffer_printf(line, "%s%s", line->size ? " " : "", quote);
    for (; *word; word++) buffer_printf(line, "%s%c", strchr("\"\\", *word) ? "\\" : "", *word);
    buffer_printf(line, "%s", quote);
}
