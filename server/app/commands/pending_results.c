#include "server/app/commands/pending_results.h"

#include "protocol/message.h"
#include "protocol/refusal.h"

#include <assert.h>

// Returns false while it must still wait.
static bool try_to_send(pending_results *self, pending_result *due) {
    failure why;
    store_state state = store_ticket_state(self->store, due->ticket, &why);
    if (state == STORE_PENDING) return false;
    if (state == STORE_FAILED) {
        refuse_as(&why, "not_saving");
        json_t *refusal = message_refusal(&why);
        json_object_set(refusal, "id", json_object_get(due->result, "id"));
        json_object_set(refusal, "budget", json_object_get(due->result, "budget"));
        json_decref(due->result);
        due->result = refusal;
    }
    if (due->reply)
        due->reply(due->recipient, due->result);
    else
        json_decref(due->result);
    return true;
}

void pending_results_add(pending_results *self, pending_result added) {
    assert(self->count < PENDING_RESULTS_MOST);
    if (!try_to_send(self, &added)) self->waiting[self->count++] = added;
}

void pending_results_settle(pending_results *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++)
        if (!try_to_send(self, &self->waiting[i])) self->waiting[kept++] = self->waiting[i];
    self->count = kept;
}

void pending_results_drain(pending_results *self) {
    while (self->count > 0) {
        store_wait(self->store, self->waiting[0].ticket, NULL);
        pending_results_settle(self);
    }
}

void pending_results_forget(pending_results *self, const void *recipient) {
    for (size_t i = 0; i < self->count; i++)
        if (self->waiting[i].recipient == recipient) self->waiting[i].reply = NULL;
}
