#include "protocol/frame/coarse.h"

#include "protocol/frame/clusters.h"

enum { PART_BITS = 5, BLOOM_TOP = 63, BAND_BLOOM_ROWS = SCENE_BLOOM_ROWS / COARSE_BANDS };
enum { BAND_CELLS = COARSE_BAND_ROWS * SCENE_OVERVIEW_COLUMNS };

static rect cell_of(rect area, uint32_t columns, uint32_t rows, uint32_t column, uint32_t row) {
    vec2 size = {(area.right - area.left) / (float)columns, (area.bottom - area.top) / (float)rows};
    return (rect){area.left + (float)column * size.x, area.top + (float)row * size.y,
                  area.left + (float)(column + 1) * size.x, area.top + (float)(row + 1) * size.y};
}

rect coarse_cell_area(vec2 sea, uint32_t column, uint32_t row) {
    return cell_of((rect){0, 0, sea.x, sea.y}, SCENE_OVERVIEW_COLUMNS, SCENE_OVERVIEW_ROWS, column, row);
}

rect coarse_quarter_area(rect cell, uint32_t quarter) { return cell_of(cell, 2, 2, quarter % 2, quarter / 2); }

rect coarse_part_area(vec2 sea, uint32_t part) {
    rect all = {0, 0, sea.x, sea.y};
    return part < COARSE_BANDS ? cell_of(all, 1, COARSE_BANDS, 0, part)
                               : cell_of(all, COARSE_STRIPS, 1, part - COARSE_BANDS, 0);
}

static rect area_in_band(const scene *sea, uint32_t band, uint32_t cell) {
    return coarse_cell_area((vec2){sea->land.width, sea->land.height}, cell % SCENE_OVERVIEW_COLUMNS,
                            band * COARSE_BAND_ROWS + cell / SCENE_OVERVIEW_COLUMNS);
}

// A band's levels of one bloom, after a row and a column of zeros.
typedef struct {
    int32_t at[1 + BAND_BLOOM_ROWS][1 + SCENE_BLOOM_COLUMNS];
} bloom_levels;

// Blooms are smooth, so a level is coded as its difference from the plane through three neighbours.
static int32_t expected_level(const bloom_levels *levels, uint32_t row, uint32_t column) {
    return levels->at[row + 1][column] + levels->at[row][column + 1] - levels->at[row][column];
}

static void write_bloom(const uint8_t (*rows)[SCENE_BLOOM_COLUMNS], bit_writer *out) {
    bloom_levels levels = {0};
    for (uint32_t row = 0; row < BAND_BLOOM_ROWS; row++) {
        for (uint32_t column = 0; column < SCENE_BLOOM_COLUMNS; column++) {
            int32_t level = levels.at[row + 1][column + 1] = rows[row][column] >> 2;
            bits_write_rice(out, bits_from_signed(level - expected_level(&levels, row, column)), 0);
        }
    }
}

static bool read_bloom(uint8_t (*rows)[SCENE_BLOOM_COLUMNS], bit_reader *in) {
    bloom_levels levels = {0};
    for (uint32_t row = 0; row < BAND_BLOOM_ROWS; row++) {
        for (uint32_t column = 0; column < SCENE_BLOOM_COLUMNS; column++) {
            int64_t level = (int64_t)expected_level(&levels, row, column) + bits_to_signed(bits_read_rice(in, 0));
            if (level < 0 || level > BLOOM_TOP) return false;
            levels.at[row + 1][column + 1] = (int32_t)level;
            rows[row][column] = (uint8_t)(level * UINT8_MAX / BLOOM_TOP);
        }
    }
    return true;
}

static void write_cell(const coarse_cell *cell, rect area, bit_writer *out) {
    uint32_t whole = (cell->whole[0].count > 0) + (cell->whole[1].count > 0);
    clusters_write_cell(cell->whole + !cell->whole[0].count, whole, area, out);
    bool quartered = false;
    for (uint32_t i = 0; i < COARSE_QUARTERS; i++) quartered |= cell->quarters[i].count > 0;
    bits_write(out, quartered, 1);
    for (uint32_t i = 0; i < COARSE_QUARTERS && quartered; i++)
        clusters_write_cell(&cell->quarters[i], cell->quarters[i].count > 0, coarse_quarter_area(area, i), out);
}

static bool read_cell(buffer *clusters, rect area, bit_reader *in) {
    if (!clusters_read_cell(clusters, area, in)) return false;
    bool quartered = bits_read(in, 1);
    for (uint32_t i = 0; i < COARSE_QUARTERS && quartered; i++)
        if (!clusters_read_cell(clusters, coarse_quarter_area(area, i), in)) return false;
    return true;
}

void coarse_write_band(uint32_t band, const coarse_cell *cells, const scene *from, bit_writer *out) {
    bits_write(out, band, PART_BITS);
    bits_write(out, (uint16_t)from->tick, TILE_TICK_BITS);
    for (uint32_t i = 0; i < BAND_CELLS; i++) write_cell(&cells[i], area_in_band(from, band, i), out);
    write_bloom(&from->plankton[(size_t)band * BAND_BLOOM_ROWS], out);
    write_bloom(&from->krill[(size_t)band * BAND_BLOOM_ROWS], out);
}

static bool read_band(coarse_sea *self, uint32_t band, scene *into, bit_reader *in) {
    buffer *clusters = &self->bands[band].clusters;
    clusters->size = 0;
    self->bands[band].tick = (uint16_t)bits_read(in, TILE_TICK_BITS);
    for (uint32_t i = 0; i < BAND_CELLS; i++)
        if (!read_cell(clusters, area_in_band(into, band, i), in)) return false;
    return read_bloom(&into->plankton[(size_t)band * BAND_BLOOM_ROWS], in) &&
           read_bloom(&into->krill[(size_t)band * BAND_BLOOM_ROWS], in);
}

void coarse_write_strip(uint32_t strip, const roster *objects, bit_writer *out) {
    bits_write(out, COARSE_BANDS + strip, PART_BITS);
    roster_write_keyframe(objects, out);
}

bool coarse_read_part(coarse_sea *self, scene *into, const uint8_t *bytes, size_t size) {
    bit_reader in = {.bytes = bytes, .size = size};
    uint32_t part = bits_read(&in, PART_BITS);
    if (part >= COARSE_PARTS) return true; // a newer server's
    if (!into->land.width) return false;
    if (part < COARSE_BANDS) return read_band(self, part, into, &in) && bits_sound(&in);
    roster *strip = &self->strips[part - COARSE_BANDS];
    strip->format = roster_format_at(TILE_SCENERY, 0);
    return roster_read_keyframe(strip, &in);
}

void coarse_free(coarse_sea *self) {
    for (uint32_t i = 0; i < COARSE_BANDS; i++) buffer_free(&self->bands[i].clusters);
    for (uint32_t i = 0; i < COARSE_STRIPS; i++) roster_free(&self->strips[i]);
}
