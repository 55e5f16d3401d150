// Plain structs as msgpack maps. One table of fields drives both directions.
#pragma once

#include "common/buffer.h"

#include <msgpack.h>
#include <stdbool.h>

typedef enum {
    RECORD_WHOLE, // an unsigned integer of 1, 4 or 8 bytes
    RECORD_FLOAT,
    RECORD_BOOL,
    RECORD_TEXT,  // a char array
    RECORD_BYTES, // an array of bytes, as a bin of exactly that size
} record_type;

typedef struct {
    const char *key; // NULL ends a table
    record_type type;
    size_t offset, size;
} record_field;

#define RECORD_FIELD(owner, key, type, member) \
    { key, RECORD_##type, offsetof(owner, member), sizeof(((owner *)0)->member) }

msgpack_packer record_packer(buffer *out);
void record_pack_text(msgpack_packer *packer, const char *text);
void record_pack(const record_field *fields, const void *record, msgpack_packer *packer);
// The keys and values alone, for a map that has others too.
void record_pack_fields(const record_field *fields, const void *record, msgpack_packer *packer);
// `records` are each of `size` bytes.
void record_pack_list(const record_field *fields, const void *records, size_t size, size_t count,
                      msgpack_packer *packer);

// NULL if `map` is not a map or lacks the key.
const msgpack_object *record_find(const msgpack_object *map, const char *key);
// Takes a whole number in any msgpack form. `value` may be NULL, which fails.
bool record_read_whole(const msgpack_object *value, uint64_t most, uint64_t *whole);
// Fails for a field that is missing, of another type or out of range. Other keys are ignored.
bool record_read(const record_field *fields, void *record, const msgpack_object *map);
// Fails also for a list that is NULL or has over `most`. `count` is those that were read.
bool record_read_list(const record_field *fields, void *records, size_t size, size_t most, size_t *count,
                      const msgpack_object *list);
