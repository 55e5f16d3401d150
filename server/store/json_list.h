// The JSON arrays of numbers that the database keeps genes, traits and deaths in.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { JSON_LIST_MOST_ITEMS = 32 };

typedef struct {
    char text[JSON_LIST_MOST_ITEMS * sizeof ",18446744073709551615" + 2];
} json_list;

// `digits` are significant ones, and at most 9.
json_list json_list_of_floats(const float *values, size_t count, int digits);
// Values from 0 up, each with two significant digits in exactly seven characters, so that SQL can cut one out.
json_list json_list_of_fixed_width(const float *values, size_t count);
json_list json_list_of_counts(const uint64_t *values, size_t count);
// Leaves alone the values that the list lacks.
void json_list_read(const char *list, float *values, size_t count);
