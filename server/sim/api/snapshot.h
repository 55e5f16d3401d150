// A world's whole state as named, typed columns, which a later release can upgrade.
#pragma once

#include "common/failure.h"
#include "server/sim/api/base.h"

#define SIM_COLUMN_TYPES(X) \
    X(COLUMN_U8, "u8")      \
    X(COLUMN_U16, "u16")    \
    X(COLUMN_U32, "u32")    \
    X(COLUMN_U64, "u64")    \
    X(COLUMN_F32, "f32")
SIM_NAMED_ENUM(sim_column_type, SIM_COLUMN_TYPES, SIM_COLUMN_TYPE_COUNT);

// `rows` rows of `width` values each. Row r starts at data + r * stride, and may be unaligned.
typedef struct {
    const char *name;
    sim_column_type type;
    uint32_t rows, width;
    size_t stride;
    const void *data;
} sim_column;

size_t sim_column_type_size(sim_column_type type);

// A copy that shares nothing with its world, so another thread may read it while the world goes on.
typedef struct sim_snapshot sim_snapshot;

// Costs a few large copies, on the world's threads. Pass its previous snapshot to reuse that one's memory, else NULL.
sim_snapshot *sim_snapshot_take(const sim_world *world, sim_snapshot *reuse);
const sim_column *sim_snapshot_columns(const sim_snapshot *snapshot, size_t *count);
void sim_snapshot_destroy(sim_snapshot *snapshot);

// Copies from the columns. Those of an earlier build are upgraded first, and missing ones get their defaults.
// Refuses those of a later state version, and any that do not describe a sound world.
sim_world *sim_restore(const sim_column *columns, size_t count, failure *why);

// For a restored world that cannot be replayed to where its history ends: moves its tick and its next species id
// up to at least these, so that neither repeats.
void sim_skip_ahead(sim_world *world, uint64_t tick, uint32_t next_species_id);
