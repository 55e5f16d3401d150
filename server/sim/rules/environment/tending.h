// What objects do over time.
#pragma once

#include "server/sim/api/base.h"

// Seaweed grows, and traps and nets catch.
void objects_tend(sim_world *world);
void objects_expire(sim_world *world);
