#include "client/terminal/watch/panes/news_log.h"

#include "client/terminal/watch/panes/theme.h"

#include <stdio.h>
#include <string.h>

static void tell(news_log *self, uint64_t tick, int32_t symbol, colour ink, const char *subject, const char *detail) {
    size_t place = 0;
    while (place < self->count && self->items[place].tick > tick) place++;
    if (place == NEWS_LOG_ITEMS) return;
    if (self->count < NEWS_LOG_ITEMS) self->count++;
    news_item *item = &self->items[place];
    memmove(item + 1, item, (self->count - 1 - place) * sizeof *item);
    *item = (news_item){.tick = tick, .symbol = symbol, .ink = ink};
    snprintf(item->subject, sizeof item->subject, "%s", subject);
    snprintf(item->detail, sizeof item->detail, "%s", detail);
}

static const char *name_of(const scene *sea, uint32_t id) {
    for (int slot = 0; id && slot < LOOK_SLOTS; slot++)
        if (sea->species[slot].id == id) return sea->species[slot].name;
    return NULL;
}

static void tell_birth(news_log *self, const scene *sea, const species_look *look) {
    const char *first = name_of(sea, look->parent_a), *second = name_of(sea, look->parent_b);
    char detail[sizeof self->items->detail] = "arose";
    if (first && second) snprintf(detail, sizeof detail, "from %s × %s", first, second);
    if (first && !look->parent_b) snprintf(detail, sizeof detail, "from %s", first);
    if (look->by_visitor) snprintf(detail, sizeof detail, "made by a visitor");
    tell(self, look->born_tick, L'✦', look_rarity_colours[look->rarity % LOOK_RARITIES], look->name, detail);
}

void news_log_observe(news_log *self, const scene *sea) {
    bool counted = false; // a new connection may describe the species before it counts them
    for (int slot = 0; slot < LOOK_SLOTS; slot++) counted |= sea->populations[slot] > 0;
    for (int slot = 0; counted && slot < LOOK_SLOTS; slot++) {
        const species_look *look = &sea->species[slot];
        bool alive = look->id && sea->populations[slot] > 0;
        if (alive && look->id != self->known[slot] && look->parent_a) tell_birth(self, sea, look);
        if (!alive && self->alive[slot] && look->id == self->known[slot])
            tell(self, sea->tick, L'†', THEME_BAD, look->name, *look->fate ? look->fate : "died out");
        if (look->arrived_tick > self->arrived[slot]) {
            tell(self, self->arrived[slot] = look->arrived_tick, L'≈', THEME_GOOD, look->name,
                 "came from the open ocean");
        } else if (alive && !self->alive[slot] && look->id == self->known[slot] && !look->arrived_tick) {
            tell(self, sea->tick, L'✦', THEME_GOOD, look->name, "is back");
        }
        if (alive) self->known[slot] = look->id;
        if (look->id) self->alive[slot] = alive;
    }
    uint32_t told = self->newest_event;
    for (const scene_event *event = sea->events; event < sea->events + sea->event_count; event++) {
        if (event->id > told) tell(self, event->start_tick, L'●', THEME_WARNING, event->name, "began");
        self->newest_event = max_u(self->newest_event, event->id);
    }
}
