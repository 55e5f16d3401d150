#include "protocol/message.h"

#include <math.h>
#include <msgpack.h>
#include <string.h>

typedef struct {
    const uint8_t *at, *end;
} cursor;

// What follows each msgpack marker from 0xc0 to 0xdf: a big-endian count, bytes that it does not count, and for a
// container the number of values for each count.
static const struct {
    uint8_t count_size, fixed_size, values_per_count;
} layouts[32] = {
    [0x04] = {1, 0, 0}, [0x05] = {2, 0, 0}, [0x06] = {4, 0, 0},                                          // bin
    [0x07] = {1, 1, 0}, [0x08] = {2, 1, 0}, [0x09] = {4, 1, 0},                                          // ext
    [0x0a] = {0, 4, 0}, [0x0b] = {0, 8, 0},                                                              // float
    [0x0c] = {0, 1, 0}, [0x0d] = {0, 2, 0}, [0x0e] = {0, 4, 0}, [0x0f] = {0, 8, 0},                      // uint
    [0x10] = {0, 1, 0}, [0x11] = {0, 2, 0}, [0x12] = {0, 4, 0}, [0x13] = {0, 8, 0},                      // int
    [0x14] = {0, 2, 0}, [0x15] = {0, 3, 0}, [0x16] = {0, 5, 0}, [0x17] = {0, 9, 0}, [0x18] = {0, 17, 0}, // fixext
    [0x19] = {1, 0, 0}, [0x1a] = {2, 0, 0}, [0x1b] = {4, 0, 0},                                          // str
    [0x1c] = {2, 0, 1}, [0x1d] = {4, 0, 1}, [0x1e] = {2, 0, 2}, [0x1f] = {4, 0, 2},                      // array, map
};

static bool skip_bytes(cursor *self, uint64_t size, failure *why) {
    if (size > (uint64_t)(self->end - self->at)) return fail(why, FAILURE_BAD_REQUEST, "the msgpack is cut short");
    self->at += size;
    return true;
}

// Moves past one value but for its children, whose number it gives.
static bool skip_head(cursor *self, uint64_t *children, failure *why) {
    if (!skip_bytes(self, 1, why)) return false;
    uint8_t marker = self->at[-1];
    *children = 0;
    if (marker < 0x80 || marker >= 0xe0) return true;
    if (marker < 0xa0) {
        *children = (uint64_t)(marker & 0x0f) * (marker < 0x90 ? 2 : 1);
        return true;
    }
    if (marker < 0xc0) return skip_bytes(self, marker & 0x1f, why);

    const uint8_t *digit = self->at;
    if (!skip_bytes(self, layouts[marker - 0xc0].count_size, why)) return false;
    uint64_t count = 0;
    while (digit < self->at) count = count << 8 | *digit++;
    *children = count * layouts[marker - 0xc0].values_per_count;
    return *children > 0 || skip_bytes(self, count + layouts[marker - 0xc0].fixed_size, why);
}

static bool refuse_depth(failure *why) {
    return fail(why, FAILURE_BAD_REQUEST, "the message is nested more than %d deep", MESSAGE_MAX_DEPTH);
}

static bool skip_value(cursor *self, int depth, failure *why) {
    uint64_t children = 0;
    if (!skip_head(self, &children, why)) return false;
    if (children > 0 && depth == MESSAGE_MAX_DEPTH) return refuse_depth(why);
    for (; children > 0; children--)
        if (!skip_value(self, depth + 1, why)) return false;
    return true;
}

bool message_measure(const uint8_t *bytes, size_t size, size_t *first_size, failure *why) {
    if (size == 0) return fail(why, FAILURE_BAD_REQUEST, "the message is empty");
    cursor reader = {bytes, bytes + size};
    if (!skip_value(&reader, 0, why)) return false;
    *first_size = (size_t)(reader.at - bytes);
    return true;
}

bool message_check_bounds(const uint8_t *bytes, size_t size, failure *why) {
    size_t first_size = 0;
    return message_measure(bytes, size, &first_size, why) &&
           (first_size == size || fail(why, FAILURE_BAD_REQUEST, "the message is not exactly one msgpack value"));
}

static json_t *convert(const msgpack_object *value, failure *why);

static json_t *convert_text(msgpack_object_str text, failure *why) {
    if (text.size == 0) return json_string("");
    json_t *converted = memchr(text.ptr, '\0', text.size) ? NULL : json_stringn(text.ptr, text.size);
    if (!converted) fail(why, FAILURE_BAD_REQUEST, "text must be UTF-8 without NULs");
    return converted;
}

static json_t *convert_array(msgpack_object_array array, failure *why) {
    json_t *converted = json_array();
    for (uint32_t i = 0; i < array.size; i++) {
        if (json_array_append_new(converted, convert(&array.ptr[i], why)) == 0) continue;
        json_decref(converted);
        return NULL;
    }
    return converted;
}

static json_t *convert_map(msgpack_object_map map, failure *why) {
    json_t *converted = json_object();
    for (uint32_t i = 0; i < map.size; i++) {
        if (map.ptr[i].key.type != MSGPACK_OBJECT_STR) continue;
        json_t *key = convert_text(map.ptr[i].key.via.str, why);
        bool added = key && json_object_set_new(converted, json_string_value(key), convert(&map.ptr[i].val, why)) == 0;
        json_decref(key);
        if (added) continue;
        json_decref(converted);
        return NULL;
    }
    return converted;
}

