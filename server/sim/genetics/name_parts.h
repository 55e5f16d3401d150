// The words that species names are made from, all in lower case.
#pragma once

// The trait that a prefix speaks of.
typedef enum {
    NAME_FAMILY_SPEED,
    NAME_FAMILY_SIZE,
    NAME_FAMILY_ARMOUR,
    NAME_FAMILY_LIGHT,
    NAME_FAMILY_DEPTH,
    NAME_FAMILY_FEROCITY,
    NAME_FAMILY_WARMTH,
    NAME_FAMILY_COLD,
    NAME_FAMILY_COUNT
} name_family;

enum { NAME_PREFIXES_PER_FAMILY = 10, NAME_ROOTS = 40, NAME_SUFFIXES = 20, NAME_PAIRINGS = 30 };

// The name that two founders' hybrid always takes. Every founder is in at least one.
typedef struct {
    const char *first, *second, *child;
} name_pairing;

extern const char *const name_prefixes[NAME_FAMILY_COUNT][NAME_PREFIXES_PER_FAMILY]; // each ends in a vowel
extern const char *const name_roots[NAME_ROOTS];                                     // Greek and Latin words of the sea
extern const char *const name_suffixes[NAME_SUFFIXES];                               // each starts with a vowel
extern const name_pairing name_pairings[NAME_PAIRINGS];
