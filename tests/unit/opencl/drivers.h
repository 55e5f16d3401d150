// Each test is a process of its own, so each may choose the one driver that its loader finds.
#pragma once

#include "server/opencl/opencl.h"
#include "server/sim/world.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static inline sim_device *open_pocl(void) {
    setenv("OCL_ICD_VENDORS", "pocl.icd", true);
    failure why;
    sim_device *device = opencl_open(OPENCL_ANY_DEVICE, &why);
    cr_assert_not_null(device, "%s", why.message);
    return device;
}

// The first so many of its fish are on one point, which a viewer watches.
static inline sim_world *crushed_sea(uint32_t fish, uint32_t crushed, int detail) {
    sim_world_def def = sim_default_world_def();
    def.fish = fish;
    def.seed = 5;
    def.settings.values[SETTING_detail] = (float)detail;
    sim_world *world = sim_create(&def, NULL);
    vec2 point = scenery_open_water_near(&world->scenery, (vec2){100, 100}, true);
    for (uint32_t row = 0; row < min_u(crushed, world->animals.count.rows); row++)
        animal_set_position(&world->animals, row, point);
    pointers_set(&world->foci, (pointer){.end_tick = ticks_of(10), .position = point});
    return world;
}

// Destroys the world. The device, if there is one, must last to the end.
static inline uint64_t hash_after(sim_world *world, uint32_t ticks, sim_device *device) {
    cr_assert(sim_use_engine(world, &(sim_engine){.device = device}, NULL));
    while (ticks--) sim_step(world);
    cr_assert_eq(world->device, device);
    uint64_t hash = sim_hash(world);
    sim_destroy(world);
    return hash;
}
