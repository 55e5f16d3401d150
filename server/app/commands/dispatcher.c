#include "server/app/commands/dispatcher.h"

#include "protocol/command_request.h"
#include "protocol/refusal.h"
#include "server/app/access/budget.h"
#include "server/app/reports/json_values.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static bool (*const functions[COMMAND_COUNT])(command_call *, failure *) = {
#define COMMAND(constant, function, ...) perform_##function,
#include "protocol/command_list.h"
#undef COMMAND
};

// Gives the call its row and its arguments.
static bool admit(const dispatcher *self, const json_t *message, command_call *call, command_request *request,
                  failure *why) {
    const command *row = call->row = command_request_find(message, why);
    if (!row || !access_check_role(self->access, call->caller, row->least_role, row->name, why) ||
        !command_request_read(row, message, request, why))
        return false;
    call->args = request->args;
    return true;
}

static json_t *perform(dispatcher *self, command_call *call, failure *why) {
    const command *row = call->row;
    double most_cost = budget_cost(row, row->quantity ? json_number_at(call->args, row->quantity, 1) : 0);
    if (!budget_allows(self->access, call->caller, most_cost, why)) return NULL;
    call->data = json_object();
    store_name_actor(self->hosted->store, *call->caller->token_name ? call->caller->token_name : NULL);
    bool performed = functions[row - commands](call, why);
    store_name_actor(self->hosted->store, NULL);
    if (!performed) {
        json_decref(call->data);
        return NULL;
    }
    assert(*call->text);
    budget_charge(call->caller, fmin(most_cost, budget_cost(row, call->quantity)));
    // Gestures, which cost a fraction, come many times a second.
    if (row->cost >= 1)
        attendance_note_action(&self->hosted->attendance, &call->caller->visit, caller_has_token(call->caller));
    json_t *result = json_pack("{s:s, s:b}", "type", "result", "ok", true);
    json_add_whole(result, "tick", sim_summarise(self->hosted->world).tick);
    json_add_text(result, "text", call->text);
    json_object_set_new(result, "data", call->data);
    return result;
}

// Gives the ticket that its result must wait for.
static json_t *perform_durably(dispatcher *self, command_call *call, const char *given_key, store_ticket *ticket,
                               failure *why) {
    store *disk = self->hosted->store;
    if (self->pending.count == PENDING_RESULTS_MOST) {
        fail(why, FAILURE_UNAVAILABLE, "%d commands are waiting for the disk; try again shortly", PENDING_RESULTS_MOST);
        refuse_as(why, "busy");
        return NULL;
    }
    // Each token's keys are kept apart, so that nobody else can read their results or take them first. A name holds no
    // tab.
    char key[COMMAND_LONGEST_KEY + TOKEN_NAME_SIZE + 16];
    const char *owner = call->caller->token_name;
    if (*owner && strcmp(owner, ACTOR_OPERATOR) != 0)
        snprintf(key, sizeof key, "token:%s\t%s", owner, given_key);
    else
        snprintf(key, sizeof key, "%s:%s", *owner ? owner : "visitor", given_key);
    if (call->row->answers_secret) given_key = "";
    const char *first = *given_key ? store_find_result(disk, key, ticket) : NULL;
    if (first) return message_from_json((const uint8_t *)first, strlen(first), why);
    if (!store_accepts(disk, why)) {
        refuse_as(why, "not_saving");
        return NULL;
    }
    json_t *result = perform(self, call, why);
    if (!result) return NULL;
    char *kept = *given_key ? json_dumps(result, JSON_COMPACT) : NULL;
    if (kept) store_keep_result(disk, key, kept);
    free(kept);
    *ticket = store_commit(disk, self->hosted->world);
    return result;
}

// Questions change nothing, and a gesture is over before a disk could answer.
static bool needs_disk(const command *row) {
    return row->least_role != ROLE_VIEWER && !row->only_reads && !row->interactive;
}

void dispatcher_submit(dispatcher *self, caller *who, const json_t *message, result_reply *reply, void *recipient) {
    command_call call = {self->hosted, self->monitor, &self->listeners, self->access, .caller = who};
    command_request request = {0};
    pending_result answer = {.reply = reply, .recipient = recipient};
    failure why;
    if (access_begin_work(self->access, who, &why)) {
        if (admit(self, message, &call, &request, &why))
            answer.result = needs_disk(call.row) ? perform_durably(self, &call, request.key, &answer.ticket, &why)
                                                 : perform(self, &call, &why);
        access_end_work(self->access, who);
    }
    bool must_wait = answer.result && needs_disk(call.row);
    if (!answer.result) answer.result = message_refusal(&why);
    json_decref(request.args);
    // jansson sets no key to NULL, so each of these is there only if it has a value.
    json_object_set_new(answer.result, "budget", budget_describe(self->access, who));
    json_object_set(answer.result, "id", json_object_get(message, "id"));
    if (must_wait)
        pending_results_add(&self->pending, answer);
    else
        reply(recipient, answer.result);
}
