#include "server/sim/stores/pointers.h"

void pointers_set(pointer_list *self, pointer given) {
    uint32_t soonest = 0, index = 0;
    for (; index < self->count && self->items[index].actor != given.actor; index++)
        if (self->items[index].end_tick < self->items[soonest].end_tick) soonest = index;
    if (index == MOST_POINTERS) index = soonest;
    self->items[index] = given;
    self->count = max_u(self->count, index + 1);
}

void pointers_expire(pointer_list *self, uint64_t tick) {
    for (uint32_t i = self->count; i-- > 0;)
        if (self->items[i].end_tick < tick || self->items[i].radius == 0) self->items[i] = self->items[--self->count];
}
