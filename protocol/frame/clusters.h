// A far tile: a grid of cells, each with a few clusters. It has no deltas.
#pragma once

#include "protocol/frame/bits.h"
#include "protocol/frame/scene.h"
#include "protocol/frame/tile.h"

enum {
    CLUSTER_GRID = 8, // cells along a side
    CLUSTER_CELLS = CLUSTER_GRID * CLUSTER_GRID,
    CLUSTERS_PER_CELL = 8,        // at most, so that the least budget can pay for any tile
    CLUSTER_PELLETS = LOOK_SLOTS, // in place of a slot, for a heap of pellets
};

// Cells count row by row.
rect cluster_cell_area(tile_key tile, uint32_t cell);

void clusters_write_cell(const scene_cluster *clusters, uint32_t count, rect cell, bit_writer *out);
// Each appends scene_clusters to `clusters`, and returns false for bits that no encoder wrote.
bool clusters_read_cell(buffer *clusters, rect cell, bit_reader *in);
bool clusters_read_tile(buffer *clusters, tile_key tile, bit_reader *in);
