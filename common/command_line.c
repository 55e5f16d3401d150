#include "common/command_line.h"

#include "common/name.h"
#include "common/number.h"
#include "common/span.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

static json_t *read_number(const parameter *wanted, const char *word, failure *why) {
    double number = 0;
    failure cause;
    if (wanted->type == PARAMETER_SPAN ? !span_read(word, &number, &cause) : !number_read_whole(word, &number, &cause))
        fail(why, FAILURE_BAD_REQUEST, "%s%s: %s", wanted->positional ? "" : "--", wanted->name, cause.message);
    else if (number < 0 || number >= 0x1p53)
        fail(why, FAILURE_BAD_REQUEST, "%s is too %s: %s", wanted->name, number < 0 ? "small" : "large", word);
    else
        return wanted->type == PARAMETER_SPAN ? json_real(number) : json_integer((json_int_t)number);
    return NULL;
}

static json_t *read_value(const parameter *wanted, const char *word, failure *why) {
    if (wanted->type == PARAMETER_SWITCH) return json_true();
    if (wanted->read) return wanted->read(wanted, word, why);
    if (wanted->type == PARAMETER_WHOLE || wanted->type == PARAMETER_SPAN) return read_number(wanted, word, why);
    if (wanted->choices) {
        int choice = name_choose(word, wanted->choices, wanted->name, why);
        return choice < 0 ? NULL : json_string(wanted->choices[choice]);
    }
    json_t *text = !*word ? NULL : wanted->type == PARAMETER_FILE ? json_string_nocheck(word) : json_string(word);
    if (!text) fail(why, FAILURE_BAD_REQUEST, "%s must be UTF-8 text, and not empty", wanted->name);
    return text;
}

static const parameter *find_in(const parameter *list, const char *name) {
    FOR_EACH_PARAMETER(each, list) if (name_same(each->name, name)) return each;
    return NULL;
}

static const parameter *find_own(const program_syntax *program, const command_syntax *command, const char *name) {
    const parameter *found = find_in(command->parameters, name);
    for (const char *const(*pair)[2] = program->synonyms; !found && pair && (*pair)[0]; pair++)
        for (int side = 0; side < 2 && !found; side++)
            if (name_same((*pair)[side], name)) found = find_in(command->parameters, (*pair)[!side]);
    return found;
}

// With no command, it takes a flag of any command.
static const parameter *find_flag(const program_syntax *program, const command_syntax *command, const char *name) {
    const parameter *found = find_in(program->common, name);
    if (!found && command) return find_own(program, command, name);
    for (size_t i = 0; !found && program->command_at(i); i++) found = find_own(program, program->command_at(i), name);
    return found;
}

static bool refuse_flag(const command_line *line, const char *name, failure *why) {
    const char *owner = line->command ? line->command->name : line->program->name;
    if (find_flag(line->program, NULL, name)) return fail(why, FAILURE_BAD_REQUEST, "%s takes no --%s", owner, name);
    spelling typed = spelling_of(name);
    const parameter *lists[] = {line->command ? line->command->parameters : NULL, line->program->common};
    for (size_t i = !line->command; i < 2; i++) FOR_EACH_PARAMETER(each, lists[i]) {
            if (!each->positional) spelling_consider(&typed, each->name);
        }
    if (!typed.nearest) return fail(why, FAILURE_BAD_REQUEST, "%s has no flag --%s", owner, name);
    return fail(why, FAILURE_BAD_REQUEST, "%s has no flag --%s (did you mean '--%s'?)", owner, name, typed.nearest);
}

static const parameter *first_open_positional(const command_line *line) {
    if (!line->command) return NULL;
    FOR_EACH_PARAMETER(each, line->command->parameters) {
        if (each->positional && !json_object_get(line->args, each->name)) return each;
    }
    return NULL;
}

static bool accept(command_line *line, const parameter *wanted, const char *word, failure *why) {
    json_t *value = read_value(wanted, word, why);
    if (!value) return false;
    json_t *values = find_in(line->program->common, wanted->name) == wanted ? line->common : line->args;
    json_t *earlier = json_object_get(values, wanted->name);
    if (wanted->adds_up && earlier) {
        const char *key = json_object_iter_key(json_object_iter(value));
        if (json_object_get(earlier, key)) {
            fail(why, FAILURE_BAD_REQUEST, "--%s gives %s twice", wanted->name, key);
            json_decref(value);
            return false;
        }
        json_object_update_missing(value, earlier);
    } else if (values == line->args && earlier && !json_equal(earlier, value)) {
        line->repeated = wanted;
    }
    json_array_append_new(line->in_order, json_pack("[sO]", wanted->name, value));
    json_object_set_new(values, wanted->name, value);
    return true;
}

static bool refuse_missing_value(const parameter *flag, failure *why) {
    return fail(why, FAILURE_BAD_REQUEST, "--%s needs a value: %s", flag->name, flag->help);
}

// One flag with its value, or one positional word.
typedef struct {
    bool is_flag;
    char name[64];
    const parameter *flag; // NULL if it is unknown
    const char *value;     // NULL if there is none
} item;

typedef struct {
    char *const *next, *const *end;
    bool flags_ended;
} word_cursor;

// A negative number is a value.
static bool is_flag(const char *word) {
    return word[0] == '-' && word[1] && word[1] != '.' && !isdigit((unsigned char)word[1]);
}

