// Keyed texts that the stepping thread reads without going to the database: settings, and commands' results.
#pragma once

#include "common/buffer.h"

typedef struct {
    uint64_t hash;
    char *key, *text;
    int64_t unix_time;
    uint64_t ticket; // the commit that saves it
} memo;

// A list is a buffer of memo, oldest first. These copy the texts.
const memo *memo_find(const buffer *list, const char *key);
// Replaces any with the same key. A NULL text only removes.
void memo_put(buffer *list, const char *key, const char *text, int64_t unix_time, uint64_t ticket);
// Drops those from before `unix_time`, and the oldest beyond `most`.
void memo_expire(buffer *list, int64_t unix_time, size_t most);
void memo_free(buffer *list);
