#include "server/sim/rules/objects/food.h"

#include "server/sim/rules/balance/safety_net.h"
#include "server/sim/world.h"

enum { FOOD_PERIOD = 6, PATCH_PIECES = 6, BITES = 8 };
// Of the pieces that grow by themselves, for each fish of the intended population.
static const float algae_bites_a_second = 0.007f, detritus_bites_a_second = 0.0055f;
// Beyond this many fish the sunlit bed grows more slowly than the sea, and so does its algae.
static const float most_fish_by_the_shore = 4000;
static const float patch_radius = 60; // units

static const struct {
    float sinking; // units a tick
    float seconds; // until it spoils
} kinds[SIM_FOOD_KIND_COUNT] = {
    [SIM_FOOD_PLANKTON] = {0, 80},    [SIM_FOOD_ALGAE] = {0.01f, 80},   [SIM_FOOD_KRILL] = {0, 80},
    [SIM_FOOD_PELLETS] = {0.12f, 60}, [SIM_FOOD_CARRION] = {0.35f, 45}, [SIM_FOOD_DETRITUS] = {0.06f, 80},
};

static bool add_piece(sim_world *world, sim_food_kind kind, vec2 position, uint32_t bites, bool dropped) {
    food_store *store = &world->food;
    if (food_room(store, dropped) == 0) return false;
    store->dropped += dropped;
    uint32_t id = world->next_food_id++;
    float spread = 0.75f + (float)(random_scramble(id) & 255) / 512;
    store->items[store->count++] =
        (food){.position = scenery_open_water_near(&world->scenery, position, false),
               .id = id,
               .moves_left = (uint16_t)(ticks_of(kinds[kind].seconds * spread) / FOOD_PERIOD),
               .kind = (uint8_t)kind,
               .dropped = dropped,
               .bites = (uint8_t)bites};
    return true;
}

bool food_add(sim_world *world, sim_food_kind kind, vec2 position, uint32_t bites) {
    return add_piece(world, kind, position, bites, false);
}

static uint32_t scatter(sim_world *world, sim_food_kind kind, vec2 centre, float radius, uint32_t pieces, bool dropped,
                        random_stream *random) {
    uint32_t added = 0, bites = kind == SIM_FOOD_PELLETS ? BITES / 2 : BITES;
    while (added < pieces && add_piece(world, kind, random_in_disc(random, centre, radius), bites, dropped)) added++;
    return added;
}

uint32_t food_scatter(sim_world *world, sim_food_kind kind, vec2 centre, float radius, uint32_t pieces,
                      random_stream *random) {
    return scatter(world, kind, centre, radius, pieces, false, random);
}

uint32_t food_drop(sim_world *world, sim_food_kind kind, vec2 centre, float radius, uint32_t pieces,
                   random_stream *random) {
    return scatter(world, kind, centre, radius, pieces, true, random);
}

void food_spoil(sim_world *world, vec2 centre, float radius, float chance, random_stream *random) {
    blooms_thin(&world->blooms, centre, radius, max_f(0, 1 - chance));
    for (grid_walk walk = grid_over(&world->food.index, rect_around(centre, radius)); grid_next(&walk);) {
        food *piece = &world->food.items[walk.item];
        if (vec2_distance(piece->position, centre) < radius && random_chance(random, chance)) piece->bites = 0;
    }
}

float food_growth_factor(const sim_world *world, sim_food_kind kind) {
    const float own[SIM_FOOD_KIND_COUNT] = {[SIM_FOOD_PLANKTON] = SETTING(world, plankton_growth),
                                            [SIM_FOOD_KRILL] = SETTING(world, krill_growth),
                                            [SIM_FOOD_ALGAE] = SETTING(world, algae_growth),
                                            [SIM_FOOD_DETRITUS] = SETTING(world, detritus_growth)};
    const conditions *now = &world->events.conditions;
    return SETTING(world, food_growth) * own[kind] * now->climate.growth[kind] * safety_net_food(world) *
           now->factors[CONDITION_FOOD] * (1 + 0.06f * now->season);
}

