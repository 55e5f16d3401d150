#include "server/sim/rules/environment/blooms.h"

#include "server/sim/rules/objects/food.h"
#include "server/sim/rules/objects/placement.h"
#include "server/sim/world.h"

#include <string.h>

enum { BLOOM_PERIOD = 32 };                                  // ticks
static const float lasting_seconds = 110;                    // for which uneaten food lasts, on average
static const float plain_growth = 0.0014f;                   // density a second, in water that suits it
static const float bloom_growth = 0.0175f;                   // more, at a bloom's heart and height
static const float drift_share = 0.6f;                       // of the flow
static const float area_per_bloom = 4e6f;                    // square units of water
static const float fewest_blooms = 6, largest_radius = 1500; // units

static const float plankton_share = 0.72f; // of the krill's growth, where each grows best

// Plankton needs light. Krill keeps below the brightest water.
drifting_food blooms_suitability(const sim_world *world, float y) {
    float depth = y / world->size.y, light = land_light_at(&world->scenery.land, y);
    return (drifting_food){plankton_share * min_f(1, 2.2f * light), max_f(0, 1 - square_f((depth - 0.45f) / 0.45f))};
}

static float usual_radius(const sim_world *world, uint32_t count) {
    return min_f(largest_radius, 0.52f * sqrtf(land_water_area(&world->scenery.land) / (float)count));
}

// A seamount turns the current upward, and krill gathers over its top. False if the bed that it tries is no seamount.
static bool find_upwelling(const sim_world *world, random_stream *random, vec2 *found) {
    const land *ground = &world->scenery.land;
    if (ground->count == 0) return false;
    uint32_t point = random_below(random, ground->count);
    if (ground->beds[point] != SIM_PLACE_SEAMOUNT) return false;
    uint32_t first = point, top = point;
    while (first > 0 && ground->beds[first - 1] == SIM_PLACE_SEAMOUNT) first--;
    for (point = first; point < ground->count && ground->beds[point] == SIM_PLACE_SEAMOUNT; point++)
        if (ground->y[point] < ground->y[top]) top = point;
    *found = vec2_add(land_point(ground, top), (vec2){0, -0.3f * land_bed_reach(ground)});
    return true;
}

// Blooms lie higher in summer.
static bloom sow(const sim_world *world, uint32_t index, random_stream *random) {
    bloom self = {.of_krill = index % 2};
    self.radius = usual_radius(world, world->blooms.source_count) * random_between(random, 0.7f, 1.15f);
    self.seconds = random_between(random, 150, 420);
    float lower = 0.06f * world->size.y * world->events.conditions.season;
    for (int tries = 0; tries < 24; tries++) {
        if (!self.of_krill || !find_upwelling(world, random, &self.centre))
            self.centre = water_point(world, 0.3f * min_f(self.radius, world->size.y), random);
        drifting_food fit = blooms_suitability(world, max_f(0, self.centre.y + lower));
        if (random_chance(random, square_f(self.of_krill ? fit.krill : fit.plankton / plankton_share))) break;
    }
    return self;
}

static void age_sources(sim_world *world, float seconds) {
    bloom_field *self = &world->blooms;
    random_stream random = world_random(world, 0, RANDOM_BLOOM);
    for (uint32_t i = 0; i < self->source_count; i++) {
        bloom *source = &self->sources[i];
        vec2 flow = water_sample_at(&world->water, source->centre).flow;
        vec2 moved = vec2_add_scaled(source->centre, flow, drift_share * seconds * SIM_TICKS_PER_SECOND);
        if (!land_covers(&world->scenery.land, moved)) source->centre = world_clamp(world, moved, 1);
        source->age += seconds;
        if (source->age >= source->seconds) *source = sow(world, i, &random);
    }
}

typedef struct {
    sim_world *world;
    float seconds, drift_ticks;
    drifting_food growth; // factors
} growth_pass;