static bool next_item(word_cursor *words, const program_syntax *program, const command_syntax *command, item *found) {
    if (words->next < words->end && !words->flags_ended && strcmp(*words->next, "--") == 0) {
        words->flags_ended = true;
        words->next++;
    }
    if (words->next == words->end) return false;
    const char *word = *words->next++;
    *found = (item){.is_flag = !words->flags_ended && is_flag(word), .value = word};
    if (!found->is_flag) return true;

    word = strcmp(word, "-h") == 0 ? "help" : word + strspn(word, "-");
    snprintf(found->name, sizeof found->name, "%.*s", (int)strcspn(word, "="), word);
    found->flag = find_flag(program, command, found->name);
    found->value = strchr(word, '=') ? strchr(word, '=') + 1 : NULL;
    bool takes_next = !found->value && found->flag && found->flag->type != PARAMETER_SWITCH;
    if (takes_next && words->next < words->end && strncmp(*words->next, "--", 2) != 0) found->value = *words->next++;
    return true;
}

// The command comes first among the positional words, or after `help`. Returns how many of them that takes.
static int find_command(command_line *line, word_cursor words, bool *found, failure *why) {
    const program_syntax *program = line->program;
    int taken = 0;
    *found = true;
    for (item each; next_item(&words, program, NULL, &each);) {
        if (each.is_flag && !each.flag) break; // there is no telling whether a value follows it
        if (each.is_flag) continue;
        if (taken++ == 0 && (line->wants_help = name_same(each.value, "help"))) continue;
        spelling typed = spelling_of(each.value);
        for (size_t i = 0; (line->command = program->command_at(i)); i++)
            if (name_matches(&typed, line->command->name)) return taken;
        *found = fail(why, FAILURE_NOT_FOUND, "there is no command '%s'%s", each.value, spelling_hint(&typed));
        return taken;
    }
    return taken;
}

static bool read_item(command_line *line, const item *each, bool is_last, failure *why) {
    if (!each->is_flag) {
        const parameter *wanted = first_open_positional(line);
        if (wanted) return accept(line, wanted, each->value, why);
        return fail(why, FAILURE_BAD_REQUEST, "'%s' is one argument too many; quote a value that has spaces",
                    each->value);
    }
    if (!each->flag) return refuse_flag(line, each->name, why);
    if (each->flag->type == PARAMETER_SWITCH)
        return each->value ? fail(why, FAILURE_BAD_REQUEST, "--%s takes no value", each->name)
                           : accept(line, each->flag, NULL, why);
    if (!each->value && is_last) line->awaited = each->flag;
    if (!each->value) return is_last || refuse_missing_value(each->flag, why);
    return accept(line, each->flag, each->value, why);
}

// Returns whether the item belongs to a parameter that takes the rest. `words` are those that it was read from.
static bool add_to_rest(command_line *line, const item *each, char *const *words, char *const *end) {
    const parameter *wanted = first_open_positional(line);
    if (wanted && wanted->takes_rest && !each->is_flag) json_object_set_new(line->args, wanted->name, json_array());
    if (!line->command || (each->is_flag && find_in(line->program->common, each->name))) return false;
    FOR_EACH_PARAMETER(last, line->command->parameters) {
        json_t *rest = last->takes_rest ? json_object_get(line->args, last->name) : NULL;
        if (!rest) continue;
        for (; words < end; words++) json_array_append_new(rest, json_string_nocheck(*words));
        return true;
    }
    return false;
}

bool command_line_read(command_line *line, const program_syntax *program, size_t count, char *const *words,
                       failure *why) {
    assert(find_in(program->common, "help") && find_in(program->common, "version"));
    *line = (command_line){program, .args = json_object(), .common = json_object(), .in_order = json_array()};
    word_cursor cursor = {words, words + count, false};
    bool sound = true;
    int command_words = find_command(line, cursor, &sound, why);
    bool is_usual = command_words == 0;
    if (is_usual) line->command = program->usual;
    item each;
    for (char *const *first = cursor.next; next_item(&cursor, program, line->command, &each); first = cursor.next) {
        if ((!each.is_flag && command_words-- > 0) || add_to_rest(line, &each, first, cursor.next)) continue;
        sound = read_item(line, &each, cursor.next == cursor.end, sound ? why : NULL) && sound;
    }
    line->wants_help |= json_object_get(line->common, "help") != NULL;
    line->wants_version = json_object_get(line->common, "version") != NULL;
    if (is_usual && line->wants_help) line->command = NULL;
    line->next_positional = first_open_positional(line);
    return sound;
}

bool command_line_check_complete(const command_line *line, failure *why) {
    if (line->awaited) return refuse_missing_value(line->awaited, why);
    if (!line->command) return fail(why, FAILURE_BAD_REQUEST, "name a command");
    FOR_EACH_PARAMETER(each, line->command->parameters) {
        if (each->alone && json_object_get(line->args, each->name))
            return json_object_size(line->args) == 1 ||
                   fail(why, FAILURE_BAD_REQUEST, "--%s takes no other arguments", each->name);
    }
    FOR_EACH_PARAMETER(each, line->command->parameters) {
        const parameter *partner = each->with_previous ? each - 1 : each[1].with_previous ? each + 1 : NULL;
        bool needed = each->required || (partner && json_object_get(line->args, partner->name));
        if (needed && !json_object_get(line->args, each->name))
            return fail(why, FAILURE_BAD_REQUEST, "%s needs %s%s: %s", line->command->name,
                        each->positional && each->type == PARAMETER_FILE ? "a " : "", syntax_label(each).text,
                        each->help);
    }
    return true;
}

void command_line_release(command_line *line) {
    json_decref(line->args);
    json_decref(line->common);
    json_decref(line->in_order);
}
