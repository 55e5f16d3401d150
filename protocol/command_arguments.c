#include "common/number.h"
#include "common/spelling.h"
#include "protocol/commands.h"
#include "protocol/refusal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const command *command_find(const char *name, failure *why) {
    spelling typed = spelling_of(name);
    for (const command *row = commands; row < commands + COMMAND_COUNT; row++) {
        if (strcmp(row->name, name) == 0) return row;
        spelling_consider(&typed, row->name);
    }
    fail(why, FAILURE_NOT_FOUND, "there is no command '%s'%s", name, spelling_hint(&typed));
    return NULL;
}

const command_argument *command_find_argument(const command *self, const char *name, failure *why) {
    spelling typed = spelling_of(name);
    for (const command_argument *argument = self->arguments; argument->name; argument++) {
        if (strcmp(argument->name, name) == 0) return argument;
        spelling_consider(&typed, argument->name);
    }
    fail(why, FAILURE_BAD_REQUEST, "%s takes no '%s'%s", self->name, name, spelling_hint(&typed));
    return NULL;
}

static bool read_percentage(const json_t *value, double *percent) {
    char digits[32];
    size_t length = json_string_length(value);
    if (length < 2 || length > sizeof digits || json_string_value(value)[length - 1] != '%') return false;
    snprintf(digits, sizeof digits, "%.*s", (int)length - 1, json_string_value(value));
    return number_parse(digits, percent) && *percent >= 0 && *percent <= 100;
}

double command_coordinate(const json_t *value, double extent) {
    double percent = 0;
    return read_percentage(value, &percent) ? fmin(extent * percent / 100, extent - 1) : json_number_value(value);
}

static bool is_in_range(const command_argument *argument, const json_t *value, bool whole) {
    double number = json_number_value(value);
    return json_is_number(value) && number >= argument->least && number <= argument->most &&
           (!whole || number == floor(number));
}

static bool is_text(const json_t *value, double longest) {
    return json_string_length(value) > 0 && (double)json_string_length(value) <= longest;
}

static bool check_value(const command_argument *argument, const json_t *value, failure *why) {
    const char *name = argument->name;
    bool whole = argument->type == ARGUMENT_WHOLE;
    double percent = 0;
    switch (argument->type) {
    case ARGUMENT_TEXT:
        return is_text(value, argument->most) ||
               fail(why, FAILURE_BAD_REQUEST, "%s must be UTF-8 text of 1 to %g bytes", name, argument->most);
    case ARGUMENT_NUMBER:
    case ARGUMENT_WHOLE:
        return is_in_range(argument, value, whole) ||
               fail(why, FAILURE_BAD_REQUEST, "%s must be a %snumber from %.16g to %.16g", name, whole ? "whole " : "",
                    argument->least, argument->most);
    case ARGUMENT_COORDINATE:
        return json_is_number(value) || read_percentage(value, &percent) ||
               fail(why, FAILURE_BAD_REQUEST, "%s must be a number of units, or from 0%% to 100%%", name);
    case ARGUMENT_SPECIES:
        return is_in_range(argument, value, true) || is_text(value, 255) ||
               fail(why, FAILURE_BAD_REQUEST, "%s must be the id or the name of a species", name);
    case ARGUMENT_VALUE: break;
    }
    bool fits = json_is_string(value) && (double)json_string_length(value) <= argument->most;
    return fits || json_is_number(value) || json_is_boolean(value) ||
           fail(why, FAILURE_BAD_REQUEST, "%s must be a number, a boolean or text of up to %g bytes", name,
                argument->most);
}

static bool is_given(const json_t *args, const char *name) {
    const json_t *value = json_object_get(args, name);
    return value && !json_is_null(value);
}

bool command_check(const command *self, const json_t *args, failure *why) {
    if (args && !json_is_null(args) && !json_is_object(args))
        return fail(why, FAILURE_BAD_REQUEST, "args must be a map of names to values");
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)args, name, value) {
        const command_argument *argument = command_find_argument(self, name, why);
        if (!argument) return false;
        if (json_is_null(value) || check_value(argument, value, why)) continue;
        bool is_ranged =
            json_is_number(value) && (argument->type == ARGUMENT_NUMBER || argument->type == ARGUMENT_WHOLE);
        return is_ranged ? refuse_out_of_range(why, argument->name, argument->least, argument->most)
                         : refuse_named(why, "bad_value", argument->name);
    }
    for (const command_argument *argument = self->arguments; argument->name; argument++)
        if (argument->form == ARGUMENT_REQUIRED && !is_given(args, argument->name))
            return fail(why, FAILURE_BAD_REQUEST, "%s needs %s: %s", self->name, argument->name, argument->help);
    return is_given(args, "x") == is_given(args, "y") ||
           fail(why, FAILURE_BAD_REQUEST, "%s needs both x and y, or neither", self->name);
}

json_t *command_read_arguments(const command *self, const json_t *args, failure *why) {
    if (!command_check(self, args, why)) return NULL;
    json_t *read = json_object();
    for (const command_argument *argument = self->arguments; argument->name; argument++)
        if (is_given(args, argument->name))
            json_object_set(read, argument->name, json_object_get(args, argument->name));
    return read;
}

static json_t *value_of_word(argument_type type, const char *word) {
    double number = 0;
    bool may_be_number = type != ARGUMENT_TEXT && type != ARGUMENT_VALUE &&
                         (type != ARGUMENT_SPECIES || strspn(word, "0123456789") == strlen(word));
    if (!may_be_number || !number_parse(word, &number)) return json_string(word);
    return number == floor(number) && fabs(number) < 0x1p53 ? json_integer((json_int_t)number) : json_real(number);
}

json_t *command_parse_argument(const command_argument *argument, const char *word, failure *why) {
    json_t *value = value_of_word(argument->type, word);
    if (check_value(argument, value, why)) return value;
    json_decref(value);
    if (why) fail(why, why->code, "%s, not '%s'", why->message, word);
    return NULL;
}
