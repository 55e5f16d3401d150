// The coarse sea: the life and the large scenery of the whole sea, which stand in wherever a view has no tile yet.
// It comes in parts. A band is three rows of the overview, with their clusters and blooms. A strip is a ninth of the
// sea's width, with the largest of its objects that stay put.
#pragma once

#include "protocol/frame/roster.h"
#include "protocol/frame/scene.h"

enum {
    COARSE_BANDS = 9,
    COARSE_STRIPS = 9,
    COARSE_PARTS = COARSE_BANDS + COARSE_STRIPS, // the bands come first
    COARSE_BAND_ROWS = SCENE_OVERVIEW_ROWS / COARSE_BANDS,
    COARSE_QUARTERS = 4,
};

// The cell of the overview at that place, or a quarter of it, counted row by row.
rect coarse_cell_area(vec2 sea, uint32_t column, uint32_t row);
rect coarse_quarter_area(rect cell, uint32_t quarter);
rect coarse_part_area(vec2 sea, uint32_t part);

// A cell of a band. A shoal is cut into quarters, which keeps its edge. A count of 0 is no cluster.
typedef struct {
    scene_cluster whole[2];
    scene_cluster quarters[COARSE_QUARTERS];
} coarse_cell;

// `cells` are the band's, row by row. The sea's size, its tick and its blooms are taken from `from`.
void coarse_write_band(uint32_t band, const coarse_cell *cells, const scene *from, bit_writer *out);
void coarse_write_strip(uint32_t strip, const roster *objects, bit_writer *out);

// The parts that a decoder holds. A zeroed one is empty and ready for use.
typedef struct {
    struct {
        uint16_t tick;   // the low bits
        buffer clusters; // scene_cluster
    } bands[COARSE_BANDS];
    roster strips[COARSE_STRIPS];
} coarse_sea;

void coarse_free(coarse_sea *self);
// Needs the scene's land, and fills its blooms. Fails for bits that no encoder wrote.
bool coarse_read_part(coarse_sea *self, scene *into, const uint8_t *bytes, size_t size);
