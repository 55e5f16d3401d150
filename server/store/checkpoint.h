// A checkpoint file is one zstd frame. Inside, with numbers little-endian:
//
//     "SHOALCKP"  u32 format  u32 column count
//     for each column:  name NUL  u8 type  u32 rows  u32 width  rows * width values
//
// The database lists each file with its XXH3, which also ties it to that world's history.
#pragma once

#include "server/sim/sim.h"

#include <stdio.h>

// A row of the `checkpoints` table.
typedef struct {
    int64_t id;
    uint64_t tick, inputs;  // it holds the world at this tick, after this many inputs
    uint32_t rules;         // the SIM_RULES_VERSION that the journal after it was written under
    uint32_t state_version; // the SIM_STATE_VERSION that wrote it
    uint64_t bytes, checksum;
} checkpoint;

typedef struct checkpoint_writer checkpoint_writer;

// The columns must outlive the writer.
checkpoint_writer *checkpoint_write_begin(const char *file, const sim_column *columns, size_t count, failure *why);
// Writes about a megabyte more, so that commits need not wait for the whole. False once nothing is left.
bool checkpoint_write_more(checkpoint_writer *self);
// Makes the file durable under its name, fills in `bytes` and `checksum`, and frees the writer.
bool checkpoint_write_end(checkpoint_writer *self, checkpoint *written, failure *why);
// Frees the writer, and leaves no file.
void checkpoint_write_cancel(checkpoint_writer *self);

// Whether the stream holds exactly what was written. Rewinds it.
bool checkpoint_matches(FILE *stream, const checkpoint *expected, failure *why);
// Each trusts nothing in what it reads.
sim_world *checkpoint_read(FILE *stream, failure *why);
sim_world *checkpoint_parse(const uint8_t *contents, size_t size, failure *why);

#define CHECKPOINT_MAGIC "SHOALCKP"
enum { CHECKPOINT_FORMAT = 1 };
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "columns are written as they lie in memory");
