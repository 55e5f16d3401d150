#include "client/terminal/watch/sea/sea.h"

#include "client/terminal/watch/sea/layers.h"

void sea_draw(const painter *self) {
    draw_water(self);
    draw_blooms(self);
    draw_surface(self);
    if (self->sea->land.count) draw_bed_life(self);
    draw_scenery(self);
    if (self->sea->land.count)
        draw_land(self);
    else
        draw_floor(self);
    draw_events(self);
    draw_food(self);
    draw_shoals(self);
    draw_animals(self);
}
