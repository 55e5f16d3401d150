#include "common/name.h"
#include "common/number.h"
#include "common/span.h"
#include "protocol/commands.h"
#include "protocol/refusal.h"

#include <math.h>
#include <string.h>

enum { LONGEST_SPECIES = 255 };

const command *command_find(const char *name, failure *why) {
    for (const command *row = commands; row < commands + COMMAND_COUNT; row++)
        if (strcmp(row->name, name) == 0) return row; // as programs write it, without the cost of folding
    spelling typed = spelling_of(name);
    for (const command *row = commands; row < commands + COMMAND_COUNT; row++)
        if (name_matches(&typed, row->name)) return row;
    fail(why, FAILURE_NOT_FOUND, "there is no command '%s'%s", name, spelling_hint(&typed));
    return NULL;
}

const command_argument *command_find_argument(const command *self, const char *name, failure *why) {
    for (const command_argument *argument = self->arguments; argument->name; argument++)
        if (strcmp(argument->name, name) == 0) return argument;
    spelling typed = spelling_of(name);
    for (const command_argument *argument = self->arguments; argument->name; argument++)
        if (name_matches(&typed, argument->name)) return argument;
    fail(why, FAILURE_BAD_REQUEST, "%s takes no '%s'%s", self->name, name, spelling_hint(&typed));
    return NULL;
}

double command_coordinate(const json_t *value, double extent) {
    if (json_is_number(value)) return json_number_value(value);
    double percent = 0;
    number_unit unit = NUMBER_PERCENT;
    number_read(json_string_value(value), &percent, &unit, NULL);
    return fmin(extent * percent / 100, extent - 1);
}

static json_t *json_of_number(double number) {
    return number == floor(number) && fabs(number) < 0x1p53 ? json_integer((json_int_t)number) : json_real(number);
}

// Each of the readers returns the value in its clean form, or NULL with what the argument must be in `why`.

static json_t *read_text(const command_argument *argument, json_t *value, failure *why) {
    if (json_is_integer(value)) return json_sprintf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (json_string_length(value) > 0 && (double)json_string_length(value) <= argument->most) return json_incref(value);
    fail(why, FAILURE_BAD_REQUEST, "%s must be UTF-8 text of 1 to %g bytes", argument->name, argument->most);
    return NULL;
}

static bool read_typed_number(const command_argument *argument, const char *text, double *number, failure *why) {
    switch (argument->type) {
    case ARGUMENT_WHOLE: return number_read_whole(text + (*text == '#'), number, why);
    case ARGUMENT_RATIO: return number_read_ratio(text, number, why);
    case ARGUMENT_SECONDS: return number_read(text, number, NULL, NULL) || span_read(text, number, why);
    default: return number_read(text, number, NULL, why);
    }
}

static json_t *read_number(const command_argument *argument, json_t *value, failure *why) {
    bool whole = argument->type == ARGUMENT_WHOLE;
    double number = json_number_value(value);
    failure unread = {0};
    bool is_number = json_is_number(value) ||
                     (json_is_string(value) && read_typed_number(argument, json_string_value(value), &number, &unread));
    bool is_in_range = number >= argument->least && number <= argument->most;
    if (is_number && is_in_range && (!whole || number == floor(number))) return json_of_number(number);
    fail(why, FAILURE_BAD_REQUEST, "%s must be a %snumber from %.16g to %.16g%s%s", argument->name,
         whole ? "whole " : "", argument->least, argument->most, *unread.message ? ": " : "", unread.message);
    if (is_number && !is_in_range) refuse_out_of_range(why, argument->name, argument->least, argument->most);
    return NULL;
}

static json_t *read_coordinate(const command_argument *argument, json_t *value, failure *why) {
    if (json_is_number(value)) return json_incref(value);
    double number = 0;
    number_unit unit = NUMBER_PLAIN;
    failure unread = {0};
    if (json_is_string(value) && number_read(json_string_value(value), &number, &unit, &unread)) {
        if (unit == NUMBER_PLAIN) return json_of_number(number);
        if (unit == NUMBER_PERCENT && number >= 0 && number <= 100) return json_sprintf("%.15g%%", number);
    }
    fail(why, FAILURE_BAD_REQUEST, "%s must be a number of units, or from 0%% to 100%%%s%s", argument->name,
         *unread.message ? ": " : "", unread.message);
    return NULL;
}

// Text stays text, even "#16": only the history knows whether a species is called that.
static json_t *read_id_or_name(const command_argument *argument, json_t *value, failure *why) {
    double id = json_number_value(value);
    if (json_is_number(value) ? id >= argument->least && id <= argument->most && id == floor(id)
                              : json_string_length(value) > 0 && json_string_length(value) <= LONGEST_SPECIES)
        return json_incref(value);
    fail(why, FAILURE_BAD_REQUEST, "%s must be the id or the name of %s", argument->name,
         strcmp(argument->choices, "events") == 0 ? "an event" : "a species");
    return NULL;
}

