#include "client/terminal/watch/sea/sea.h"

#include "client/terminal/watch/sea/layers.h"

void sea_draw(const painter *self) {
    draw_water(self);
    draw_scenery(self);
    draw_ground(self);
    draw_events(self);
    draw_food(self);
    draw_animals(self);
}
