// A stable sort on integer keys, which costs the same in any order.
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t key, item;
} keyed;

// No key may exceed `largest_key`. Returns whichever of the two arrays holds the result.
keyed *radix_sort(keyed *items, keyed *spare, uint32_t count, uint32_t largest_key);
