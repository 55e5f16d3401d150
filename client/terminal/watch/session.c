#include "client/terminal/watch/session.h"

#include "client/terminal/text/fields.h"
#include "client/terminal/watch/panes/theme.h"
#include "client/terminal/watch/sea/sea.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { NOTICE_MS = 4000, NOTICE_MS_A_BYTE = 50, PICKING_PIXELS = 10, PLACES_TOURED = 12 };

void session_notify(session *self, colour ink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->notice, sizeof self->notice, format, arguments);
    va_end(arguments);
    self->notice_ink = ink;
    self->notice_until_ms = uv_now(&self->net.loop) + NOTICE_MS + NOTICE_MS_A_BYTE * strlen(self->notice);
}

const scene_animal *session_animal_at_cursor(const session *self) {
    const scene_animal *nearest = NULL;
    float least = PICKING_PIXELS * self->eye.scale;
    for (size_t i = 0; self->sea && i < self->sea->animal_count; i++) {
        const scene_animal *animal = &self->sea->animals[i];
        if (self->following && animal->id == self->followed) return animal;
        float gap =
            vec2_distance(sea_position_of(animal, self->ticks_ahead), self->eye.cursor) - (float)animal->length / 3;
        if (gap < least) nearest = animal, least = gap;
    }
    return nearest;
}

void session_aim(session *self, const invocation *call) {
    if (invocation_has(call, "zoom"))
        self->eye.scale = CAMERA_SCALE_AT_ZOOM_1 / (float)field_number(call->args, "zoom");
    vec2 point = self->eye.cursor;
    if (invocation_has(call, "x")) {
        point.x = (float)command_coordinate(json_object_get(call->args, "x"), self->eye.world.x);
        point.y = (float)command_coordinate(json_object_get(call->args, "y"), self->eye.world.y);
        self->following = self->seeks_life = false;
    }
    camera_look_at(&self->eye, point);
}

bool session_visit(session *self, bool hunt) {
    enum { CELLS = SCENE_OVERVIEW_ROWS * SCENE_OVERVIEW_COLUMNS };
    bool passed[CELLS] = {false};
    int tour[PLACES_TOURED], count = 0;
    // The fullest cells in turn, but none next to one already taken.
    for (; self->sea && count < PLACES_TOURED; count++) {
        int best = -1, fullest = 0;
        for (int i = 0; i < CELLS; i++) {
            scene_overview_cell seen = self->sea->overview[i / SCENE_OVERVIEW_COLUMNS][i % SCENE_OVERVIEW_COLUMNS];
            if (!passed[i] && seen.density > fullest && (seen.hunt || !hunt)) best = i, fullest = seen.density;
        }
        if (best < 0) break;
        tour[count] = best;
        for (int i = 0; i < CELLS; i++)
            passed[i] |= abs(i / SCENE_OVERVIEW_COLUMNS - best / SCENE_OVERVIEW_COLUMNS) <= 2 &&
                         abs(i % SCENE_OVERVIEW_COLUMNS - best % SCENE_OVERVIEW_COLUMNS) <= 2;
    }
    if (count == 0) return false;
    div_t place = div(tour[self->places_visited++ % (size_t)count], SCENE_OVERVIEW_COLUMNS);
    self->following = self->seeks_life = false;
    camera_look_at(&self->eye, (vec2){self->eye.world.x * ((float)place.rem + 0.5f) / SCENE_OVERVIEW_COLUMNS,
                                      self->eye.world.y * ((float)place.quot + 0.5f) / SCENE_OVERVIEW_ROWS});
    return true;
}

void session_follow(session *self) {
    if (!self->following) return;
    const scene_animal *animal = session_animal_at_cursor(self);
    self->following = animal && animal->id == self->followed;
    if (self->following)
        camera_look_at(&self->eye, sea_position_of(animal, self->ticks_ahead));
    else
        session_notify(self, THEME_FAINT, "The animal that you were following is gone.");
}
