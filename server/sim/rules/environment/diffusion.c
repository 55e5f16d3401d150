#include "server/sim/rules/environment/diffusion.h"

#include "server/sim/rules/space/detail.h"
#include "server/sim/world.h"

#include <string.h>

// Scent saturates. Else a heap that visitors keep up would draw the whole sea into one jam, where most would starve.
static const float most_scent = 20;
enum { BLURRED_ROWS = 8 }; // of cells, in one job

// What remains of a layer after an update. The current and depth layers are set outright.
static const float persistence[SIM_LAYER_COUNT] = {
    [SIM_LAYER_FOOD] = 0.94f,       [SIM_LAYER_DANGER] = 0.7f, [SIM_LAYER_REFUGE] = 0.85f,
    [SIM_LAYER_TEMPERATURE] = 0.9f, [SIM_LAYER_KIN] = 0.9f,    [SIM_LAYER_SPAWNING] = 0.98f,
};

static void scatter_objects(sim_world *world, const grid_band *own) {
    static const struct {
        sim_layer layer;
        float weight, radius;
    } sources[SIM_OBJECT_KIND_COUNT] = {
        [SIM_OBJECT_REFUGE] = {SIM_LAYER_REFUGE, 2, 150},
        [SIM_OBJECT_TRAP] = {SIM_LAYER_FOOD, 4, 90},
        [SIM_OBJECT_HEATER] = {SIM_LAYER_TEMPERATURE, 0.8f, 120},
        [SIM_OBJECT_VENT] = {SIM_LAYER_TEMPERATURE, 0.8f, 120},
        [SIM_OBJECT_FEAR_ZONE] = {SIM_LAYER_DANGER, -5, 180},
    };
    for (uint32_t i = 0; i < world->scenery.count; i++) {
        const object *source = &world->scenery.objects[i];
        if (sources[source->kind].weight != 0)
            potential_add_in_band(&world->potential, own, sources[source->kind].layer, source->shape.a,
                                  sources[source->kind].weight, sources[source->kind].radius);
    }
}

static uint32_t slice_of(const sim_world *world) {
    return (uint32_t)(world->tick / POTENTIAL_PERIOD % POTENTIAL_SLICES);
}

static void scatter_food(sim_world *world, const grid_band *own) {
    for (uint32_t i = slice_of(world); i < world->food.count; i += POTENTIAL_SLICES) {
        const food *piece = &world->food.items[i];
        // What grows on the bed is found by sight. Its scent would draw the shoals that cannot eat it.
        if (!piece->dropped && (piece->kind == SIM_FOOD_ALGAE || piece->kind == SIM_FOOD_DETRITUS)) continue;
        float scent = piece->kind == SIM_FOOD_PELLETS ? 4 : 0.3f;
        potential_add_in_band(&world->potential, own, SIM_LAYER_FOOD, piece->position, scent * (float)piece->bites, 90);
    }
}

static uint32_t count_sampled(const sim_world *world) {
    return (world->animals.count.rows + POTENTIAL_SLICES - 1 - slice_of(world)) / POTENTIAL_SLICES;
}

// Each is in cache lines of its own, so they are read once here, and not again by every band.
static void locate_sampled(void *context, uint32_t block) {
    sim_world *world = context;
    const grid layout = world->potential.layout;
    row_range samples = block_rows(block, count_sampled(world));
    for (uint32_t i = samples.first, slice = slice_of(world); i < samples.end; i++)
        world->scratch.sampled_cells[i] =
            grid_cell(&layout, animal_position(&world->animals, i * POTENTIAL_SLICES + slice));
}

static void scatter_band(void *context, uint32_t index) {
    sim_world *world = context;
    uint32_t sampled = count_sampled(world);
    const grid_band own = grid_band_of(&world->potential.layout, (band){index, band_count(world->pool, sampled)});
    scatter_objects(world, &own);
    scatter_food(world, &own);
    layers *cells = world->potential.cells;
    for (const uint32_t *cell = world->scratch.sampled_cells, *end = cell + sampled; cell < end; cell++)
        if (*cell >= own.cells.first && *cell < own.cells.end) cells[*cell][SIM_LAYER_KIN] += 1;
}

// The blur mirrors at the sea's edge, so the edge itself neither attracts nor repels.
static void blur_row(const sim_world *world, uint32_t row) {
    const potential_field *self = &world->potential;
    size_t columns = self->layout.columns, last_row = self->layout.rows - 2;
    const layers *middle = &self->cells[row * columns];
    const layers *above = row > 1 ? middle - columns : middle, *below = row < last_row ? middle + columns : middle;
    const uint8_t *blocked = &self->blocked[row * columns];
    layers *blurred = &self->next[row * columns];
    float y = min_f(grid_centre(&self->layout, 1, row).y, world->size.y);
    layers kept;
    memcpy(&kept, persistence, sizeof kept);
    kept /= 16; // the sum of the blur's weights
    layers left = above[1] + middle[1] + middle[1] + below[1], here = left;
    for (size_t column = 1; column < columns - 1; column++) {
        size_t beyond = column + (column < columns - 2);
        layers right = above[beyond] + middle[beyond] + middle[beyond] + below[beyond];
        // Adding and removing a little flushes what has all but faded, before it turns denormal and slow.
        blurred[column] = (left + here + here + right) * kept + 0x1p-10f - 0x1p-10f;
        vec2 flow = water_cell_at(&world->water,
                                  (vec2){min_f(grid_centre(&self->layout, (uint32_t)column, row).x, world->size.x), y})
                        ->flow;
        blurred[column][SIM_LAYER_FOOD] = min_f(blurred[column][SIM_LAYER_FOOD], most_scent);
        blurred[column][SIM_LAYER_CURRENT] = vec2_dot(flow, flow);
        blurred[column][SIM_LAYER_DEPTH] = y / world->size.y;
        if (blocked[column]) blurred[column][SIM_LAYER_FOOD] = 0;
        left = here;
        here = right;
    }
    blurred[0] = blurred[1];
    blurred[columns - 1] = blurred[columns - 2];
    if (row == 1) memcpy(blurred - columns, blurred, columns * sizeof(layers));
    if (row == last_row) memcpy(blurred + columns, blurred, columns * sizeof(layers));
}

static void update_rows(void *context, uint32_t job) {
    const sim_world *world = context;
    const potential_field *self = &world->potential;
    uint32_t columns = self->layout.columns, first = job * BLURRED_ROWS,
             end = min_u(first + BLURRED_ROWS, self->layout.rows);
    for (uint32_t row = max_u(first, 1); row < min_u(end, self->layout.rows - 1); row++) blur_row(world, row);
    if (!detail_is_tiered(world)) return;
    for (uint32_t cell = first * columns; cell < end * columns; cell++)
        self->average[cell] += (self->cells[cell] - self->average[cell]) * 0.0625f + 0x1p-10f - 0x1p-10f;
}

void potential_step(sim_world *world) {
    if (world->tick % POTENTIAL_PERIOD != 0) return;
    potential_field *self = &world->potential;
    world_for_blocks(world, count_sampled(world), locate_sampled, world);
    thread_pool_run(world->pool, band_count(world->pool, count_sampled(world)), scatter_band, world);
    thread_pool_run(world->pool, (self->layout.rows + BLURRED_ROWS - 1) / BLURRED_ROWS, update_rows, world);
    layers *updated = self->next;
    self->next = self->cells;
    self->cells = updated;
}
