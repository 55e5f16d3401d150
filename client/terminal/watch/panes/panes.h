// Everything around the sea.
#pragma once

#include "client/terminal/watch/session.h"

// Shares the screen out, and fits the canvas and the camera to what the sea gets.
void panes_arrange(session *self);
// The sea, the panes at its side, the bars, and any sheet.
void panes_draw(session *self);

// Each draws below its pane's title.
void draw_species(session *self, region area);
void draw_population(session *self, region area);
void draw_news(session *self, region area);
void draw_map(session *self, region area);

void draw_header(session *self);
void draw_footer(session *self);

// The living species' slots, most numerous first. Returns how many.
int species_by_population(const scene *sea, uint8_t slots[LOOK_SLOTS]);
