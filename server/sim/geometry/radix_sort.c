#include "server/sim/geometry/radix_sort.h"

#include <string.h>

enum { WIDEST_DIGIT = 11 }; // bits

keyed *radix_sort(keyed *items, keyed *spare, uint32_t count, uint32_t largest_key) {
    uint32_t key_bits = 32 - (uint32_t)__builtin_clz(largest_key | 1);
    uint32_t digits = (key_bits + WIDEST_DIGIT - 1) / WIDEST_DIGIT, digit_bits = (key_bits + digits - 1) / digits;
    uint32_t mask = (1u << digit_bits) - 1, next[(1 << WIDEST_DIGIT) + 1];
    for (uint32_t shift = 0; shift < key_bits; shift += digit_bits) {
        memset(next, 0, (mask + 2) * sizeof *next);
        for (uint32_t i = 0; i < count; i++) next[(items[i].key >> shift & mask) + 1]++;
        for (uint32_t digit = 0; digit < mask; digit++) next[digit + 1] += next[digit];
        for (uint32_t i = 0; i < count; i++) spare[next[items[i].key >> shift & mask]++] = items[i];
        keyed *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}
