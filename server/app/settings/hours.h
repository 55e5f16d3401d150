// Opening hours, as signs, maps and web sites write them: "tue-fri 09:00-18:00; sat, sun 10am-8pm". docs/settings.md
// gives the rules. Empty text is always open.
#pragma once

#include "common/failure.h"

#include <time.h>

bool hours_check(const char *text, failure *why);
// `holidays` is as in holidays.h. They are closed, unless the hours name them.
bool hours_are_open(const char *text, const char *holidays, const struct tm *local);
bool hours_open_on_holidays(const char *text);

// Whether text that is not valid hours was probably meant as some: it starts with a day, a time or "closed".
bool hours_are_meant(const char *text);
