// A species' picture: a flat sketch in SVG, which the report's script replaces with the page's portrait where it may
// run.
#pragma once

#include "common/buffer.h"

#include <jansson.h>

// It is hidden from screen readers, so put the name beside it.
void portrait_write(buffer *html, const json_t *species);
