// Settings from the INI file and from the environment.
#include "common/log.h"
#include "common/memory.h"
#include "common/spelling.h"
#include "server/app/settings/hours.h"
#include "server/app/settings/settings.h"

#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_FILE = 1 << 20, LONGEST_LINE = 1024, VARIABLE_SIZE = 96 };

typedef struct {
    settings *settings;
    const char *at, *end;
    int line;
    char text[LONGEST_LINE]; // of the present line, which inih would cut short
    int given_on[SETTING_OWN_COUNT + SIM_MAX_SETTINGS];
    bool failed;
    failure why;
} ini_reading;

static char *trim(char *text) {
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && isblank((unsigned char)text[length - 1])) text[--length] = '\0';
    return text;
}

// Text copied from a web page brings no-break spaces, which nobody can see.
static void mend_spaces(char *text) {
    for (char *found; (found = strstr(text, "\xc2\xa0"));) {
        memmove(found, found + 1, strlen(found));
        *found = ' ';
    }
}

// Lines reach inih without their indentation, which it would take for the continuation of a value.
static char *next_line(char *out, int room, void *context) {
    ini_reading *self = context;
    if (self->failed || self->at == self->end) return NULL;
    const char *start = self->at;
    while (self->at < self->end && *self->at != '\n' && *self->at != '\r') self->at++;
    size_t length = (size_t)(self->at - start);
    if (self->end - self->at >= 2 && memcmp(self->at, "\r\n", 2) == 0) self->at++;
    if (self->at < self->end) self->at++;
    self->line++;

    if (memchr(start, '\0', length))
        self->failed = !fail(&self->why, FAILURE_BAD_REQUEST, "this is not UTF-8 text; save the file as UTF-8");
    else if (length >= sizeof self->text)
        self->failed = !fail(&self->why, FAILURE_BAD_REQUEST, "the line is over %d bytes long", LONGEST_LINE - 1);
    if (self->failed) return NULL;
    snprintf(self->text, sizeof self->text, "%.*s", (int)length, start);
    mend_spaces(self->text);
    snprintf(out, (size_t)room - 2, "%s", trim(self->text));
    return out;
}

// A word processor makes quotes curl.
static char *take_out_of_quotes(char *text, bool *is_quoted, failure *why) {
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"„", "“"}, {"«", "»"}};
    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        *is_quoted = strncmp(text, quotes[i][0], strlen(quotes[i][0])) == 0;
        if (!*is_quoted) continue;
        char *inside = text + strlen(quotes[i][0]), *closing = strstr(inside, quotes[i][1]);
        if (!closing || !strchr("#;", *trim(closing + strlen(quotes[i][1])))) {
            fail(why, FAILURE_BAD_REQUEST, "the value must end with the quote that it starts with");
            return NULL;
        }
        *closing = '\0';
        return trim(inside);
    }
    return text;
}

// Opening hours are written with semicolons too, so a comment starts only at one that no more hours follow.
static bool continues_hours(const char *text, const char *semicolon) {
    bool has_figures = strpbrk(semicolon, "0123456789") != NULL;
    if (semicolon == text || hours_are_meant(semicolon + 1)) return semicolon > text;
    if (has_figures && isblank((unsigned char)semicolon[-1]) && strchr(semicolon, ':'))
        log_warning("hours.open: '%s' is taken for a comment; start a comment with # to make that clear", semicolon);
    return has_figures && !isblank((unsigned char)semicolon[-1]);
}

// In other text, a semicolon was meant as a separator if the setting would take a comma in its place. One with no space
// on either side is part of a path or a URL.
static bool seems_to_continue(const setting *row, const char *text, const char *semicolon) {
    const char *rest = semicolon + 1 + strspn(semicolon + 1, " \t");
    if (semicolon == text || !*rest || *rest == ';' || *rest == '#') return false;
    if (!isblank((unsigned char)semicolon[-1]) && rest == semicolon + 1 && strchr(text, '/')) return true;
    char list[LONGEST_LINE];
    snprintf(list, sizeof list, "%.*s, %.*s", (int)(semicolon - text), text, (int)strcspn(rest, " \t;,"), rest);
    return row->rule.check && strcspn(rest, ":.") < strcspn(rest, " \t") && row->rule.check(list, NULL);
}

// Takes the value out of its quotes, or away from its trailing comment.
static char *bare_value(char *text, const setting *row, failure *why) {
    bool is_quoted = false, is_text = row->rule.type == SETTING_TYPE_TEXT, is_hours = row->rule.check == hours_check;
    text = take_out_of_quotes(trim(text), &is_quoted, why);
    if (is_quoted) return text;
    char *end = text;
    for (; *end; end++) {
        if (*end == '#' && (!is_text || is_hours || end == text || isblank((unsigned char)end[-1]))) break;
        if (*end != ';' || (is_hours && continues_hours(text, end))) continue;
        if (is_hours || !is_text || !seems_to_continue(row, text, end)) break;
        fail(why, FAILURE_BAD_REQUEST,
             "%s: '%.60s' would be a comment; separate values with commas, or start a comment with ' #'", row->rule.key,
             end);
        return NULL;
    }
    *end = '\0';
    return trim(text);
}

