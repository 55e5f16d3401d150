// Opening hours: spans such as "09:00-18:00" or "fri-sun 18:00-01:00", separated by commas. A span that ends before
// it starts runs past midnight. No spans at all is always open.
#pragma once

#include "common/failure.h"

#include <time.h>

bool hours_check(const char *text, failure *why);
bool hours_are_open(const char *text, const struct tm *local);
