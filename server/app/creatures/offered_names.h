// The generated names among which visitors choose, and which therefore need no approval.
#pragma once

#include "server/sim/api/design.h"

// Any number gives one.
const char *offered_name_at(uint64_t number);
// The name as it is offered, if the text is one of them in any letter case. Else NULL.
const char *offered_name_find(const char *text);
