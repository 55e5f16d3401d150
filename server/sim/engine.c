// What steps a world, and the check that a device steps it alike.
#include "server/sim/kernels/kernel.h"
#include "server/sim/rules/steering/movement.h"
#include "server/sim/world.h"

enum { CHECKED_FISH = 1200, CHECKED_TICKS = 12, CRUSHED_ROWS = 400, FADING_ROWS = 40 };

bool sim_use_engine(sim_world *world, const sim_engine *engine, failure *why) {
    const kernel *chosen = kernel_find(engine->kernel, why);
    if (!chosen) return false;
    world->kernel = chosen;
    world->pool = engine->pool;
    world->clock_ns = engine->clock_ns;
    world->device = engine->device;
    return true;
}

const char *sim_kernel_name(const sim_world *world) {
    return world->device ? world->device->kernel_name : world->kernel->name;
}

// A third of its fish are on one point, which a viewer watches.
static sim_world *create_checked_world(int detail) {
    sim_world_def def = sim_default_world_def();
    def.fish = CHECKED_FISH;
    def.settings.values[SETTING_detail] = (float)detail;
    sim_world *world = sim_create(&def, NULL);
    vec2 point = scenery_open_water_near(&world->scenery, vec2_scale(world->size, 0.2f), true);
    for (uint32_t row = 0; row < CRUSHED_ROWS; row++) animal_set_position(&world->animals, row, point);
    pointers_set(&world->foci, (pointer){.end_tick = ticks_of(10), .position = point});
    return world;
}

// A force that nothing renews fades through the denormal numbers, which some devices flush to zero.
static void fade_some_forces(animal_store *animals) {
    animal_columns *hot = &animals->hot;
    for (uint32_t i = 0; i < FADING_ROWS; i++) {
        uint32_t row = i * animals->count.sorted / FADING_ROWS;
        hot->force_x[row] = hot->force_y[row] = 1e-39f;
        hot->urge_x[row] = hot->urge_y[row] = 0;
        hot->style[row] = (animal_style){.agility = STYLE_ONE};
        hot->form[row] = (animal_form){.rear_sight = REAR_SIGHT_COARSE};
    }
}

sim_device_verdict sim_device_check(sim_device *device) {
    sim_device_verdict verdict = SIM_DEVICE_EXACT;
    for (int detail = DETAIL_FULL; detail <= DETAIL_TIERED && verdict == SIM_DEVICE_EXACT; detail++) {
        sim_world *world = create_checked_world(detail);
        for (uint32_t tick = 0; tick < CHECKED_TICKS && verdict == SIM_DEVICE_EXACT; tick++) {
            sim_step(world);
            fade_some_forces(&world->animals);
            verdict = movement_compare_device(world, device);
        }
        sim_destroy(world);
    }
    return verdict;
}
