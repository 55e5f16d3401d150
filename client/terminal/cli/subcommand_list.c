#include "client/terminal/cli/subcommand_list.h"

#include "client/terminal/commands/commands.h"
#include "client/terminal/history/commands.h"
#include "client/terminal/watch/watch.h"

#include <assert.h>

const char *const topic_titles[TOPIC_COUNT] = {"Look", "Act", "Run the exhibition", "Study the history"};

static const parameter common_parameters[] = {
    {.name = "url", .help = "the server; else SHOAL_URL, else http://127.0.0.1:7460"},
    {.name = "token-file",
     .value = "FILE",
     .help = "a token of staff or an operator; else SHOAL_TOKEN",
     .type = PARAMETER_FILE},
    {.name = "ca-file", .value = "FILE", .help = "certificates to trust; else SHOAL_CA_FILE", .type = PARAMETER_FILE},
    {.name = "json", .help = "print results as JSON", .type = PARAMETER_SWITCH},
    {.name = "help", .help = "explain a command", .type = PARAMETER_SWITCH},
    {.name = "version", .help = "print the version", .type = PARAMETER_SWITCH},
    {0},
};

static const char *const synonyms[][2] = {
    {"living", "alive"},   {"since", "from"},   {"to", "until"},   {"species", "root"},
    {"species", "follow"}, {"count", "amount"}, {"gene", "genes"}, {NULL}};

// What a command line adds to a row of the server's table. A row that is left out here prints its result's text.
static const struct {
    bool (*run)(invocation *call, failure *why);
    parameter extra;
    bool is_part; // of another command of the shell's
} additions[COMMAND_COUNT] = {
    [COMMAND_STATUS] = {.run = run_status},
    [COMMAND_EVENT] =
        {.run = run_event,
         .extra = {.name = "list", .help = "list the kinds of event", .type = PARAMETER_SWITCH, .alone = true}},
    [COMMAND_SCHEDULE] =
        {.run = run_schedule,
         .extra = {.name = "list", .help = "list the schedules", .type = PARAMETER_SWITCH, .alone = true}},
    [COMMAND_SCHEDULES] = {.is_part = true},
    [COMMAND_PROGRAMME] = {.is_part = true},
    [COMMAND_PROGRAMME_ADD] = {.is_part = true},
    [COMMAND_PROGRAMME_REMOVE] = {.is_part = true},
    [COMMAND_TOKENS] = {.is_part = true},
    [COMMAND_TOKEN_ADD] = {.is_part = true},
    [COMMAND_TOKEN_REVOKE] = {.is_part = true},
    [COMMAND_GET] = {.run = run_get},
    [COMMAND_CROSS] = {.run = run_cross},
    [COMMAND_DESIGN] = {.run = run_design},
    [COMMAND_NAMES] = {.run = run_names},
};

static bool gather_arguments(invocation *call, failure *why) {
    (void)why;
    command_gather_arguments(call->args);
    return true;
}

static subcommand subcommand_of(command_id id) {
    const command *row = &commands[id];
    subcommand made = {
        .syntax = command_syntax_of(row),
        .run = additions[id].run ? additions[id].run : run_on_server,
        .subject = row->least_role == ROLE_VIEWER    ? TOPIC_LOOKING
                   : row->least_role == ROLE_VISITOR ? TOPIC_ACTING
                                                     : TOPIC_RUNNING,
        .server_row = row,
        .expand = gather_arguments,
    };
    parameter *next = made.syntax.parameters;
    while (next->name) next++;
    assert(next + 1 < made.syntax.parameters + MAX_PARAMETERS);
    *next = additions[id].extra;
    return made;
}

static void add(buffer *list, subcommand added) { buffer_append(list, &added, sizeof added); }

const subcommand *subcommand_at(size_t index) {
    static buffer list;
    if (list.size == 0) {
        add(&list, watch_subcommand);
        for (command_id id = 0; id < COMMAND_COUNT; id++)
            if (!commands[id].interactive && !additions[id].is_part) add(&list, subcommand_of(id));
        add(&list, objects_subcommand);
        add(&list, programme_subcommand);
        add(&list, token_subcommand);
        add(&list, backup_subcommand);
        for (const subcommand *each = history_subcommands; each->run; each++) add(&list, *each);
    }
    return index < list.size / sizeof(subcommand) ? (const subcommand *)list.bytes + index : NULL;
}

static const command_syntax *syntax_at(size_t index) {
    return subcommand_at(index) ? &subcommand_at(index)->syntax : NULL;
}

const program_syntax shoal_syntax = {"shoal", syntax_at, NULL, common_parameters, synonyms};
