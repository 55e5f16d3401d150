#include "client/terminal/watch/panes/panes.h"
#include "client/terminal/watch/panes/theme.h"
#include "client/terminal/watch/sea/layers.h"

static colour colour_of(const scene *sea, int column, int row) {
    scene_overview_cell seen =
        sea->overview[clamp_i(row, 0, SCENE_OVERVIEW_ROWS - 1)][clamp_i(column, 0, SCENE_OVERVIEW_COLUMNS - 1)];
    colour water = colour_mix(0x0d3350, 0x071528, (float)row / SCENE_OVERVIEW_ROWS);
    colour life = colour_mix(sea_species_colour(&sea->species[seen.slot % LOOK_SLOTS]), THEME_ACCENT, 0.5f);
    return colour_mix(water, life, 1.1f * square_f((float)seen.density / 255));
}

// Blends the four cells of the overview around the point.
static colour colour_at(const scene *sea, vec2 point) {
    int column = (int)floorf(point.x - 0.5f), row = (int)floorf(point.y - 0.5f);
    float across = point.x - 0.5f - (float)column, down = point.y - 0.5f - (float)row;
    return colour_mix(colour_mix(colour_of(sea, column, row), colour_of(sea, column + 1, row), across),
                      colour_mix(colour_of(sea, column, row + 1), colour_of(sea, column + 1, row + 1), across), down);
}

static void draw_life(const session *self, canvas *map) {
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            vec2 point = {((float)x + 0.5f) * SCENE_OVERVIEW_COLUMNS / (float)map->width,
                          ((float)y + 0.5f) * SCENE_OVERVIEW_ROWS / (float)map->height};
            float crowding = square_f((float)self->sea->overview[(int)point.y][(int)point.x].density / 255);
            if (self->picture.depth == COLOURS_TRUE && self->picture.unicode)
                canvas_paint(map, x, y, colour_at(self->sea, point), 1);
            else if (noise_at(x, y, 0) < crowding * (self->picture.unicode ? 0.7f : 0.2f))
                canvas_dot(map, x, y, THEME_FAINT, RANK_PREY);
        }
    }
}

static int pixel_along(float coordinate, float extent, int pixels) {
    return (int)(clamp_f(coordinate / extent, 0, 1) * (float)(pixels - 1) + 0.5f);
}

static void outline_view(const session *self, canvas *map) {
    rect view = camera_view(&self->viewpoint);
    vec2 world = self->viewpoint.world;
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
