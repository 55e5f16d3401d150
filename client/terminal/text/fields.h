// Reading the server's JSON. A field that is missing, or of another type, reads as empty.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

static inline const char *field_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline double field_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static inline int64_t field_whole(const json_t *object, const char *key) {
    double number = field_number(object, key);
    return number > -0x1p62 && number < 0x1p62 ? (int64_t)number : 0;
}

static inline bool field_is_set(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

#define FOR_EACH_ITEM(item, array) \
    for (size_t item##_index = 0; ((item) = json_array_get(array, item##_index)); item##_index++)
