// The C library takes a TZ that it does not know for UTC, in silence.
#pragma once

#include "common/failure.h"

// False, with the cause and the nearest name, if TZ is set and local time would not be what it seems to say.
bool time_zone_check(failure *why);
