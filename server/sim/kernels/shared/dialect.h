// The files of this folder are compiled twice: as C for the processor, and as OpenCL C 1.2 for a device, where
// device/dialect.cl takes this file's place and includes are left out. So they use only what both languages have.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define BULK // marks a pointer to the world's arrays, which a device keeps in an address space of their own
#define RULE_CONSTANT static const

// A four-byte column read as one word vectorises; its bytes read one by one do not.
static inline uint32_t word_at(const void *four_bytes) {
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "byte 0 is taken to be the lowest");
    uint32_t word;
    memcpy(&word, four_bytes, sizeof word);
    return word;
}
