#include "protocol/frame/record.h"

#include <float.h>
#include <math.h>
#include <string.h>

static int append(void *out, const char *bytes, size_t size) {
    buffer_append(out, bytes, size);
    return 0;
}

msgpack_packer record_packer(buffer *out) { return (msgpack_packer){out, append}; }

void record_pack_text(msgpack_packer *packer, const char *text) {
    msgpack_pack_str_with_body(packer, text, strlen(text));
}

static uint64_t load_whole(const void *member, size_t size) {
    return size == 1 ? *(const uint8_t *)member : size == 4 ? *(const uint32_t *)member : *(const uint64_t *)member;
}

void record_pack(const record_field *fields, const void *record, msgpack_packer *packer) {
    size_t count = 0;
    while (fields[count].key) count++;
    msgpack_pack_map(packer, count);
    record_pack_fields(fields, record, packer);
}

void record_pack_list(const record_field *fields, const void *records, size_t size, size_t count,
                      msgpack_packer *packer) {
    msgpack_pack_array(packer, count);
    for (size_t i = 0; i < count; i++) record_pack(fields, (const char *)records + i * size, packer);
}

void record_pack_fields(const record_field *fields, const void *record, msgpack_packer *packer) {
    for (const record_field *field = fields; field->key; field++) {
        const void *member = (const char *)record + field->offset;
        record_pack_text(packer, field->key);
        switch (field->type) {
        case RECORD_WHOLE: msgpack_pack_uint64(packer, load_whole(member, field->size)); break;
        case RECORD_FLOAT: msgpack_pack_float(packer, *(const float *)member); break;
        case RECORD_BOOL: (*(const bool *)member ? msgpack_pack_true : msgpack_pack_false)(packer); break;
        case RECORD_TEXT: record_pack_text(packer, member); break;
        case RECORD_BYTES: msgpack_pack_bin_with_body(packer, member, field->size); break;
        }
    }
}

const msgpack_object *record_find(const msgpack_object *map, const char *key) {
    if (map->type != MSGPACK_OBJECT_MAP) return NULL;
    size_t length = strlen(key);
    for (uint32_t i = 0; i < map->via.map.size; i++) {
        const msgpack_object *name = &map->via.map.ptr[i].key;
        if (name->type == MSGPACK_OBJECT_STR && name->via.str.size == length && !memcmp(name->via.str.ptr, key, length))
            return &map->via.map.ptr[i].val;
    }
    return NULL;
}

// NaN for anything that is not a number.
static double number_in(const msgpack_object *value) {
    switch (value->type) {
    case MSGPACK_OBJECT_POSITIVE_INTEGER: return (double)value->via.u64;
    case MSGPACK_OBJECT_NEGATIVE_INTEGER: return (double)value->via.i64;
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64: return value->via.f64;
    default: return NAN;
    }
}

bool record_read_whole(const msgpack_object *value, uint64_t most, uint64_t *whole) {
    if (!value) return false;
    double number = number_in(value);
    if (value->type == MSGPACK_OBJECT_POSITIVE_INTEGER)
        *whole = value->via.u64;
    else if (number >= 0 && number < 0x1p64 && number == floor(number))
        *whole = (uint64_t)number;
    else
        return false;
    return *whole <= most;
}

static bool read_whole_member(void *member, size_t size, const msgpack_object *value) {
    uint64_t whole;
    if (!record_read_whole(value, UINT64_MAX >> (64 - 8 * size), &whole)) return false;
    if (size == 1) *(uint8_t *)member = (uint8_t)whole;
    if (size == 4) *(uint32_t *)member = (uint32_t)whole;
    if (size == 8) *(uint64_t *)member = whole;
    return true;
}

static bool read_member(const record_field *field, void *member, const msgpack_object *value) {
    switch (field->type) {
    case RECORD_WHOLE: return read_whole_member(member, field->size, value);
    case RECORD_FLOAT:
        if (!(fabs(number_in(value)) <= FLT_MAX)) return false;
        *(float *)member = (float)number_in(value);
        return true;
    case RECORD_BOOL:
        if (value->type != MSGPACK_OBJECT_BOOLEAN) return false;
        *(bool *)member = value->via.boolean;
        return true;
    case RECORD_TEXT:
        if (value->type != MSGPACK_OBJECT_STR || value->via.str.size >= field->size) return false;
        memset(member, 0, field->size);
        if (value->via.str.size) memcpy(member, value->via.str.ptr, value->via.str.size);
        return true;
    case RECORD_BYTES:
        if (value->type != MSGPACK_OBJECT_BIN || value->via.bin.size != field->size) return false;
        memcpy(member, value->via.bin.ptr, field->size);
        return true;
    }
    return false;
}

bool record_read(const record_field *fields, void *record, const msgpack_object *map) {
    for (const record_field *field = fields; field->key; field++) {
        const msgpack_object *value = record_find(map, field->key);
        if (!value || !read_member(field, (char *)record + field->offset, value)) return false;
    }
    return true;
}

bool record_read_list(const record_field *fields, void *records, size_t size, size_t most, size_t *count,
                      const msgpack_object *list) {
    if (!list || list->type != MSGPACK_OBJECT_ARRAY || list->via.array.size > most) return false;
    for (*count = 0; *count < list->via.array.size; ++*count) {
        if (!record_read(fields, (char *)records + *count * size, &list->via.array.ptr[*count])) return false;
    }
    return true;
}
