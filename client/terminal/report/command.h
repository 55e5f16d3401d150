// `shoal report`.
#pragma once

#include "client/terminal/cli/subcommand.h"

bool run_report(invocation *call, failure *why);
