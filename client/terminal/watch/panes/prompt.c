#include "client/terminal/watch/panes/prompt.h"

#include "client/terminal/text/text.h"
#include "client/terminal/watch/panes/theme.h"

#include <string.h>
#include <utf8proc.h>

enum { HISTORY_LINES = 200 };

static json_t *lend_catalog(const invocation *call, void *catalog) {
    (void)call;
    return json_incref(catalog);
}

static void find_offers(prompt *self) {
    word_list typed;
    words_split(self->line, &typed);
    self->word_start = typed.ends_in_word ? typed.last_start : strlen(self->line);
    if (!typed.ends_in_word) typed.words[typed.count++] = "";
    json_decref(self->offers);
    self->offers = completion_find(self->program, typed.count, typed.words, lend_catalog, self->catalog);
    self->chosen = 0;
}

static const char *offer_at(const prompt *self, size_t index) {
    return json_string_value(json_array_get(self->offers, index));
}

// Does nothing if the line would grow too long.
static void replace(prompt *self, size_t from, size_t to, const char *text) {
    size_t added = strlen(text), rest = strlen(self->line + to);
    if (from + added + rest >= PROMPT_SIZE) return;
    memmove(self->line + from + added, self->line + to, rest + 1);
    for (size_t i = 0; i < added; i++) self->line[from + i] = text[i];
    self->caret = from + added;
}

void prompt_open(prompt *self, const char *start) {
    self->open = true;
    self->recalled = 0;
    replace(self, 0, strlen(self->line), start);
    find_offers(self);
}

void prompt_free(prompt *self) {
    json_decref(self->history);
    json_decref(self->offers);
}

static void take_offer(prompt *self, bool backward) {
    size_t count = json_array_size(self->offers);
    if (count == 0) return;
    self->chosen = backward ? (self->chosen > 1 ? self->chosen - 1 : count) : self->chosen % count + 1;
    buffer word = {0};
    for (const char *c = offer_at(self, self->chosen - 1); *c; c++)
        buffer_printf(&word, strchr(" \"'\\", *c) ? "\\%c" : "%c", *c);
    buffer_printf(&word, "%s", count == 1 ? " " : "");
    replace(self, self->word_start, strlen(self->line), (const char *)word.bytes);
    buffer_free(&word);
    if (count == 1) find_offers(self);
}

static void recall(prompt *self, bool older) {
    size_t count = json_array_size(self->history);
    if (self->recalled == (older ? count : 0)) return;
    if (self->recalled == 0) memcpy(self->draft, self->line, PROMPT_SIZE);
    self->recalled = older ? self->recalled + 1 : self->recalled - 1;
    const char *past = json_string_value(json_array_get(self->history, count - self->recalled));
    replace(self, 0, strlen(self->line), past ? past : self->draft);
}

static bool enter(prompt *self) {
    self->open = false;
    if (!self->line[strspn(self->line, " ")]) return false;
    if (!self->history) self->history = json_array();
    const char *last = json_string_value(json_array_get(self->history, json_array_size(self->history) - 1));
    if (!last || strcmp(last, self->line) != 0) json_array_append_new(self->history, json_string(self->line));
    if (json_array_size(self->history) > HISTORY_LINES) json_array_remove(self->history, 0);
    return true;
}

static size_t character_before(const prompt *self) {
    size_t at = self->caret > 0 ? self->caret - 1 : 0;
    while (at > 0 && (self->line[at] & 0xc0) == 0x80) at--;
    return at;
}

static size_t character_after(const prompt *self) {
    const char *rest = self->line + self->caret;
    if (*rest) text_next(&rest);
    return (size_t)(rest - self->line);
}

static size_t word_before(const prompt *self) {
    size_t at = self->caret;
    while (at > 0 && self->line[at - 1] == ' ') at--;
    while (at > 0 && self->line[at - 1] != ' ') at--;
    return at;
}

static void insert(prompt *self, int32_t key) {
    char text[5] = {0};
    if (key < ' ' || !utf8proc_codepoint_valid(key)) return;
    utf8proc_encode_char(key, (uint8_t *)text);
    replace(self, self->caret, self->caret, text);
}

bool prompt_press(prompt *self, int32_t key) {
    switch (key) {
    case PRESS_ENTER: return enter(self);
    case PRESS_TAB:
    case PRESS_SHIFT_TAB: take_offer(self, key == PRESS_SHIFT_TAB); return false;
    case PRESS_ESCAPE: self->open = false; break;
    case PRESS_UP:
    case PRESS_DOWN: recall(self, key == PRESS_UP); break;
    case PRESS_LEFT: self->caret = character_before(self); break;
    case PRESS_RIGHT: self->caret = character_after(self); break;
    case PRESS_HOME:
    case CONTROL('a'): self->caret = 0; break;
    case PRESS_END:
    case CONTROL('e'): self->caret = strlen(self->line); break;
    case PRESS_BACKSPACE:
        self->open = self->line[0] != '\0';
        replace(self, character_before(self), self->caret, "");
        break;
    case PRESS_DELETE: replace(self, self->caret, character_after(self), ""); break;
    case CONTROL('w'): replace(self, word_before(self), self->caret, ""); break;
    case CONTROL('u'): replace(self, 0, self->caret, ""); break;
    case CONTROL('k'): self->line[self->caret] = '\0'; break;
    default: insert(self, key);
    }
    find_offers(self);
    return false;
}

static void draw_offers(const prompt *self, screen *on, region area) {
    size_t first = self->chosen; // late enough for the chosen one to show
    for (int used = 0; first > 0; first--) {
        used += text_width(offer_at(self, first - 1)) + 2;
        if (used >= area.columns - 2) break;
    }
    pen line = pen_in(on, area, 0);
    for (size_t i = first; offer_at(self, i); i++) {
        bool chosen = i + 1 == self->chosen;
        if (chosen)
            screen_fill(on, (region){line.column, line.row, text_width(offer_at(self, i)) + 2, 1}, THEME_CHOSEN);
        line.bold = chosen;
        pen_write(&line, chosen ? THEME_BRIGHT : THEME_FAINT, " %s ", offer_at(self, i));
    }
}

void prompt_draw(const prompt *self, screen *on, region area) {
    draw_offers(self, on, area);
    const char *start = self->line, *caret = self->line + self->caret;
    while (start < caret && text_width(start) - text_width(caret) > area.columns - 5) text_next(&start);

    pen line = pen_in(on, area, 1);
    pen_write(&line, THEME_ACCENT, " :");
    int caret_column = line.column + text_width(start) - text_width(caret);
    pen_write(&line, THEME_BRIGHT, "%s", start);
    cell *under = screen_at(on, caret_column, line.row);
    if (!under) return;
    if (on->depth == COLOURS_NONE) under->character = '_';
    under->paper = THEME_ACCENT;
    under->ink = THEME_PANE;
}
