#include "protocol/command_words.h"

#include "common/command_line.h"
#include "common/number.h"
#include "common/span.h"
#include "common/words.h"

#include <string.h>

json_t *parameter_read_by_rules(const parameter *self, const char *word, failure *why) {
    return command_parse_argument(self->rules, word, why);
}

// The server takes seconds, and so does a command line where there is no unit.
static json_t *read_interval(const parameter *self, const char *word, failure *why) {
    double seconds = 0;
    failure cause;
    if (number_read(word, &seconds, NULL, NULL) || span_read(word, &seconds, &cause)) return json_real(seconds);
    fail(why, cause.code, "%s must be seconds or a time such as 90m: %s", self->name, cause.message);
    return NULL;
}

command_syntax command_syntax_of(const command *row) {
    command_syntax made = {.name = row->name, .help = row->help, .example = row->example};
    parameter *next = made.parameters;
    for (const command_argument *argument = row->arguments; argument->name; argument++, next++) {
        bool is_interval = strcmp(argument->name, "every") == 0;
        *next = (parameter){
            .name = argument->name,
            .value = argument->form == ARGUMENT_FLAG && argument->type == ARGUMENT_WHOLE ? "N" : NULL,
            .help = argument->help,
            .type = is_interval ? PARAMETER_SPAN : PARAMETER_TEXT,
            .positional = argument->form != ARGUMENT_FLAG,
            .required = argument->form == ARGUMENT_REQUIRED,
            .with_previous = strcmp(argument->name, "y") == 0,
            .catalog = argument->choices,
            .read = is_interval ? read_interval : parameter_read_by_rules,
            .rules = argument,
        };
        if (argument->type != ARGUMENT_GENES) continue;
        next->name = "gene";
        next->value = "NAME=VALUE";
        next->adds_up = true;
    }
    return made;
}

void command_gather_arguments(json_t *values) {
    json_object_set(values, "genes", json_object_get(values, "gene"));
    json_object_del(values, "gene");
}

static const command_syntax *syntax_at(size_t index) {
    static command_syntax all[COMMAND_COUNT];
    if (index >= COMMAND_COUNT) return NULL;
    if (!all[index].name) all[index] = command_syntax_of(&commands[index]);
    return &all[index];
}

static json_t *read_words(const word_list *typed, const command **row, failure *why) {
    static const parameter common[] = {{"help", .type = PARAMETER_SWITCH}, {"version", .type = PARAMETER_SWITCH}, {0}};
    static const char *const synonyms[][2] = {{"count", "amount"}, {"gene", "genes"}, {NULL}};
    static const program_syntax program = {"shoal", syntax_at, NULL, common, synonyms};
    size_t skipped = typed->count > 1 && strcmp(typed->words[0], program.name) == 0;
    command_line line;
    json_t *args = NULL;
    if (command_line_read(&line, &program, typed->count - skipped, typed->words + skipped, why) &&
        ((!line.wants_help && !line.wants_version) || fail(why, FAILURE_BAD_REQUEST, "that is no command to run")) &&
        (!line.repeated || fail(why, FAILURE_BAD_REQUEST, "--%s is given more than once", line.repeated->name)) &&
        command_line_check_complete(&line, why)) {
        *row = &commands[line.command - syntax_at(0)];
        command_gather_arguments(line.args);
        args = command_read_arguments(*row, line.args, why);
    }
    command_line_release(&line);
    return args;
}

json_t *command_read_line(const char *line, const command **row, failure *why) {
    word_list typed;
    if (strlen(line) < WORDS_LINE_SIZE && words_split(line, &typed)) return read_words(&typed, row, why);
    fail(why, FAILURE_BAD_REQUEST, "the command has an unclosed quote, or over %d words", WORDS_MOST - 1);
    return NULL;
}
