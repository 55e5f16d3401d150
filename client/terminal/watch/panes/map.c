#include "client/terminal/watch/panes/panes.h"
#include "client/terminal/watch/panes/theme.h"
#include "client/terminal/watch/sea/layers.h"

static void draw_life(const session *self, canvas *map) {
    for (int y = 0; y < map->height; y++) {
        colour water = colour_mix(0x0d3350, 0x071528, (float)y / (float)map->height);
        for (int x = 0; x < map->width; x++) {
            scene_overview_cell seen =
                self->sea->overview[y * SCENE_OVERVIEW_ROWS / map->height][x * SCENE_OVERVIEW_COLUMNS / map->width];
            float crowding = square_f((float)seen.density / 255);
            colour life = sea_species_colour(&self->sea->species[seen.slot % LOOK_SLOTS]);
            if (self->picture.depth == COLOURS_TRUE && self->picture.unicode)
                canvas_paint(map, x, y, colour_mix(water, life, 0.8f * crowding), 1);
            else if (noise_at(x, y, 0) < crowding * (self->picture.unicode ? 0.7f : 0.2f))
                canvas_dot(map, x, y, colour_scale(life, 0.7f), RANK_PREY);
        }
    }
}

static int pixel_along(float coordinate, float extent, int pixels) {
    return (int)(clamp_f(coordinate / extent, 0, 1) * (float)(pixels - 1) + 0.5f);
}

static void outline_view(const session *self, canvas *map) {
    rect view = camera_view(&self->eye);
    vec2 world = self->eye.world;
    int left = pixel_along(view.left, world.x, map->width), right = pixel_along(view.right, world.x, map->width);
    int top = pixel_along(view.top, world.y, map->height), bottom = pixel_along(view.bottom, world.y, map->height);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            if (x != left && x != right && y != top && y != bottom) continue;
            if (self->picture.unicode)
                canvas_dot(map, x, y, THEME_BRIGHT, RANK_HUNTER);
            else
                canvas_character(map, x, y, '+', THEME_BRIGHT, RANK_HUNTER);
        }
    }
}

void draw_map(session *self, region area) {
    canvas map = {0};
    canvas_resize(&map, area.columns, area.rows);
    for (int i = 0; i < area.columns * area.rows; i++)
        canvas_wash(&map, i % area.columns, i / area.columns, THEME_PANE, 1);
    draw_life(self, &map);
    outline_view(self, &map);
    canvas_show(&map, &self->picture, area.left, area.top);
    canvas_free(&map);
}