static json_t *convert(const msgpack_object *value, failure *why) {
    switch (value->type) {
    case MSGPACK_OBJECT_BOOLEAN: return json_boolean(value->via.boolean);
    case MSGPACK_OBJECT_NEGATIVE_INTEGER: return json_integer(value->via.i64);
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
        return value->via.u64 > INT64_MAX ? json_real((double)value->via.u64) : json_integer(value->via.i64);
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        if (isfinite(value->via.f64)) return json_real(value->via.f64);
        fail(why, FAILURE_BAD_REQUEST, "numbers must be finite, not NaN or infinity");
        return NULL;
    case MSGPACK_OBJECT_STR: return convert_text(value->via.str, why);
    case MSGPACK_OBJECT_ARRAY: return convert_array(value->via.array, why);
    case MSGPACK_OBJECT_MAP: return convert_map(value->via.map, why);
    default: return json_null();
    }
}

json_t *message_from_msgpack(const uint8_t *bytes, size_t size, failure *why) {
    if (!message_check_bounds(bytes, size, why)) return NULL;
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    json_t *message = NULL;
    if (msgpack_unpack_next(&unpacked, (const char *)bytes, size, NULL) == MSGPACK_UNPACK_SUCCESS)
        message = convert(&unpacked.data, why);
    else
        fail(why, FAILURE_BAD_REQUEST, "the message is not msgpack");
    msgpack_unpacked_destroy(&unpacked);
    return message;
}

static bool is_too_deep(json_t *value, int depth) {
    if (depth > MESSAGE_MAX_DEPTH) return true;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (is_too_deep(json_array_get(value, i), depth + 1)) return true;
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member))
        if (is_too_deep(json_object_iter_value(member), depth + 1)) return true;
    return false;
}

json_t *message_from_json(const uint8_t *bytes, size_t size, failure *why) {
    json_error_t error;
    json_t *message = json_loadb(size ? (const char *)bytes : "", size, JSON_DECODE_ANY, &error);
    if (!message) {
        // The parser quotes the input, which may not be UTF-8.
        const char *quotation = strstr(error.text, " near ");
        int length = (int)(quotation ? (size_t)(quotation - error.text) : strlen(error.text));
        fail(why, FAILURE_BAD_REQUEST, "the message is not JSON: %.*s at byte %d", length, error.text, error.position);
        return NULL;
    }
    if (!is_too_deep(message, 0)) return message;
    json_decref(message);
    refuse_depth(why);
    return NULL;
}

static int append_bytes(void *out, const char *bytes, size_t size) {
    buffer_append(out, bytes, size);
    return 0;
}

static void pack_text(msgpack_packer *packer, const char *text) {
    msgpack_pack_str_with_body(packer, text, strlen(text));
}

static void pack(msgpack_packer *packer, json_t *value) {
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        msgpack_pack_map(packer, json_object_size(value));
        for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member)) {
            pack_text(packer, json_object_iter_key(member));
            pack(packer, json_object_iter_value(member));
        }
        break;
    case JSON_ARRAY:
        msgpack_pack_array(packer, json_array_size(value));
        for (size_t i = 0; i < json_array_size(value); i++) pack(packer, json_array_get(value, i));
        break;
    case JSON_STRING: pack_text(packer, json_string_value(value)); break;
    case JSON_INTEGER: msgpack_pack_int64(packer, json_integer_value(value)); break;
    case JSON_REAL: msgpack_pack_double(packer, json_real_value(value)); break;
    case JSON_TRUE: msgpack_pack_true(packer); break;
    case JSON_FALSE: msgpack_pack_false(packer); break;
    case JSON_NULL: msgpack_pack_nil(packer); break;
    }
}

void message_to_msgpack(const json_t *message, buffer *out) {
    msgpack_packer packer;
    msgpack_packer_init(&packer, out, append_bytes);
    pack(&packer, (json_t *)message);
}

static int append_json(const char *bytes, size_t size, void *out) { return append_bytes(out, bytes, size); }

void message_to_json(const json_t *message, buffer *out) {
    json_dump_callback(message, append_json, out, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}

static json_t *describe_details(const failure_reason *reason) {
    json_t *details = json_object();
    for (size_t i = 0; i < FAILURE_MAX_DETAILS && reason->details[i].name; i++) {
        const char *text = reason->details[i].text;
        json_object_set_new(details, reason->details[i].name,
                            text ? json_string(text) : json_real(reason->details[i].number));
    }
    return details;
}

json_t *message_describe_failure(const failure *why) {
    json_t *text = json_string(why->message);
    if (!text) text = json_string("the request holds text that is not UTF-8");
    const char *code = failure_code_name(why->code);
    double wait = ceil(why->reason.retry_after * 1e4) / 1e4;
    return json_pack("{s:s, s:o, s:s, s:o, s:o*}", "code", code, "message", text, "reason",
                     why->reason.name ? why->reason.name : code, "details", describe_details(&why->reason),
                     "retry_after", wait > 0 ? json_real(wait) : NULL);
}

json_t *message_error(const failure *why) {
    return json_pack("{s:s, s:o}", "type", "error", "error", message_describe_failure(why));
}

json_t *message_refusal(const failure *why) {
    return json_pack("{s:s, s:b, s:o}", "type", "result", "ok", false, "error", message_describe_failure(why));
}

bool message_read_error(const json_t *message, failure *why) {
    const char *name = NULL, *text = NULL;
    if (json_unpack(json_object_get(message, "error"), "{s:s, s:s}", "code", &name, "message", &text) != 0)
        return false;
    failure_code found = FAILURE_UNAVAILABLE;
    for (failure_code code = 0; code < FAILURE_CODE_COUNT; code++)
        if (strcmp(name, failure_code_name(code)) == 0) found = code;
    fail(why, found, "%s", text);
    return true;
}
