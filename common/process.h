// Makes a process sound, whatever started it.
#pragma once

#include "common/failure.h"

// Call it first in main. It opens standard streams that were left closed, undoes inherited signal settings, and
// tidies the variables that Shoal reads. It fails where so few files may be open that libuv would abort.
bool process_prepare(failure *why);

// A value as a shell would have passed it on, where no shell has: without quotes or spaces around it, and with ~/ as
// the home folder. Text that names an existing file is left as it is. The caller frees it.
char *process_unquote(const char *text) __attribute__((returns_nonnull));
