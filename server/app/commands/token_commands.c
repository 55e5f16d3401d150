// The commands that list, make and revoke named tokens.
#include "common/name.h"
#include "protocol/refusal.h"
#include "server/app/commands/command_call.h"
#include "server/app/reports/json_values.h"

bool perform_tokens(command_call *call, failure *why) {
    json_t *all = named_tokens_describe(&call->access->named, why);
    return json_object_set_new(call->data, "tokens", all) == 0 &&
           call_say(call, "Named tokens: %zu.", json_array_size(all));
}

static bool record(command_call *call, const char *name) {
    json_add_text(call->data, "name", name);
    store_record_event(call->hosted->store, call->hosted->world, "token", call_source(call), call->text);
    return true;
}

bool perform_token_add(command_call *call, failure *why) {
    const char *const choices[] = {role_names[ROLE_STAFF], role_names[ROLE_OPERATOR], NULL};
    const char *name = json_text_at(call->args, "name"), *asked = json_text_at(call->args, "role");
    int choice = asked ? name_choose(asked, choices, "role", why) : 0;
    if (choice < 0) return refuse_named(why, "bad_value", "role");
    token secret;
    if (!named_tokens_add(&call->access->named, name, ROLE_STAFF + choice, &secret, why)) return false;
    json_add_text(call->data, "role", choices[choice]);
    json_add_text(call->data, "token", secret.text);
    return call_say(call, "Made a token for %s (%s).", name, choices[choice]) && record(call, name);
}

bool perform_token_revoke(command_call *call, failure *why) {
    char name[TOKEN_NAME_SIZE];
    if (!named_tokens_revoke(&call->access->named, json_text_at(call->args, "name"), name, why)) return false;
    // Recorded first, since it may be the caller's own.
    call_say(call, "Revoked the token of %s.", name);
    record(call, name);
    call->listeners->token_revoked(call->listeners->context, name);
    return true;
}
