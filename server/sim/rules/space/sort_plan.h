// The middle of the sort: turning the list of movers into the copies that put the rows in order.
#pragma once

#include <stdint.h>

// A job for each of the world's sort shares. It sets the share's new rows and steps, and its cells' offsets.
void sort_plan_share(void *context, uint32_t index);
