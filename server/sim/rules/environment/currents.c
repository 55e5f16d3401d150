#include "server/sim/rules/environment/currents.h"

#include "common/memory.h"
#include "server/sim/rules/events/events.h"
#include "server/sim/world.h"

enum { WATER_PERIOD = 12 };
static const float surface_celsius = 14.5f, floor_celsius = 20, seasonal_swing = 1.2f;
static const float shallows_celsius = 2.5f; // added over a bed at the surface
// Each update, a sample moves this share of the way to the temperature that its sources would give it.
static const float relaxation = 0.06f;

static vec2 gyre_flow(const water *self, vec2 point) {
    vec2 flow = {0};
    for (uint32_t i = 0; i < self->gyre_count; i++) {
        const gyre *swirl = &self->gyres[i];
        vec2 offset = vec2_scale(vec2_sub(point, swirl->centre), 1 / swirl->radius);
        // Still at the centre and the rim; 3.5 brings the peak between them to 1.
        float profile = 3.5f * square_f(max_f(0, 1 - vec2_dot(offset, offset)));
        flow = vec2_add_scaled(flow, vec2_perpendicular(offset), profile * swirl->strength);
    }
    return flow;
}

static float open_sea_celsius(const sim_world *world, vec2 point) {
    const land *ground = &world->scenery.land;
    float depth = point.y / world->size.y;
    float sunned = ground->count ? shallows_celsius * square_f(1 - land_y(ground, point.x) / world->size.y) : 0;
    return mix_f(surface_celsius, floor_celsius, depth) + sunned + SETTING(world, warming) +
           world->events.conditions.climate.celsius +
           seasonal_swing * world->events.conditions.season * (1 - 0.6f * depth);
}

// The flow dies away toward the bed.
static float openness(const land *ground, vec2 point) {
    return ground->count ? clamp_f((land_y(ground, point.x) - point.y) / (2 * land_bed_reach(ground)), 0, 1) : 1;
}

static float blurred_celsius(const water *self, uint32_t column, uint32_t row) {
    uint32_t left = column - (column > 0), right = column + (column + 1 < self->columns);
    uint32_t rows[] = {row - (row > 0), row, row, row + (row + 1 < self->rows)};
    float sum = 0;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const water_cell *cells = &self->cells[(size_t)rows[i] * self->columns];
        sum += cells[left].celsius + 2 * cells[column].celsius + cells[right].celsius;
    }
    return sum / 16;
}

static void update_row(void *context, uint32_t row) {
    const sim_world *world = context;
    const water *self = &world->water;
    float gyres = SETTING(world, currents) * world->events.conditions.factors[CONDITION_CURRENTS];
    for (uint32_t column = 0; column < self->columns; column++) {
        vec2 point = {(float)column / self->cells_per_unit, (float)row / self->cells_per_unit};
        water_cell stirred = events_stir(world, point);
        float celsius =
            mix_f(self->cells[row * self->columns + column].celsius, blurred_celsius(self, column, row), 0.25f);
        self->next[row * self->columns + column] =
            (water_cell){.flow = vec2_add_scaled(stirred.flow, gyre_flow(self, point),
                                                 gyres * openness(&world->scenery.land, point)),
                         .celsius = mix_f(celsius, open_sea_celsius(world, point) + stirred.celsius, relaxation)};
    }
}

static void warm_round(water *self, const object *source) {
    const float celsius = 7;
    float reach = max_f(4 * source->shape.radius * self->cells_per_unit, 1.5f);
    vec2 centre = vec2_scale(source->shape.a, self->cells_per_unit);
    rect area = rect_around(centre, reach);
    for (int32_t row = max_i(0, (int32_t)area.top); row <= min_i((int32_t)self->rows - 1, (int32_t)area.bottom);
         row++) {
        for (int32_t column = max_i(0, (int32_t)area.left);
             column <= min_i((int32_t)self->columns - 1, (int32_t)area.right); column++) {
            float nearness = max_f(0, 1 - vec2_distance(centre, (vec2){(float)column, (float)row}) / reach);
            float *sample = &self->next[row * (int32_t)self->columns + column].celsius;
            *sample = min_f(45, *sample + relaxation * celsius * source->level * nearness);
        }
    }
}

void water_step(sim_world *world) {
    if (world->tick % WATER_PERIOD != 2) return;
    water *self = &world->water;
    thread_pool_run(world->pool, self->rows, update_row, world);
    for (uint32_t i = 0; i < world->scenery.count; i++)
        if (object_is_warm(world->scenery.objects[i].kind)) warm_round(self, &world->scenery.objects[i]);
    water_cell *updated = self->next;
    self->next = self->cells;
    self->cells = updated;
}

// Neighbouring gyres turn opposite ways, like gears, so that the streams between them add up.
void water_begin(sim_world *world, random_stream *random) {
    water *self = &world->water;
    uint32_t columns = world->size.x > 12000 ? 4 : 2, rows = columns / 2;
    vec2 spacing = {world->size.x / (float)columns, world->size.y / (float)rows};
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            gyre *swirl = &self->gyres[self->gyre_count++];
            vec2 middle = {((float)column + 0.5f) * spacing.x, ((float)row + 0.5f) * spacing.y};
            swirl->centre = random_in_disc(random, middle, 0.08f * spacing.y);
            swirl->radius = spacing.y * random_between(random, 0.48f, 0.58f);
            swirl->strength = random_between(random, 0.18f, 0.3f) * ((row + column) % 2 ? -1.0f : 1.0f);
        }
    }
    water_fill(world);
}

void water_fill(sim_world *world) {
    water *self = &world->water;
    for (uint32_t row = 0; row < self->rows; row++)
        for (uint32_t column = 0; column < self->columns; column++)
            self->cells[row * self->columns + column].celsius =
                open_sea_celsius(world, vec2_scale((vec2){(float)column, (float)row}, 1 / self->cells_per_unit));
}
