// Making, listing and revoking named tokens.
#include "client/terminal/commands/commands.h"
#include "client/terminal/history/times.h"
#include "client/terminal/text/fields.h"
#include "client/terminal/text/table.h"
#include "common/memory.h"

#include <string.h>

static void print_tokens(const json_t *tokens) {
    static const table_column columns[] = {{"NAME", false}, {"ROLE", false}, {"MADE", false}};
    if (json_array_size(tokens) == 0) {
        output_print(STYLE_PLAIN, "There is no named token.\n");
        return;
    }
    table rows = table_of(columns, COUNT_OF(columns));
    const json_t *each = NULL;
    FOR_EACH_ITEM(each, tokens) {
        table_add(&rows, STYLE_ACCENT, "%s", field_text(each, "name"));
        table_add(&rows, STYLE_PLAIN, "%s", field_text(each, "role"));
        table_add(&rows, STYLE_PLAIN, "%s", times_minute(each, "made_at", true).text);
    }
    table_finish(&rows);
}

// Alone, so that it can be sent straight to a file.
static void print_secret(const json_t *result) {
    output_print(STYLE_PLAIN, "%s\n", field_text(json_object_get(result, "data"), "token"));
}

static bool check_usage(invocation *call, failure *why) {
    const char *action = invocation_has(call, "action") ? invocation_text(call, "action") : "list";
    bool lists = strcmp(action, "list") == 0;
    if (lists == invocation_has(call, "name"))
        return fail(why, FAILURE_BAD_REQUEST, "token %s %s", action, lists ? "takes no name" : "needs a name");
    return strcmp(action, "add") == 0 || !invocation_has(call, "role") ||
           fail(why, FAILURE_BAD_REQUEST, "only token add takes --role");
}

static bool run_token(invocation *call, failure *why) {
    if (!invocation_has(call, "name")) {
        json_t *result = send_other_command(call, COMMAND_TOKENS, json_object(), why);
        return show_answer(call, take_part(take_part(result, "data"), "tokens"), print_tokens);
    }
    bool adds = strcmp(invocation_text(call, "action"), "add") == 0;
    json_t *args =
        json_pack("{s:s, s:s*}", "name", invocation_text(call, "name"), "role", invocation_text(call, "role"));
    return show_answer(call, send_other_command(call, adds ? COMMAND_TOKEN_ADD : COMMAND_TOKEN_REVOKE, args, why),
                       adds ? print_secret : print_result);
}

const subcommand token_subcommand = {
    .syntax = {.name = "token",
               .help = "Add, list or revoke named tokens",
               .details =
                   "`token add` prints the new token, once: the server keeps only its hash. Staff may do what a "
                   "visitor may with no budget, fire and cancel events, and approve or change names. The history, "
                   "which anyone may read, shows the token's name beside what it did.",
               .example = "token add front-desk --role staff > front-desk.token",
               .parameters = {{.name = "action",
                               .help = "what to do",
                               .positional = true,
                               .choices = (const char *const[]){"list", "add", "revoke", NULL}},
                              {.name = "name", .help = "who or what holds it", .positional = true},
                              {.name = "role",
                               .help = "staff by default",
                               .choices = (const char *const[]){"staff", "operator", NULL}}}},
    .run = run_token,
    .subject = TOPIC_RUNNING,
    .expand = check_usage,
};
