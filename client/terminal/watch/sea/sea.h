// Draws a scene on the canvas.
#pragma once

#include "client/terminal/watch/sea/painter.h"

void sea_draw(const painter *self);
