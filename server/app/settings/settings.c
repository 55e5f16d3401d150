#include "server/app/settings/settings.h"

#include "common/history/names.h"
#include "common/memory.h"
#include "common/name.h"
#include "common/number.h"
#include "common/span.h"
#include "common/time_zone.h"
#include "common/typed_text.h"
#include "server/app/settings/hours.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static setting world_setting(uint32_t index) {
    static const setting_type types[] = {[SIM_SETTING_NUMBER] = SETTING_TYPE_NUMBER,
                                         [SIM_SETTING_WHOLE] = SETTING_TYPE_WHOLE,
                                         [SIM_SETTING_SWITCH] = SETTING_TYPE_SWITCH,
                                         [SIM_SETTING_CHOICE] = SETTING_TYPE_CHOICE};
    const sim_setting *row = sim_setting_at(index);
    setting made = {.rule = {.key = row->key, .type = types[row->type], .help = row->help, .choices = row->choices},
                    .world_index = (int32_t)index};
    if (made.rule.type == SETTING_TYPE_NUMBER || made.rule.type == SETTING_TYPE_WHOLE) {
        made.rule.least = setting_value_of(&made, row->least).number;
        made.rule.most = setting_value_of(&made, row->most).number;
    }
    made.initial = setting_value_of(&made, row->initial);
    return made;
}

settings *settings_create(void) {
    settings *self = memory_zeroed(1, sizeof *self);
    for (; self->count < SETTING_OWN_COUNT; self->count++) {
        setting *own = &self->all[self->count];
        *own = (setting){.rule = setting_rules[self->count], .world_index = -1};
        if (!setting_parse(own, own->rule.initial, &own->initial, NULL)) abort();
    }
    for (uint32_t index = 0; sim_setting_at(index); index++) self->all[self->count++] = world_setting(index);
    for (uint32_t i = 0; i < self->count; i++) self->all[i].value = self->all[i].initial;
    return self;
}

setting *settings_find(settings *self, const char *key, failure *why) {
    spelling typed = spelling_of(key);
    const char *dot = strrchr(key, '.'), *misplaced = NULL;
    for (setting *row = self->all; row < self->all + self->count; row++)
        if (name_same(row->rule.key, key)) return row;
    for (const setting *row = self->all; row < self->all + self->count; row++) {
        if (!misplaced && name_same(strchr(row->rule.key, '.') + 1, dot ? dot + 1 : key)) misplaced = row->rule.key;
        spelling_consider(&typed, row->rule.key);
    }
    if (misplaced && !(typed.nearest && typed.distance <= 2)) typed.nearest = misplaced;
    fail(why, FAILURE_NOT_FOUND, "there is no setting '%.100s'%s; `shoald config` lists them", key,
         spelling_hint(&typed));
    return NULL;
}

bool settings_are_open(const settings *self, const struct tm *local) {
    return hours_are_open(settings_text(self, SETTING_OPEN_HOURS), settings_text(self, SETTING_HOLIDAYS), local);
}

bool settings_check_hours(const settings *self, failure *why) {
    return time_zone_check(why) &&
           (*settings_text(self, SETTING_HOLIDAYS) ||
            !hours_open_on_holidays(settings_text(self, SETTING_OPEN_HOURS)) ||
            fail(why, FAILURE_BAD_REQUEST, "hours.open has hours for holidays, and hours.holidays has no dates"));
}

static setting_value canonical(const setting_rule *rule, double number) {
    setting_value value = {.number = number};
    if (rule->type == SETTING_TYPE_SWITCH)
        snprintf(value.text, sizeof value.text, "%s", number != 0 ? "on" : "off");
    else if (rule->type == SETTING_TYPE_CHOICE)
        snprintf(value.text, sizeof value.text, "%s", rule->choices[(int)number]);
    else
        snprintf(value.text, sizeof value.text, rule->type == SETTING_TYPE_WHOLE ? "%.0f" : "%.15g", number);
    return value;
}

// The shortest decimal that is still the same float, so that 0.3f reads as 0.3.
setting_value setting_value_of(const setting *self, float number) {
    char digits[32];
    int precision = 6;
    do snprintf(digits, sizeof digits, "%.*g", precision, number);
    while ((float)strtod(digits, NULL) != number && ++precision <= 9);
    return canonical(&self->rule, strtod(digits, NULL));
}

