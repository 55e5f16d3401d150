// Some kinds of event: "all", "none", "eclipse, plankton bloom", or "all except oil-spill, trawler".
#pragma once

#include "common/failure.h"

#include <stdint.h>

bool event_list_check(const char *text, failure *why);
// A bit for each kind that the list leaves out.
uint64_t event_list_omissions(const char *text);
// The shorter way to write the list that leaves those out. Free it.
char *event_list_omitting(uint64_t omitted);
