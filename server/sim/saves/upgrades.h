// The steps that bring a saved world's columns from any earlier state version to today's.
#pragma once

#include "server/sim/saves/columns.h"

// The columns are not yet checked, so a step trusts nothing in them. It leaves what it cannot use for the check.
void upgrades_run(column_set *columns, uint32_t saved_version);
