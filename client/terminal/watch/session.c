#include "client/terminal/watch/session.h"

#include "client/terminal/watch/sea/painter.h"

#include <stdarg.h>
#include <string.h>

enum { NOTICE_MS = 4000, NOTICE_MS_A_BYTE = 50, PICKING_PIXELS = 10 };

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
