#include "client/terminal/cli/catalogue.h"

#include "client/terminal/commands/commands.h"
#include "common/buffer.h"
#include "common/memory.h"
#include "common/spelling.h"

#include <string.h>

const char *const topic_titles[TOPIC_COUNT] = {"Look", "Act", "Run the exhibition", "Study the history"};

const parameter common_parameters[] = {
    {.name = "url", .help = "the server; else SHOAL_URL, else http://127.0.0.1:7460"},
    {.name = "token-file", .value = "FILE", .help = "the operator's token; else SHOAL_TOKEN", .type = PARAMETER_FILE},
    {.name = "ca-file", .value = "FILE", .help = "certificates to trust; else SHOAL_CA_FILE", .type = PARAMETER_FILE},
    {.name = "json", .help = "print results as JSON", .type = PARAMETER_SWITCH},
    {.name = "help", .help = "explain a command", .type = PARAMETER_SWITCH},
    {.name = "version", .help = "print the version", .type = PARAMETER_SWITCH},
    {0},
};

// What a command line adds to a row of the server's table. A row that is left out here prints its result's text.
static const struct {
    const char *example;
    bool (*run)(invocation *call, failure *why);
    parameter extra;
} additions[COMMAND_COUNT] = {
    [COMMAND_STATUS] = {.run = run_status},
    [COMMAND_FEED] = {.example = "feed 50% 20% --kind krill --amount 200"},
    [COMMAND_PREDATOR] = {.example = "predator 50% 50% --species shark --count 3"},
    [COMMAND_EVENT] =
        {.example = "event shockwave 4000 2500",
         .run = run_event,
         .extra = {.name = "list", .help = "list the kinds of event", .type = PARAMETER_SWITCH, .alone = true}},
    [COMMAND_SCHEDULE] = {.example = "schedule plankton-bloom 30m"},
    [COMMAND_PLACE] = {.example = "place rock 50% 80% --size 200"},
    [COMMAND_PRESET] = {.example = "preset tight"},
    [COMMAND_SET] = {.example = "set sim.detail tiered"},
    [COMMAND_GET] = {.example = "get sim", .run = run_get},
    [COMMAND_SPEED] = {.example = "speed 0.25"},
    [COMMAND_NAME] = {.example = "name 17 \"Class 4B's fish\""},
    [COMMAND_CROSS] = {.example = "cross shark octopus --count 5", .run = run_cross},
};

static catalogue_entry entry_of(command_id id) {
    const command *row = &commands[id];
    catalogue_entry entry = {
        .declared = {.name = row->name, .help = row->help, .example = additions[id].example},
        .subject = row->least_role == ROLE_VIEWER    ? TOPIC_LOOKING
                   : row->least_role == ROLE_VISITOR ? TOPIC_ACTING
                                                     : TOPIC_RUNNING,
        .served = row,
    };
    entry.declared.run = additions[id].run ? additions[id].run : run_served;
    parameter *next = entry.declared.parameters;
    for (const command_argument *argument = row->arguments; argument->name; argument++) {
        *next++ = (parameter){
            .name = argument->name,
            .value = argument->form == ARGUMENT_FLAG && argument->type == ARGUMENT_WHOLE ? "N" : NULL,
            .help = argument->help,
            .type = strcmp(argument->name, "every") == 0 ? PARAMETER_DURATION : PARAMETER_TEXT,
            .positional = argument->form != ARGUMENT_FLAG,
            .required = argument->form == ARGUMENT_REQUIRED,
            .catalog = argument->choices,
            .rules = argument,
        };
    }
    *next = additions[id].extra;
    return entry;
}

static void add(buffer *entries, catalogue_entry entry) { buffer_append(entries, &entry, sizeof entry); }

const catalogue_entry *catalogue_at(size_t index) {
    static buffer entries;
    if (entries.size == 0) {
        add(&entries, (catalogue_entry){.declared = watch_subcommand, .subject = TOPIC_LOOKING, .keys = watch_keys});
        for (command_id id = 0; id < COMMAND_COUNT; id++)
            if (!commands[id].interactive) add(&entries, entry_of(id));
        add(&entries, (catalogue_entry){.declared = objects_subcommand, .subject = TOPIC_LOOKING});
        add(&entries, (catalogue_entry){.declared = backup_subcommand, .subject = TOPIC_RUNNING});
        for (const subcommand *each = history_subcommands; each->name; each++)
            add(&entries, (catalogue_entry){.declared = *each, .subject = TOPIC_HISTORY});
    }
    return index < entries.size / sizeof(catalogue_entry) ? (const catalogue_entry *)entries.bytes + index : NULL;
}

const catalogue_entry *catalogue_find(const char *name, failure *why) {
    spelling typed = spelling_of(name);
    for (size_t i = 0; catalogue_at(i); i++) {
        if (strcmp(catalogue_at(i)->declared.name, name) == 0) return catalogue_at(i);
        spelling_consider(&typed, catalogue_at(i)->declared.name);
    }
    fail(why, FAILURE_NOT_FOUND, "there is no command '%s'%s", name, spelling_hint(&typed));
    return NULL;
}
