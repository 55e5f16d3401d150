#include "server/stream/shared/debug.h"

#include "protocol/frame/record.h"

enum { COLUMNS = 20, ROWS = 12, SAMPLES = COLUMNS * ROWS, MOST_ROUTES = 24 };
enum { FLOW_X, FLOW_Y, CELSIUS, TIER, FIRST_LAYER, CHANNELS = FIRST_LAYER + SIM_LAYER_COUNT };

typedef struct {
    float x, y, width, height;
    uint32_t columns, rows;
} grid;

static const record_field grid_fields[] = {
    RECORD_FIELD(grid, "x", FLOAT, x),
    RECORD_FIELD(grid, "y", FLOAT, y),
    RECORD_FIELD(grid, "width", FLOAT, width),
    RECORD_FIELD(grid, "height", FLOAT, height),
    RECORD_FIELD(grid, "columns", WHOLE, columns),
    RECORD_FIELD(grid, "rows", WHOLE, rows),
    {0},
};

typedef struct {
    float least, most;
    uint8_t samples[SAMPLES];
} channel;

static const record_field channel_fields[] = {
    RECORD_FIELD(channel, "least", FLOAT, least),
    RECORD_FIELD(channel, "most", FLOAT, most),
    RECORD_FIELD(channel, "samples", BYTES, samples),
    {0},
};

static void pack_channel(const float values[SAMPLES], msgpack_packer *packer) {
    channel packed = {.least = values[0], .most = values[0]};
    for (size_t i = 1; i < SAMPLES; i++) {
        packed.least = min_f(packed.least, values[i]);
        packed.most = max_f(packed.most, values[i]);
    }
    for (size_t i = 0; i < SAMPLES && packed.most > packed.least; i++)
        packed.samples[i] = (uint8_t)lrintf((values[i] - packed.least) / (packed.most - packed.least) * UINT8_MAX);
    record_pack(channel_fields, &packed, packer);
}

static void pack_water(const sim_world *world, grid over, msgpack_packer *packer) {
    static const char *const names[FIRST_LAYER] = {"flow_x", "flow_y", "celsius", "tier"};
    float values[CHANNELS][SAMPLES];
    for (uint32_t i = 0; i < SAMPLES; i++) {
        uint32_t column = i % COLUMNS, row = i / COLUMNS;
        sim_water water = sim_water_at(world, (vec2){over.x + over.width * ((float)column + 0.5f) / COLUMNS,
                                                     over.y + over.height * ((float)row + 0.5f) / ROWS});
        values[FLOW_X][i] = water.flow.x;
        values[FLOW_Y][i] = water.flow.y;
        values[CELSIUS][i] = water.celsius;
        values[TIER][i] = water.detail_tier;
        for (size_t layer = 0; layer < SIM_LAYER_COUNT; layer++)
            values[FIRST_LAYER + layer][i] = water.potential[layer];
    }
    msgpack_pack_map(packer, CHANNELS);
    for (size_t i = 0; i < CHANNELS; i++) {
        record_pack_text(packer, i < FIRST_LAYER ? names[i] : sim_layer_names[i - FIRST_LAYER]);
        pack_channel(values[i], packer);
    }
}

static void pack_point(vec2 point, msgpack_packer *packer) {
    msgpack_pack_long(packer, lrintf(point.x));
    msgpack_pack_long(packer, lrintf(point.y));
}

static void pack_routes(const sim_world *world, rect area, msgpack_packer *packer) {
    sim_path routes[MOST_ROUTES];
    uint32_t count = min_u((uint32_t)sim_paths_in(world, area, routes, MOST_ROUTES), MOST_ROUTES);
    msgpack_pack_array(packer, count);
    for (uint32_t i = 0; i < count; i++) {
        msgpack_pack_map(packer, 2);
        record_pack_text(packer, "animal");
        msgpack_pack_uint32(packer, (uint32_t)routes[i].animal);
        record_pack_text(packer, "points");
        msgpack_pack_array(packer, 2 * (routes[i].point_count + 1));
        pack_point(routes[i].position, packer);
        for (uint32_t point = 0; point < routes[i].point_count; point++) pack_point(routes[i].points[point], packer);
    }
}

static void pack_phases(const sim_world *world, msgpack_packer *packer) {
    msgpack_pack_map(packer, SIM_PHASE_COUNT);
    for (size_t phase = 0; phase < SIM_PHASE_COUNT; phase++) {
        record_pack_text(packer, sim_phase_names[phase]);
        msgpack_pack_float(packer, (float)sim_phase_times(world)[phase] / 1e6f);
    }
}

void debug_pack(const sim_world *world, rect area, buffer *out) {
    grid over = {area.left, area.top, area.right - area.left, area.bottom - area.top, COLUMNS, ROWS};
    msgpack_packer packer = record_packer(out);
    record_pack_text(&packer, "debug");
    msgpack_pack_map(&packer, 4);
    record_pack_text(&packer, "grid");
    record_pack(grid_fields, &over, &packer);
    record_pack_text(&packer, "water");
    pack_water(world, over, &packer);
    record_pack_text(&packer, "routes");
    pack_routes(world, area, &packer);
    record_pack_text(&packer, "phases");
    pack_phases(world, &packer);
}
