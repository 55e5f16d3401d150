// Forwards to the new names.
#pragma once

#include "server/app/reports/world_reports.h"

#define report_aquarium report_world
