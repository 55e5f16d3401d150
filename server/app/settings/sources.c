// Settings from the INI file and from the environment.
#include "common/log.h"
#include "common/memory.h"
#include "common/spelling.h"
#include "server/app/settings/event_list.h"
#include "server/app/settings/holidays.h"
#include "server/app/settings/hours.h"
#include "server/app/settings/ini_file.h"
#include "server/app/settings/settings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { VARIABLE_SIZE = 96 };

// A word processor makes quotes curl.
static char *take_out_of_quotes(char *text, bool *is_quoted, failure *why) {
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"„", "“"}, {"«", "»"}};
    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        *is_quoted = strncmp(text, quotes[i][0], strlen(quotes[i][0])) == 0;
        if (!*is_quoted) continue;
        char *inside = text + strlen(quotes[i][0]), *closing = strstr(inside, quotes[i][1]);
        if (!closing || !strchr("#;", *ini_trim(closing + strlen(quotes[i][1])))) {
            fail(why, FAILURE_BAD_REQUEST, "the value must end with the quote that it starts with");
            return NULL;
        }
        *closing = '\0';
        return ini_trim(inside);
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
    char list[INI_LONGEST_LINE];
    if (row->rule.check == holidays_check || row->rule.check == event_list_check) {
        snprintf(list, sizeof list, "%.*s, %.*s", (int)(semicolon - text), text, (int)strcspn(rest, ";,#"), rest);
        return row->rule.check(list, NULL);
    }
    snprintf(list, sizeof list, "%.*s, %.*s", (int)(semicolon - text), text, (int)strcspn(rest, " \t;,"), rest);
    return row->rule.check && strcspn(rest, ":.") < strcspn(rest, " \t") && row->rule.check(list, NULL);
}

// Takes the value out of its quotes, or away from its trailing comment.
static char *bare_value(char *text, const setting *row, failure *why) {
    bool is_quoted = false, is_text = row->rule.type == SETTING_TYPE_TEXT, is_hours = row->rule.check == hours_check;
    text = take_out_of_quotes(ini_trim(text), &is_quoted, why);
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
    return ini_trim(text);
}

typedef struct {
    settings *settings;
    int given_on[SETTING_OWN_COUNT + SIM_MAX_SETTINGS];
} settings_reading;

static bool read_pair(void *context, const ini_pair *pair, failure *why) {
    settings_reading *self = context;
    char key[192];
    const char *prefix = strchr(pair->name, '.') ? "" : pair->section;
    snprintf(key, sizeof key, "%.64s%s%.100s", prefix, *prefix ? "." : "", pair->name);
    setting *found = settings_find(self->settings, key, why);
    if (!found) return false;
    int *first = &self->given_on[found - self->settings->all];
    if (*first) return fail(why, FAILURE_BAD_REQUEST, "%s is also set on line %d; keep one", found->rule.key, *first);
    *first = pair->line;
    ini_mend_spaces(pair->value);
    const char *value = bare_value(pair->value, found, why);
    return value && setting_offer(found, value, SOURCE_FILE, why);
}

bool settings_read_text(settings *self, const char *name, const char *text, size_t size, failure *why) {
    return ini_read_text(name, text, size, read_pair, &(settings_reading){.settings = self}, why);
}

bool settings_read_file(settings *self, const char *path, failure *why) {
    return ini_read_file(path, "settings file", read_pair, &(settings_reading){.settings = self}, why);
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