static bool read_pair(ini_reading *self, const char *section, const char *name) {
    char heading[64], key[192];
    snprintf(heading, sizeof heading, "%s", section);
    const char *prefix = strchr(name, '.') ? "" : trim(heading);
    snprintf(key, sizeof key, "%s%s%.100s", prefix, *prefix ? "." : "", name);
    setting *found = settings_find(self->settings, key, &self->why);
    if (!found) return false;
    int *first = &self->given_on[found - self->settings->all];
    if (*first)
        return fail(&self->why, FAILURE_BAD_REQUEST, "%s is also set on line %d; keep one", found->rule.key, *first);
    *first = self->line;
    const char *value = bare_value(strpbrk(self->text, "=:") + 1, found, &self->why);
    return value && setting_offer(found, value, SOURCE_FILE, &self->why);
}

static int on_pair(void *context, const char *section, const char *name, const char *value) {
    (void)value;
    ini_reading *self = context;
    self->failed = !read_pair(self, section, name);
    return !self->failed;
}

bool settings_read_text(settings *self, const char *name, const char *text, size_t size, failure *why) {
    size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    ini_reading reading = {.settings = self, .at = text + mark, .end = text + size};
    int bad_line = ini_parse_stream(next_line, &reading, on_pair, &reading);
    if (reading.failed && (bad_line == 0 || bad_line == reading.line))
        return fail(why, FAILURE_BAD_REQUEST, "%s, line %d: %s", name, reading.line, reading.why.message);
    return bad_line == 0 || fail(why, FAILURE_BAD_REQUEST,
                                 "%s, line %d: write [section] or name = value, or start a "
                                 "comment with #",
                                 name, bad_line);
}

bool settings_read_file(settings *self, const char *path, failure *why) {
    FILE *file = fopen(path, "rb");
    char *text = memory_zeroed(LARGEST_FILE + 1, 1);
    size_t size = file ? fread(text, 1, LARGEST_FILE + 1, file) : 0;
    bool read = false;
    if (!file || ferror(file))
        fail(why, FAILURE_NOT_FOUND, "cannot read the settings file %s: %s", path, strerror(errno));
    else if (size > LARGEST_FILE)
        fail(why, FAILURE_BAD_REQUEST, "%s is over a megabyte, so it is no settings file", path);
    else
        read = settings_read_text(self, path, text, size, why);
    if (file) fclose(file);
    free(text);
    return read;
}

static void name_variable(const char *key, char variable[VARIABLE_SIZE]) {
    snprintf(variable, VARIABLE_SIZE, "SHOAL_%s", key);
    for (char *letter = variable; *letter; letter++)
        *letter = isalnum((unsigned char)*letter) ? (char)toupper((unsigned char)*letter) : '_';
}

static bool read_variable(setting *row, const char *key, failure *why) {
    char variable[VARIABLE_SIZE];
    name_variable(key, variable);
    const char *text = getenv(variable);
    failure reason;
    if (!text || !*text || setting_offer(row, text, SOURCE_ENVIRONMENT, &reason)) return true;
    return fail(why, reason.code, "%s: %s", variable, reason.message);
}

// Other SHOAL_ variables belong to the client, so only a near miss is worth a word.
static void warn_of_misspelling(const settings *self, const char *entry) {
    char typed[VARIABLE_SIZE], known[VARIABLE_SIZE], nearest[VARIABLE_SIZE] = "";
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(entry, "="), entry);
    for (uint32_t i = 0; i < self->count; i++) {
        name_variable(self->all[i].rule.key, known);
        if (strcmp(typed, known) == 0) return;
        spelling guess = spelling_of(typed);
        spelling_consider(&guess, known);
        if (guess.nearest && guess.distance <= 2) memcpy(nearest, known, sizeof known);
    }
    if (*nearest) log_warning("%s is not a setting (did you mean %s?)", typed, nearest);
}

bool settings_read_environment(settings *self, failure *why) {
    for (char **entry = environ; *entry; entry++)
        if (strncmp(*entry, "SHOAL_", 6) == 0) warn_of_misspelling(self, *entry);
    for (setting *row = self->all; row < self->all + self->count; row++)
        if ((row->rule.flag && !read_variable(row, row->rule.flag, why)) || !read_variable(row, row->rule.key, why))
            return false;
    return true;
}
