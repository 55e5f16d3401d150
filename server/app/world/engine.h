// What steps a world: its threads and its kernel, as the settings ask.
#pragma once

#include "server/app/settings/settings.h"

#define ENGINE_KERNEL_HELP "The instruction set for flocking: auto, scalar, avx2, avx512, ... All give the same world"

// The caller destroys the engine's pool.
sim_engine engine_start(const settings *chosen);
bool engine_check_kernel(const char *text, failure *why);
