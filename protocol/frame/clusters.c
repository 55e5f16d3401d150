// Each cell is gamma(how many clusters), and each cluster its slot, rice(members - 1), its centre as a share of the
// cell, its velocity and, unless it is one animal, its spread.
#include "protocol/frame/clusters.h"

enum { SLOT_BITS = 7, COUNT_K = 2, CENTRE_BITS = 5, VELOCITY_BITS = 5, SPREAD_BITS = 3 };

// A code of `bits` stands for least + code * step.
typedef struct {
    uint32_t bits;
    vec2 least, step;
} scale;

static const scale velocity_scale = {VELOCITY_BITS, {-4, -4}, {0.25f, 0.25f}};

static vec2 share_of(rect cell, float share) {
    return vec2_scale((vec2){cell.right - cell.left, cell.bottom - cell.top}, share);
}

static scale centre_scale(rect cell) {
    vec2 step = share_of(cell, 1.0f / (1 << CENTRE_BITS));
    return (scale){CENTRE_BITS, vec2_add_scaled((vec2){cell.left, cell.top}, step, 0.5f), step};
}

// Points within a cell cannot deviate by more than half its side.
static scale spread_scale(rect cell) {
    vec2 step = share_of(cell, 0.5f / (1 << SPREAD_BITS));
    return (scale){SPREAD_BITS, vec2_scale(step, 0.5f), step};
}

static void write_vector(vec2 value, scale by, bit_writer *out) {
    float top = (float)((1 << by.bits) - 1);
    bits_write(out, (uint32_t)lrintf(clamp_f((value.x - by.least.x) / by.step.x, 0, top)), by.bits);
    bits_write(out, (uint32_t)lrintf(clamp_f((value.y - by.least.y) / by.step.y, 0, top)), by.bits);
}

static vec2 read_vector(scale by, bit_reader *in) {
    float x = (float)bits_read(in, by.bits) * by.step.x, y = (float)bits_read(in, by.bits) * by.step.y;
    return vec2_add(by.least, (vec2){x, y});
}

rect cluster_cell_area(tile_key tile, uint32_t cell) {
    rect area = tile_area(tile);
    uint32_t column = cell % CLUSTER_GRID, row = cell / CLUSTER_GRID;
    float size = (area.right - area.left) / CLUSTER_GRID;
    float left = area.left + (float)column * size, top = area.top + (float)row * size;
    return (rect){left, top, left + size, top + size};
}

void clusters_write_cell(const scene_cluster *clusters, uint32_t count, rect cell, bit_writer *out) {
    bits_write_gamma(out, count);
    for (uint32_t i = 0; i < count; i++) {
        bits_write(out, clusters[i].slot, SLOT_BITS);
        bits_write_rice(out, clusters[i].count - 1, COUNT_K);
        write_vector(clusters[i].position, centre_scale(cell), out);
        write_vector(clusters[i].velocity, velocity_scale, out);
        if (clusters[i].count > 1) write_vector(clusters[i].spread, spread_scale(cell), out);
    }
}

bool clusters_read_cell(buffer *clusters, rect cell, bit_reader *in) {
    uint32_t count = bits_read_gamma(in);
    if (count > CLUSTERS_PER_CELL) return false;
    for (uint32_t i = 0; i < count; i++) {
        scene_cluster cluster = {.slot = (uint8_t)bits_read(in, SLOT_BITS)};
        if (cluster.slot > CLUSTER_PELLETS) return false;
        cluster.count = bits_read_rice(in, COUNT_K) + 1;
        cluster.position = read_vector(centre_scale(cell), in);
        cluster.velocity = read_vector(velocity_scale, in);
        if (cluster.count > 1) cluster.spread = read_vector(spread_scale(cell), in);
        buffer_append(clusters, &cluster, sizeof cluster);
    }
    return true;
}

bool clusters_read_tile(buffer *clusters, tile_key tile, bit_reader *in) {
    for (uint32_t index = 0; index < CLUSTER_CELLS; index++)
        if (!clusters_read_cell(clusters, cluster_cell_area(tile, index), in)) return false;
    return bits_sound(in);
}