// Algae needs a bed in the light. Detritus settles on any, and vents make the most.
float food_yield_of_bed(const land *ground, sim_food_kind kind, uint32_t point) {
    static const float detritus[SIM_PLACE_COUNT] = {
        [SIM_PLACE_REEF] = 0.06f,    [SIM_PLACE_KELP] = 0.12f, [SIM_PLACE_SLOPE] = 0.25f,
        [SIM_PLACE_SEAMOUNT] = 0.2f, [SIM_PLACE_PLAIN] = 0.6f, [SIM_PLACE_VENTS] = 1};
    if (kind == SIM_FOOD_DETRITUS) return detritus[ground->beds[point]];
    return min_f(1, 2 * land_light_at(ground, ground->y[point]));
}

// With no land, algae drifts in the upper sea and detritus in the lower.
static vec2 patch_site(const sim_world *world, sim_food_kind kind, random_stream *random) {
    const land *ground = &world->scenery.land;
    vec2 site = random_in_rect(random, world_area(world, 70));
    if (ground->count == 0) {
        site.y = kind == SIM_FOOD_ALGAE ? 0.45f * site.y + 40 : world->size.y - 0.45f * site.y - 40;
        return site;
    }
    for (int tries = 1;
         tries < 64 && !random_chance(random, food_yield_of_bed(ground, kind, land_point_near(ground, site.x)));
         tries++)
        site.x = random_between(random, 70, world->size.x - 70);
    float height = patch_radius / 2 + 0.65f * land_bed_reach(ground) * square_f(random_unit(random));
    return world_clamp(world, (vec2){site.x, land_y(ground, site.x) - height}, 70);
}

static void grow_kind(sim_world *world, sim_food_kind kind, float bites_for_each, random_stream *random) {
    const uint32_t left_for_events = 3000; // pieces; carrion too
    float patches = bites_for_each * (float)world->fish * food_growth_factor(world, kind) / (PATCH_PIECES * BITES);
    for (uint32_t count = (uint32_t)(patches + random_unit(random));
         count > 0 && food_room(&world->food, false) > left_for_events; count--)
        food_scatter(world, kind, patch_site(world, kind, random), patch_radius, PATCH_PIECES, random);
}

static void grow(sim_world *world, float seconds) {
    random_stream random = world_random(world, 0, RANDOM_FOOD);
    float shore = sqrtf(sqrtf(sqrtf(min_f(1, most_fish_by_the_shore / (float)world->fish))));
    grow_kind(world, SIM_FOOD_ALGAE, seconds * shore * algae_bites_a_second, &random);
    grow_kind(world, SIM_FOOD_DETRITUS, seconds * detritus_bites_a_second, &random);
}

static void drift_block(void *context, uint32_t block) {
    sim_world *world = context;
    food_store *store = &world->food;
    row_range range = block_rows(block, store->count);
    for (uint32_t i = range.first; i < range.end; i++) {
        food *piece = &store->items[i];
        vec2 velocity = vec2_scale(water_cell_at(&world->water, piece->position)->flow, 0.6f);
        velocity.y += kinds[piece->kind].sinking;
        vec2 moved = world_clamp(world, vec2_add_scaled(piece->position, velocity, FOOD_PERIOD), 12);
        if (!scenery_blocks(&world->scenery, moved, 3, false)) piece->position = moved;
        piece->moves_left -= piece->moves_left > 0;
        store->cells[i] =
            piece->bites && piece->moves_left ? grid_cell(&store->index, piece->position) : store->index.cell_count;
    }
}

static void drift_and_sort(sim_world *world) {
    world_for_blocks(world, world->food.count, drift_block, world);
    food_sort(&world->food, world->pool);
}

void food_begin(sim_world *world) {
    grow(world, 25);
    drift_and_sort(world);
}

void food_step(sim_world *world) {
    if (world->tick % FOOD_PERIOD != 1) return;
    grow(world, (float)FOOD_PERIOD / SIM_TICKS_PER_SECOND);
    drift_and_sort(world);
}
