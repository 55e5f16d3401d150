#pragma once

#include "client/terminal/cli/subcommand.h"

bool run_news(invocation *call, failure *why);
