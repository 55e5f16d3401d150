#include "client/terminal/watch/session.h"

#include "client/terminal/watch/sea/painter.h"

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

const scene_animal *session_followed_animal(const session *self) {
    for (size_t i = 0; self->follows.has_animal && self->sea && i < self->sea->animal_count; i++)
        if (self->sea->animals[i].id == self->follows.animal) return &self->sea->animals[i];
    return NULL;
}

const scene_animal *session_animal_at_cursor(const session *self) {
    const scene_animal *nearest = session_followed_animal(self);
    if (nearest) return nearest;
    float least = PICKING_PIXELS * self->viewpoint.scale;
    for (size_t i = 0; self->sea && i < self->sea->animal_count; i++) {
        const scene_animal *animal = &self->sea->animals[i];
        float gap = vec2_distance(sea_position_of(animal, self->ticks_ahead), self->viewpoint.cursor) -
                    (float)animal->length / 3;
        if (gap < least) nearest = animal, least = gap;
    }
    return nearest;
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
    self->awaits_first_place = false;
    camera_look_at(&self->viewpoint,
                   (vec2){self->viewpoint.world.x * ((float)place.rem + 0.5f) / SCENE_OVERVIEW_COLUMNS,
                          self->viewpoint.world.y * ((float)place.quot + 0.5f) / SCENE_OVERVIEW_ROWS});
    return true;
}
