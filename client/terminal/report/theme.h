// The report's colours that follow from the exhibit's accent.
#pragma once

#include "common/buffer.h"

// The classes heat0, for none, to this one.
enum { HOTTEST = 8 };

// Appends CSS. `accent` is like "#f2a541"; anything else gives Shoal's own.
void theme_write(buffer *css, const char *accent);
