// Names for new species: a stem made from the parents' names, and a Roman numeral when the stem was used before.
#pragma once

#include "common/random.h"
#include "server/sim/genetics/name_parts.h"

// In bytes, with the NUL.
enum { NAME_STEM_SIZE = 16, NAME_NUMBERED_SIZE = 64 };

// Writes one capitalised word of ASCII letters, never a parent's own. The parents' names may be any UTF-8, and
// `second` is NULL for a lineage that drifted away. Founders with a set pairing always give that name.
void name_make_stem(char stem[NAME_STEM_SIZE], const char *first, const char *second, name_family family,
                    random_stream *random);

// One that owes nothing to any parent.
void name_make_fresh_stem(char stem[NAME_STEM_SIZE], name_family family, random_stream *random);

// The stem alone for its first use (or use 0), then "Krakenodon II", "Krakenodon III". No two uses share a name.
void name_with_numeral(char name[NAME_NUMBERED_SIZE], const char *stem, uint32_t use);
