// Results that are held back until what they report is safe on disk.
#pragma once

#include "server/store/store.h"

#include <jansson.h>

enum { PENDING_RESULTS_MOST = 4096 };

// Takes the reference to the result.
typedef void result_reply(void *recipient, json_t *result);

typedef struct {
    json_t *result;
    store_ticket ticket;
    result_reply *reply; // NULL once its recipient has gone
    void *recipient;
} pending_result;

// A zeroed one needs only its store.
typedef struct {
    store *store;
    size_t count;
    pending_result waiting[PENDING_RESULTS_MOST];
} pending_results;

// Replies at once if the ticket is settled already. There must be room.
void pending_results_add(pending_results *self, pending_result added);
// Sends those whose commits have finished. Call it when the store wakes the loop.
void pending_results_settle(pending_results *self);
// Waits for the disk, and sends them all.
void pending_results_drain(pending_results *self);
// Drops the replies still due to a recipient that has gone.
void pending_results_forget(pending_results *self, const void *recipient);
