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
} frame_writer;

// Urgent bytes are those that the viewer's picture breaks without.
typedef enum { FRAME_URGENT, FRAME_CAN_WAIT } frame_urgency;

// Writes the keys that every frame has, after whatever `out` holds. The caller sets the three allowances.
frame_writer frame_writer_begin(buffer *out, uint64_t seq, uint64_t tick);
size_t frame_writer_size(const frame_writer *self);
bool frame_writer_is_bare(const frame_writer *self);
void frame_writer_finish(frame_writer *self);

// Takes `size` bytes from the allowances, if they have them.
bool frame_writer_pay(frame_writer *self, size_t size, frame_urgency urgency);
void frame_writer_add_key(frame_writer *self, const buffer *key_and_value);

void frame_writer_open_list(frame_writer *self, const char *key);
void frame_writer_add_items(frame_writer *self, const buffer *items, uint32_t count);
void frame_writer_add_number(frame_writer *self, uint32_t number);
void frame_writer_close_list(frame_writer *self);
