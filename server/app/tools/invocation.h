// The command line of `shoald`.
#pragma once

#include "server/app/tools/tools.h"

// Reads the command line, the environment and the settings file, and touches nothing. Free it even if this fails.
bool invocation_read(invocation *self, int count, char **words, failure *why);
void invocation_free(invocation *self);

// Of the tool that was named, or of them all.
void invocation_print_help(const invocation *self, FILE *out);
// Warns of flags that make no difference to the tool, and runs it.
bool invocation_run(const invocation *self, failure *why);
