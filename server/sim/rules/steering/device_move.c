#include "server/sim/rules/steering/device_move.h"

#include "server/sim/rules/steering/moving_rows.h"
#include "server/sim/world.h"

#include <stdio.h>

enum { MOVED_COLUMN_COUNT = 6 };

sim_device_options sim_device_build_options(void) {
    sim_device_options options;
    snprintf(options.text, sizeof options.text, "-D SIM_TOP_SPEED=%d -D SIM_SPECIES_SLOTS=%d", SIM_TOP_SPEED,
             SIM_SPECIES_SLOTS);
    return options;
}

static void mark_stretch(void *context, row_range rows, uint32_t ticks) {
    uint8_t *moves = context;
    memset(moves + rows.first, (int)ticks, rows.end - rows.first);
    moves[rows.first] |= MOVE_BEGINS;
}

static void mark_block(void *context, uint32_t block) {
    const sim_world *world = context;
    row_range rows = block_rows(block, world->animals.count.sorted);
    memset(world->scratch.moves + rows.first, 0, rows.end - rows.first);
    for_moving_rows(world, block, mark_stretch, world->scratch.moves);
}

static void add_input(sim_device_pass *pass, const void *bytes, size_t size) {
    assert(pass->input_count < SIM_DEVICE_MOST_INPUTS);
    pass->inputs[pass->input_count++] = (sim_device_input){bytes, size};
}

device_results device_move(sim_world *world, sim_device *device, const steering_rules *rules) {
    const animal_store *animals = &world->animals;
    const size_t rows = animals->count.sorted;
    assert(rows > 0);
    world_for_blocks(world, rows, mark_block, world);
    const device_frame frame = {*rules, animals->index.columns, rows};
    sim_device_pass pass = {.work_items = rows, .output_size = rows * (MOVED_COLUMN_COUNT * sizeof(float) + 1)};
    add_input(&pass, &frame, sizeof frame);
    add_input(&pass, world->relations.affinities, sizeof world->relations.affinities);
    add_input(&pass, animals->index.start, (animals->index.cell_count + 1) * sizeof *animals->index.start);
    add_input(&pass, world->scratch.moves, rows);
#define ADD_PACKED(name) add_input(&pass, world->scratch.packed.name, rows);
#define ADD_COLUMN(type, name) add_input(&pass, animals->hot.name, rows * sizeof(type));
#define ADD_MOVED(name) ADD_COLUMN(float, name)
    PACKED_COLUMNS(ADD_PACKED)
    MOVED_COLUMNS(ADD_MOVED)
    STEERING_COLUMNS(ADD_COLUMN)
    return (device_results){device->run(device, &pass), rows};
}

void device_results_copy(device_results results, animal_store *animals, row_range rows) {
    const float *column = results.columns;
    size_t count = rows.end - rows.first;
#define X(name)                                                                         \
    memcpy(animals->hot.name + rows.first, column + rows.first, count * sizeof(float)); \
    column += results.rows;
    MOVED_COLUMNS(X)
#undef X
    memcpy(animals->drafting + rows.first, (const uint8_t *)column + rows.first, count);
}

static bool same_bits(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

bool device_results_equal(device_results results, const animal_store *animals, row_range rows) {
    const float *column = results.columns;
    size_t count = rows.end - rows.first;
#define X(name)                                                                                               \
    if (!same_bits(animals->hot.name + rows.first, column + rows.first, count * sizeof(float))) return false; \
    column += results.rows;
    MOVED_COLUMNS(X)
#undef X
    return same_bits(animals->drafting + rows.first, (const uint8_t *)column + rows.first, count);
}
