// A frame being written, and the bytes that it may still spend.
#pragma once

#include "common/buffer.h"

#include <stdbool.h>

typedef struct {
    buffer *out;
    size_t start; // of the frame in `out`
    uint32_t keys;
    float credit;  // what the budget has left
    float reserve; // the part of that kept for the deltas of the next few frames
    float room;    // what the link has left

    // The list that is open. It is written only if it gets an item.
    const char *list_key;
    size_t list_start;
    uint32_t list_items;
} draft;

// Urgent bytes are those that the viewer's picture breaks without.
typedef enum { DRAFT_URGENT, DRAFT_CAN_WAIT } draft_urgency;

// Writes the keys that every frame has, after whatever `out` holds. The caller sets the three allowances.
draft draft_begin(buffer *out, uint64_t seq, uint64_t tick);
size_t draft_size(const draft *self);
bool draft_is_bare(const draft *self);
void draft_finish(draft *self);

// Takes `size` bytes from the allowances, if they have them.
bool draft_pay(draft *self, size_t size, draft_urgency urgency);
void draft_add_key(draft *self, const buffer *key_and_value);

void draft_open_list(draft *self, const char *key);
void draft_add_items(draft *self, const buffer *items, uint32_t count);
void draft_add_number(draft *self, uint32_t number);
void draft_close_list(draft *self);
