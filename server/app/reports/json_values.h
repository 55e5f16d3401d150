// Shorthand for building reports.
#pragma once

#include <jansson.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

// To four decimals, which spares readers the noise at the end of a float. Null if it is not finite.
static inline json_t *json_rounded(double number) {
    return isfinite(number) ? json_real(round(number * 1e4) / 1e4) : json_null();
}

static inline void json_add_number(json_t *object, const char *key, double number) {
    json_object_set_new(object, key, json_rounded(number));
}

static inline void json_add_whole(json_t *object, const char *key, uint64_t number) {
    json_object_set_new(object, key, json_integer((json_int_t)number));
}

static inline void json_add_flag(json_t *object, const char *key, bool flag) {
    json_object_set_new(object, key, json_boolean(flag));
}

// NULL gives null.
static inline void json_add_text(json_t *object, const char *key, const char *text) {
    json_t *value = json_string(text);
    json_object_set_new(object, key, value ? value : json_null());
}

// These three return the new, empty member, which its parent owns.
static inline json_t *json_add_object(json_t *object, const char *key) {
    json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

static inline json_t *json_add_array(json_t *object, const char *key) {
    json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

static inline json_t *json_append_object(json_t *array) {
    json_array_append_new(array, json_object());
    return json_array_get(array, json_array_size(array) - 1);
}

static inline json_t *json_floats(const float *numbers, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(array, json_rounded(numbers[i]));
    return array;
}

static inline const char *json_text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static inline double json_number_at(const json_t *object, const char *key, double absent) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : absent;
}
