#include "client/terminal/cli/subcommand.h"

bool invocation_read(invocation *call, const program_syntax *program, size_t count, char *const *words, failure *why) {
    *call = (invocation){.refusal = json_object()};
    bool read = command_line_read(&call->line, program, count, words, why);
    const json_t *common = call->line.common;
    call->command = (const subcommand *)call->line.command;
    call->args = call->line.args;
    call->json = json_object_get(common, "json");
    call->url = json_string_value(json_object_get(common, "url"));
    call->token_file = json_string_value(json_object_get(common, "token-file"));
    call->ca_file = json_string_value(json_object_get(common, "ca-file"));
    return read;
}

bool invocation_check_complete(invocation *call, failure *why) {
    const subcommand *named = call->command;
    if (named && named->expand && !named->expand(call, why)) return false;
    if (!command_line_check_complete(&call->line, why) || !named) return false;
    FOR_EACH_PARAMETER(each, named->syntax.parameters) if (each->alone && invocation_has(call, each->name)) return true;
    return !named->server_row || command_check(named->server_row, call->args, why);
}

void invocation_release(invocation *call) {
    command_line_release(&call->line);
    json_decref(call->refusal);
}
