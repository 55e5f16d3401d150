#include "client/terminal/watch/panes/panes.h"
#include "client/terminal/watch/panes/theme.h"
#include "client/terminal/watch/sea/layers.h"
#include "client/terminal/watch/sea/places.h"

#include "common/memory.h"

#include <string.h>

enum { MAP_LAND = 0x39424e, FLAT_MAP_LAND = 0x3a3a3a };

static colour colour_of(const scene *sea, int column, int row) {
    scene_overview_cell seen =
        sea->overview[clamp_i(row, 0, SCENE_OVERVIEW_ROWS - 1)][clamp_i(column, 0, SCENE_OVERVIEW_COLUMNS - 1)];
    colour water = colour_mix(0x0f4468, 0x030916, (float)row / SCENE_OVERVIEW_ROWS);
    colour life = colour_mix(sea_species_colour(&sea->species[seen.slot % LOOK_SLOTS]), THEME_ACCENT, 0.3f);
    return colour_mix(water, life, (float)seen.density / 255 * 1.2f - 0.2f);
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

static void draw_bed(const session *self, canvas *map) {
    const scene_land *land = &self->sea->land;
    for (int x = 0; land->count && x < map->width; x++) {
        float across = ((float)x + 0.5f) * land->width / (float)map->width;
        int top = (int)(clamp_f(scene_bed_at(land, across) / land->height, 0, 1) * (float)(map->height - 1));
        colour crust = colour_mix(MAP_LAND, place_look_of(place_of_bed(land, across))->ink, 0.6f);
        for (int y = top; y < map->height; y++) {
            colour rock = colour_scale(MAP_LAND, 1.15f - 0.5f * (float)y / (float)map->height);
            canvas_paint(map, x, y,
                         self->picture.depth != COLOURS_TRUE ? FLAT_MAP_LAND
                         : y < top + 2                       ? crust
                                                             : rock,
                         1);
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

// False if it would leave the map, or touch another name or the view's outline.
static bool write_name(canvas *map, const place_look *place, int column, int row) {
    int length = (int)strlen(place->short_name);
    column = clamp_i(column - length / 2, 0, map->columns - length);
    if (row < 0 || row >= map->rows || length > map->columns) return false;
    for (int i = max_i(column - 1, 0); i < min_i(column + length + 1, map->columns); i++)
        if (map->cells[row * map->columns + i].rank >= RANK_PELLET) return false;
    for (int i = 0; i < length; i++)
        canvas_character(map, (column + i) * CANVAS_ACROSS, row * CANVAS_DOWN, place->short_name[i], place->ink,
                         RANK_PELLET);
    return true;
}

// Each kind of bed once, at the first of its landmarks that has room, and in the land if it can be.
static void name_places(const scene_land *land, canvas *map) {
    static const scene_place precedence[] = {SCENE_PLACE_REEF,     SCENE_PLACE_KELP,  SCENE_PLACE_VENTS,
                                             SCENE_PLACE_SEAMOUNT, SCENE_PLACE_SLOPE, SCENE_PLACE_PLAIN};
    static const int rows_below[] = {1, 0, 2, -1};
    for (size_t kind = 0; kind < COUNT_OF(precedence); kind++) {
        bool named = false;
        for (const scene_landmark *each = land->landmarks; each < land->landmarks + land->landmark_count; each++) {
            int column = pixel_along(each->position.x, land->width, map->width) / CANVAS_ACROSS;
            int row = pixel_along(scene_bed_at(land, each->position.x), land->height, map->height) / CANVAS_DOWN;
            for (size_t i = 0; each->place == precedence[kind] && !named && i < COUNT_OF(rows_below); i++)
                named = write_name(map, place_look_of(each->place), column, row + rows_below[i]);
        }
    }
}

void draw_map(session *self, region area) {
    canvas map = {0};
    canvas_resize(&map, area.columns, area.rows);
    for (int i = 0; i < area.columns * area.rows; i++)
        canvas_wash(&map, i % area.columns, i / area.columns, THEME_PANE, 1);
    draw_life(self, &map);
    draw_bed(self, &map);
    outline_view(self, &map);
    name_places(&self->sea->land, &map);
    canvas_show(&map, &self->picture, area.left, area.top);
    canvas_free(&map);
}
