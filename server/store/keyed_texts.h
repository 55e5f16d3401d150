// Keyed texts that the stepping thread reads without going to the database: settings, and commands' results.
#pragma once

#include "common/buffer.h"

typedef struct {
    uint64_t hash;
    char *key, *text;
    int64_t unix_time;
    uint64_t ticket; // the commit that saves it
} keyed_text;

// A list is a buffer of keyed_text, oldest first. These copy the texts.
const keyed_text *keyed_texts_find(const buffer *list, const char *key);
// Replaces any with the same key. A NULL text only removes.
void keyed_texts_put(buffer *list, const char *key, const char *text, int64_t unix_time, uint64_t ticket);
// Drops those from before `unix_time`, and the oldest beyond `most`.
void keyed_texts_expire(buffer *list, int64_t unix_time, size_t most);
void keyed_texts_free(buffer *list);
