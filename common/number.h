// Numbers as people type them.
#pragma once

#include <stdbool.h>

// All of the text must be one finite decimal number: no spaces, grouping, hexadecimal, "inf" or "nan".
bool number_parse(const char *text, double *number);

// A length of time such as 45s, 90m, 1.5h, 2d or 1h30m.
bool number_parse_duration(const char *text, double *seconds);
