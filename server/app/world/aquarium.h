// Forwards to the new names.
#pragma once

#include "server/app/world/hosted_world.h"

#define aquarium hosted_world
#define aquarium_def hosted_world_def
#define aquarium_engine hosted_world_engine
#define aquarium_open hosted_world_open
#define aquarium_close hosted_world_close
#define aquarium_step hosted_world_step
#define aquarium_report_overload hosted_world_report_overload
typedef tick_timings timings;
