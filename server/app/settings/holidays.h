// Dates and runs of dates: "24-26 dec, 1 jan, 2027-03-26, 2027-07-01 to 2027-07-14". One with no year comes every year.
#pragma once

#include "common/failure.h"

#include <time.h>

bool holidays_check(const char *text, failure *why);
bool holidays_include(const char *text, const struct tm *day);