static json_t *read_setting_value(const command_argument *argument, json_t *value, failure *why) {
    bool fits = json_is_string(value) && (double)json_string_length(value) <= argument->most;
    if (fits || json_is_number(value) || json_is_boolean(value)) return json_incref(value);
    fail(why, FAILURE_BAD_REQUEST, "%s must be a number, a boolean or text of up to %g bytes", argument->name,
         argument->most);
    return NULL;
}

static bool add_gene(json_t *genes, const char *name, json_t *value, failure *why) {
    enum { LONGEST_GENE = 40 };
    char label[LONGEST_GENE + sizeof "the gene "];
    if (!*name || strlen(name) > LONGEST_GENE)
        return fail(why, FAILURE_BAD_REQUEST, "a gene's name must have 1 to %d bytes", LONGEST_GENE);
    snprintf(label, sizeof label, "the gene %s", name);
    failure cause;
    json_t *read = read_number(&(command_argument){label, .type = ARGUMENT_RATIO, .most = 1}, value, &cause);
    return json_object_set_new(genes, name, read) == 0 || fail(why, FAILURE_BAD_REQUEST, "%s", cause.message);
}

static bool add_typed_gene(json_t *genes, const char *text, failure *why) {
    size_t length = strcspn(text, "=:");
    if (!text[length]) return fail(why, FAILURE_BAD_REQUEST, "a gene is given as NAME=VALUE, such as bulk=0.3");
    json_t *name = json_stringn(text, length), *value = json_string(text + length + 1);
    bool added = add_gene(genes, json_string_value(name), value, why);
    json_decref(name);
    json_decref(value);
    return added;
}

// Only the server knows the genes' names.
static json_t *read_genes(const command_argument *argument, json_t *value, failure *why) {
    json_t *genes = json_object(), *each = NULL;
    bool sound = json_is_string(value)
                     ? add_typed_gene(genes, json_string_value(value), why)
                     : (json_is_object(value) && (double)json_object_size(value) <= argument->most) ||
                           fail(why, FAILURE_BAD_REQUEST, "%s must be a map of up to %g names to numbers from 0 to 1",
                                argument->name, argument->most);
    const char *name = NULL;
    json_object_foreach(value, name, each) sound = sound && add_gene(genes, name, each, why);
    if (sound) return genes;
    json_decref(genes);
    return NULL;
}

static json_t *read_value(const command_argument *argument, json_t *value, failure *why) {
    static json_t *(*const readers[])(const command_argument *, json_t *, failure *) = {
        [ARGUMENT_TEXT] = read_text,
        [ARGUMENT_NUMBER] = read_number,
        [ARGUMENT_WHOLE] = read_number,
        [ARGUMENT_RATIO] = read_number,
        [ARGUMENT_SECONDS] = read_number,
        [ARGUMENT_COORDINATE] = read_coordinate,
        [ARGUMENT_ID_OR_NAME] = read_id_or_name,
        [ARGUMENT_VALUE] = read_setting_value,
        [ARGUMENT_GENES] = read_genes,
    };
    json_t *read = readers[argument->type](argument, value, why);
    if (!read && why && !why->reason.name) refuse_named(why, "bad_value", argument->name);
    return read;
}

// A template whose variable is unset gives empty text.
static bool is_left_out(const command_argument *argument, const json_t *value) {
    return json_is_null(value) ||
           (argument->type != ARGUMENT_VALUE && json_is_string(value) && !json_string_length(value));
}

static bool read_arguments(const command *self, const json_t *args, json_t *read, failure *why) {
    if (args && !json_is_null(args) && !json_is_object(args))
        return fail(why, FAILURE_BAD_REQUEST, "args must be a map of names to values");
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)args, name, value) {
        const command_argument *argument = command_find_argument(self, name, why);
        if (!argument) return false;
        if (is_left_out(argument, value)) continue;
        if (json_object_get(read, argument->name))
            return fail(why, FAILURE_BAD_REQUEST, "%s was given %s twice", self->name, argument->name);
        if (json_object_set_new(read, argument->name, read_value(argument, value, why)) != 0) return false;
    }
    for (const command_argument *argument = self->arguments; argument->name; argument++)
        if (argument->form == ARGUMENT_REQUIRED && !json_object_get(read, argument->name))
            return fail(why, FAILURE_BAD_REQUEST, "%s needs %s: %s", self->name, argument->name, argument->help);
    return !json_object_get(read, "x") == !json_object_get(read, "y") ||
           fail(why, FAILURE_BAD_REQUEST, "%s needs both x and y, or neither", self->name);
}

json_t *command_read_arguments(const command *self, const json_t *args, failure *why) {
    json_t *read = json_object();
    if (read_arguments(self, args, read, why)) return read;
    json_decref(read);
    return NULL;
}

bool command_check(const command *self, const json_t *args, failure *why) {
    json_t *read = command_read_arguments(self, args, why);
    json_decref(read);
    return read != NULL;
}

json_t *command_parse_argument(const command_argument *argument, const char *word, failure *why) {
    json_t *typed = json_string(word), *read = read_value(argument, typed, why);
    json_decref(typed);
    if (!read && why && !strchr(why->message, '\'')) fail(why, why->code, "%s, not '%s'", why->message, word);
    return read;
}
