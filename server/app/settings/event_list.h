// Some kinds of event: "all", "none", "eclipse, plankton bloom", or "all except oil-spill, trawler".
#pragma once

#include "common/failure.h"

#include <stdint.h>

bool event_list_check(const char *text, failure *why);
// A bit for each kind that the list leaves out.
uint64_t event_list_omissions(const char *text);