static bool has_suffix(const char *text, const char *suffix) {
    return strlen(text) >= strlen(suffix) && strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

// A share or a speed may be written as 50% or 2x, and a number of seconds as 2m.
static bool read_number(const setting_rule *rule, const char *text, double *number, failure *why) {
    if (text[0] == '0' && isdigit((unsigned char)text[1])) // octal, to some
        return fail(why, FAILURE_BAD_REQUEST, "the number '%s' is ambiguous; write it with no leading zero", text);
    if (has_suffix(rule->key, "_seconds") && span_read(text, number, NULL)) return true;
    if (rule->type == SETTING_TYPE_WHOLE) return number_read_whole(text, number, why);
    bool is_ratio = rule->most <= 1 || strcmp(rule->key, setting_rules[SETTING_SPEED].key) == 0;
    return is_ratio ? number_read_ratio(text, number, why) : number_read(text, number, NULL, why);
}

static bool parse_number(const setting_rule *rule, const char *text, double *number, failure *why) {
    bool whole = rule->type == SETTING_TYPE_WHOLE;
    failure cause = {0};
    if (read_number(rule, text, number, &cause) && *number >= rule->least && *number <= rule->most &&
        (!whole || *number == floor(*number)))
        return true;
    if (strstr(cause.message, "ambiguous")) return fail(why, FAILURE_BAD_REQUEST, "%s: %s", rule->key, cause.message);
    return fail(why, FAILURE_BAD_REQUEST, "%s must be a %snumber from %.16g to %.16g, not '%s'", rule->key,
                whole ? "whole " : "", rule->least, rule->most, text);
}

static bool parse_switch(const setting_rule *rule, const char *text, double *number, failure *why) {
    static const char *const words[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        *number = (double)(i % 2);
        if (name_same(text, words[i])) return true;
    }
    return fail(why, FAILURE_BAD_REQUEST, "%s must be on or off, not '%s'", rule->key, text);
}

static bool parse_choice(const setting_rule *rule, const char *text, double *number, failure *why) {
    *number = name_choose(text, rule->choices, rule->key, why);
    return *number >= 0;
}

// Values are shown in terminals, and printed between quotes in a settings file. Only opening hours have a use for ';'.
static bool check_plain(const setting_rule *rule, const char *text, failure *why) {
    const char *barred = rule->check == hours_check ? "\"" : "\";";
    char *printable = text_as_printable(text);
    bool is_plain = strcmp(printable, text) == 0 && !strpbrk(text, barred) && strlen(text) < SETTING_TEXT_SIZE;
    free(printable);
    for (const char *at = text; *at && !rule->is_path; at++) is_plain &= isascii(*at);
    return is_plain ||
           fail(why, FAILURE_BAD_REQUEST, "%s must be up to %d %s, without %s", rule->key, SETTING_TEXT_SIZE - 1,
                rule->is_path ? "bytes of UTF-8 text" : "plain ASCII characters", barred[1] ? "\" or ;" : "\"");
}

static bool parse_value(const setting_rule *rule, const char *text, setting_value *value, failure *why) {
    if (rule->type == SETTING_TYPE_TEXT) {
        if (!check_plain(rule, text, why)) return false;
        failure reason;
        if (rule->check && !rule->check(text, &reason))
            return fail(why, FAILURE_BAD_REQUEST, "%s: %s", rule->key, reason.message);
        *value = (setting_value){0};
        memcpy(value->text, text, strlen(text) + 1);
        return true;
    }
    double number = 0;
    bool parsed = rule->type == SETTING_TYPE_SWITCH   ? parse_switch(rule, text, &number, why)
                  : rule->type == SETTING_TYPE_CHOICE ? parse_choice(rule, text, &number, why)
                                                      : parse_number(rule, text, &number, why);
    if (parsed) *value = canonical(rule, number + 0.0); // -0 + 0 is 0
    return parsed;
}

bool setting_parse(const setting *self, const char *text, setting_value *value, failure *why) {
    if (self->rule.is_path) return parse_value(&self->rule, text, value, why);
    char *tidy = typed_text_tidy(text);
    bool parsed = parse_value(&self->rule, tidy, value, why);
    free(tidy);
    return parsed;
}

bool setting_offer(setting *self, const char *text, setting_source source, failure *why) {
    setting_value value;
    if (!setting_parse(self, text, &value, why)) return false;
    if (source < self->source) return true;
    self->value = value;
    self->source = source;
    return true;
}
