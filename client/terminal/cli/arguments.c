#include "client/terminal/cli/arguments.h"

#include "client/terminal/cli/help.h"
#include "common/number.h"
#include "common/spelling.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static json_t *read_choice(const parameter *wanted, const char *word, failure *why) {
    spelling typed = spelling_of(word);
    buffer listed = {0};
    for (const char *const *choice = wanted->choices; *choice; choice++) {
        if (strcmp(*choice, word) == 0) return json_string(word);
        spelling_consider(&typed, *choice);
    }
    help_append_choices(&listed, wanted);
    fail(why, FAILURE_BAD_REQUEST, "%s must be %s, not '%s'%s", wanted->name, listed.bytes, word,
         spelling_hint(&typed));
    buffer_free(&listed);
    return NULL;
}

static json_t *read_value(const parameter *wanted, const char *word, failure *why) {
    double number = 0;
    if (wanted->type == PARAMETER_DURATION) {
        if (number_parse(word, &number) || number_parse_duration(word, &number)) return json_real(number);
        fail(why, FAILURE_BAD_REQUEST, "%s must be seconds or a time such as 90m, not '%s'", wanted->name, word);
        return NULL;
    }
    if (wanted->rules) return command_parse_argument(wanted->rules, word, why);
    if (wanted->choices) return read_choice(wanted, word, why);
    if (wanted->type == PARAMETER_WHOLE) {
        if (number_parse(word, &number) && number >= 0 && number < 0x1p53 && number == floor(number))
            return json_integer((json_int_t)number);
        fail(why, FAILURE_BAD_REQUEST, "%s must be a whole number, not '%s'", wanted->name, word);
        return NULL;
    }
    // A file's name is any bytes, and is never sent.
    json_t *text = !*word ? NULL : wanted->type == PARAMETER_FILE ? json_string_nocheck(word) : json_string(word);
    if (!text) fail(why, FAILURE_BAD_REQUEST, "%s must be UTF-8 text, and not empty", wanted->name);
    return text;
}

static bool is_common(const parameter *wanted) {
    FOR_EACH_PARAMETER(each, common_parameters) if (each == wanted) return true;
    return false;
}

static bool accept(command_line *line, const parameter *wanted, const char *word, failure *why) {
    json_t *value = word ? read_value(wanted, word, why) : json_true();
    line->awaited = NULL;
    return value && json_object_set_new(is_common(wanted) ? line->common : line->call.args, wanted->name, value) == 0;
}

static const parameter *find_flag(const command_line *line, const char *name, failure *why) {
    // It stands in for --url, so it may come before the command as that does.
    static const parameter db = DB_PARAMETER;
    if (!line->entry && strcmp(name, db.name) == 0) return &db;
    const parameter *lists[] = {line->entry ? line->entry->declared.parameters : NULL, common_parameters};
    spelling typed = spelling_of(name);
    for (size_t i = !line->entry; i < 2; i++) {
        FOR_EACH_PARAMETER(each, lists[i]) {
            if (each->positional) continue;
            if (strcmp(each->name, name) == 0) return each;
            spelling_consider(&typed, each->name);
        }
    }
    const char *owner = line->entry ? line->entry->declared.name : "shoal";
    if (typed.nearest)
        fail(why, FAILURE_BAD_REQUEST, "%s has no flag --%s (did you mean --%s?)", owner, name, typed.nearest);
    else
        fail(why, FAILURE_BAD_REQUEST, "%s has no flag --%s%s", owner, name,
             line->entry ? "" : "; a command's own flags follow its name");
    return NULL;
}

static bool read_flag(command_line *line, const char *word, failure *why) {
    if (strcmp(word, "-h") == 0) word = "--help";
    word += strspn(word, "-");
    const char *equals = strchr(word, '=');
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);

    const parameter *flag = find_flag(line, name, why);
    if (!flag) return false;
    if (flag->type == PARAMETER_SWITCH)
        return equals ? fail(why, FAILURE_BAD_REQUEST, "--%s takes no value", name) : accept(line, flag, NULL, why);
    line->awaited = flag;
    return !equals || accept(line, flag, equals + 1, why);
}

static const parameter *positional_from(const parameter *first) {
    FOR_EACH_PARAMETER(each, first) if (each->positional) return each;
    return NULL;
}

static bool read_positional(command_line *line, const char *word, failure *why) {
    if (!line->entry && strcmp(word, "help") == 0) return read_flag(line, "--help", why);
    if (!line->entry) {
        line->entry = catalogue_find(word, why);
        if (!line->entry) return false;
        line->call.command = &line->entry->declared;
        line->next_positional = positional_from(line->call.command->parameters);
        return !invocation_has(&line->call, "db") || find_flag(line, "db", why);
    }
    const parameter *wanted = line->next_positional;
    if (!wanted)
        return fail(why, FAILURE_BAD_REQUEST, "'%s' is one argument too many; quote a name that has spaces", word);
    line->next_positional = positional_from(wanted + 1);
    return accept(line, wanted, word, why);
}

// A negative number is a value.
static bool is_flag(const char *word) {
    return word[0] == '-' && word[1] && word[1] != '.' && !isdigit((unsigned char)word[1]);
}

bool arguments_read(command_line *line, size_t count, char *const *words, failure *why) {
    *line = (command_line){.call.args = json_object(), .common = json_object()};
    bool read = true, flags_ended = false;
    for (size_t i = 0; read && i < count; i++) {
        if (line->awaited)
            read = accept(line, line->awaited, words[i], why);
        else if (flags_ended || !is_flag(words[i]))
            read = read_positional(line, words[i], why);
        else if (strcmp(words[i], "--") == 0)
            flags_ended = true;
        else
            read = read_flag(line, words[i], why);
    }
    line->wants_help = json_object_get(line->common, "help");
    line->wants_version = json_object_get(line->common, "version");
    line->call.json = json_object_get(line->common, "json");
    line->call.url = json_string_value(json_object_get(line->common, "url"));
    line->call.token_file = json_string_value(json_object_get(line->common, "token-file"));
    line->call.ca_file = json_string_value(json_object_get(line->common, "ca-file"));
    return read;
}

bool arguments_check_complete(const command_line *line, failure *why) {
    if (line->awaited)
        return fail(why, FAILURE_BAD_REQUEST, "--%s needs a value: %s", line->awaited->name, line->awaited->help);
    if (!line->entry) return fail(why, FAILURE_BAD_REQUEST, "name a command");

    const subcommand *declared = line->call.command;
    FOR_EACH_PARAMETER(each, declared->parameters) {
        if (each->alone && invocation_has(&line->call, each->name))
            return json_object_size(line->call.args) == 1 ||
                   fail(why, FAILURE_BAD_REQUEST, "--%s takes no other arguments", each->name);
    }
    FOR_EACH_PARAMETER(each, declared->parameters) {
        bool needed = each->required || (strcmp(each->name, "y") == 0 && invocation_has(&line->call, "x"));
        if (needed && !invocation_has(&line->call, each->name))
            return fail(why, FAILURE_BAD_REQUEST, "%s needs %s: %s", declared->name, help_label(each).text, each->help);
    }
    return !line->entry->served || command_check(line->entry->served, line->call.args, why);
}

void arguments_release(command_line *line) {
    json_decref(line->call.args);
    json_decref(line->common);
}