static void grow_in_bloom(const grid *layout, drifting_food *cells, float y, const bloom *source, drifting_food gain) {
    float off_centre = square_f((y - source->centre.y) / source->radius);
    if (off_centre >= 1) return;
    float share = clamp_f(source->age / source->seconds, 0, 1),
          strength = bloom_growth * min_f(1, 6 * share * (1 - share));
    for (uint32_t column = grid_column(layout, source->centre.x - source->radius);
         column <= grid_column(layout, source->centre.x + source->radius); column++) {
        float along = (grid_centre(layout, column, 0).x - source->centre.x) / source->radius;
        float grown = strength * square_f(max_f(0, 1 - off_centre - along * along));
        if (source->of_krill)
            cells[column].krill += grown * gain.krill;
        else
            cells[column].plankton += grown * gain.plankton;
    }
}

// Each cell takes what was upstream of it. Cells in the land hold none.
static void update_row(void *context, uint32_t job) {
    const growth_pass *pass = context;
    const sim_world *world = pass->world;
    const bloom_field *self = &world->blooms;
    const grid *layout = &self->layout;
    uint32_t row = job + 1, columns = layout->columns;
    drifting_food *cells = &self->next[(size_t)row * columns];
    float y = min_f(grid_centre(layout, 1, row).y, world->size.y), kept = 1 - pass->seconds / lasting_seconds;
    drifting_food fit = blooms_suitability(world, y);
    drifting_food gain = {pass->seconds * pass->growth.plankton * fit.plankton,
                          pass->seconds * pass->growth.krill * fit.krill};
    memset(cells, 0, columns * sizeof *cells);
    for (const bloom *source = self->sources; source < self->sources + self->source_count; source++)
        grow_in_bloom(layout, cells, y, source, gain);
    for (uint32_t column = 1; column < columns - 1; column++) {
        vec2 centre = {min_f(grid_centre(layout, column, row).x, world->size.x), y};
        if (y - layout->cell_size / 2 > land_y(&world->scenery.land, centre.x)) {
            cells[column] = (drifting_food){0};
            continue;
        }
        vec2 flow = water_cell_at(&world->water, centre)->flow;
        drifting_food came = blooms_sample(self, vec2_add_scaled(centre, flow, -drift_share * pass->drift_ticks));
        // Taking a trace off ends what has all but faded, before it turns denormal and slow.
        cells[column].plankton += max_f(0, came.plankton * kept - 1e-6f) + plain_growth * gain.plankton;
        cells[column].krill += max_f(0, came.krill * kept - 1e-6f) + plain_growth * gain.krill;
    }
    cells[0] = cells[1];
    cells[columns - 1] = cells[columns - 2];
    if (row == 1) memcpy(cells - columns, cells, columns * sizeof *cells);
    if (row == layout->rows - 2) memcpy(cells + columns, cells, columns * sizeof *cells);
}

static void grow(sim_world *world, float seconds, float drift_ticks) {
    bloom_field *self = &world->blooms;
    float plankton = food_growth_factor(world, SIM_FOOD_PLANKTON) * (0.85f + 0.3f * world->events.conditions.daylight);
    growth_pass pass = {world, seconds, drift_ticks, {plankton, food_growth_factor(world, SIM_FOOD_KRILL)}};
    thread_pool_run(world->pool, self->layout.rows - 2, update_row, &pass);
    drifting_food *updated = self->next;
    self->next = self->cells;
    self->cells = updated;
}

void blooms_begin(sim_world *world) {
    bloom_field *self = &world->blooms;
    random_stream random = world_random(world, 1, RANDOM_BLOOM);
    self->source_count =
        (uint32_t)clamp_f(land_water_area(&world->scenery.land) / area_per_bloom, fewest_blooms, MOST_BLOOMS);
    for (uint32_t i = 0; i < self->source_count; i++) {
        self->sources[i] = sow(world, i, &random);
        self->sources[i].age = self->sources[i].seconds * random_between(&random, 0.1f, 0.9f);
    }
    grow(world, 0.25f * lasting_seconds, 0);
}

void blooms_step(sim_world *world) {
    if (world->tick % BLOOM_PERIOD != 22) return;
    const float seconds = (float)BLOOM_PERIOD / SIM_TICKS_PER_SECOND;
    age_sources(world, seconds);
    grow(world, seconds, BLOOM_PERIOD);
}
