// Hands neighbours and the move to a device, and takes its results back.
#pragma once

#include "server/sim/api/device.h"
#include "server/sim/kernels/kernel.h"

// A device's results, by row. Only those of the rows that move in this tick mean anything.
typedef struct {
    const float *columns; // MOVED_COLUMNS, one after another; NULL if the device failed
    uint32_t rows;
} device_results;

// It changes nothing that the world keeps.
device_results device_move(sim_world *world, sim_device *device, const steering_rules *rules);

void device_results_copy(device_results results, animal_store *animals, row_range rows);
bool device_results_equal(device_results results, const animal_store *animals, row_range rows);
