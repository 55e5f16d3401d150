// Forwards to the new place.
#pragma once

#include "server/app/reports/json_values.h"
