// The C library takes a TZ that it does not know for UTC, in silence.
#pragma once

#include "common/failure.h"

// False, with the cause and the nearest name, if TZ is set to something that the C library does not know.
bool time_zone_is_known(failure *why);
// Also false if TZ is like UTC+2, which is valid but seems to say the opposite of what it means.
bool time_zone_check(failure *why);
