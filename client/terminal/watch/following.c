#include "client/terminal/watch/following.h"

#include "client/terminal/watch/panes/theme.h"
#include "client/terminal/watch/sea/painter.h"
#include "common/name.h"

#include <assert.h>
#include <string.h>

// A new view or connection takes some frames to fill.
enum { PATIENCE_MS = 2000, SEARCH_STEP_MS = 500 };

static void lock_on(session *self, const scene_animal *animal) {
    self->follows.has_animal = true;
    self->follows.animal = animal->id;
    self->follows.due_ms = 0;
    memcpy(self->follows.name, self->sea->species[animal->slot].name, sizeof self->follows.name);
}

void following_start_animal(session *self, const scene_animal *animal) {
    self->follows = (follow_state){0};
    self->awaits_first_place = false;
    lock_on(self, animal);
}

void following_start_species(session *self, const char *id_or_name) {
    self->follows = (follow_state){.awaits_species = true};
    self->awaits_first_place = false;
    snprintf(self->follows.name, sizeof self->follows.name, "%s", id_or_name);
}

void following_stop(session *self) {
    if (session_is_following(self)) session_notify(self, THEME_FAINT, "No longer following %s.", self->follows.name);
    self->follows = (follow_state){0};
    self->awaits_first_place = false;
}

static bool describes_all_species(const scene *sea) {
    bool counted = false;
    for (int slot = 0; slot < LOOK_SLOTS; slot++) {
        if (sea->populations[slot] > 0 && !sea->species[slot].id) return false;
        counted |= sea->populations[slot] > 0;
    }
    return counted;
}

static bool find_species(session *self, failure *why) {
    follow_state *follows = &self->follows;
    spelling typed = spelling_of(follows->name);
    int64_t id = 0;
    name_read_id(follows->name, &id);
    int best = 0;
    for (int slot = 0; slot < LOOK_SLOTS; slot++) {
        const species_look *look = &self->sea->species[slot];
        if (self->sea->populations[slot] == 0) continue;
        int fit = strcmp(follows->name, look->name) == 0 ? 3 : name_matches(&typed, look->name) ? 2 : look->id == id;
        if (fit > best) best = fit, follows->species = look->id, follows->slot = (uint8_t)slot;
    }
    follows->awaits_species = false;
    return best > 0 ||
           fail(why, FAILURE_NOT_FOUND, "no living species is called '%s'%s", follows->name, spelling_hint(&typed));
}

static bool is_nearer(const session *self, vec2 candidate, const vec2 *best) {
    vec2 from = self->viewpoint.cursor;
    return !best || vec2_distance(candidate, from) < vec2_distance(*best, from);
}

// The overview names only a cell, which may be larger than the view: look through it a view at a time.
static void search_overview_cell(session *self, uint64_t now) {
    follow_state *follows = &self->follows;
    const uint8_t *place = self->sea->haunts[follows->slot];
    if (now < follows->due_ms || place[0] >= SCENE_OVERVIEW_COLUMNS) return;
    rect view = camera_view(&self->viewpoint);
    vec2 size = {self->viewpoint.world.x / SCENE_OVERVIEW_COLUMNS, self->viewpoint.world.y / SCENE_OVERVIEW_ROWS};
    uint32_t across = 1 + (uint32_t)(size.x / (view.right - view.left)),
             down = 1 + (uint32_t)(size.y / (view.bottom - view.top));
    uint32_t step = follows->search_steps++, column = step % across, row = step / across % down;
    camera_look_at(&self->viewpoint, (vec2){size.x * ((float)place[0] + ((float)column + 0.5f) / (float)across),
                                            size.y * ((float)place[1] + ((float)row + 0.5f) / (float)down)});
    follows->due_ms = now + SEARCH_STEP_MS;
}

static void seek_member(session *self, uint64_t now) {
    const scene *sea = self->sea;
    const scene_animal *member = NULL;
    const scene_cluster *group = NULL;
    for (const scene_animal *each = sea->animals; each < sea->animals + sea->animal_count; each++)
        if (each->slot == self->follows.slot && is_nearer(self, each->position, member ? &member->position : NULL))
            member = each;
    for (const scene_cluster *each = sea->clusters; each < sea->clusters + sea->cluster_count; each++)
        if (each->slot == self->follows.slot && is_nearer(self, each->position, group ? &group->position : NULL))
            group = each;
    if (member)
        lock_on(self, member);
    else if (group)
        camera_look_at(&self->viewpoint, group->position);
    else
        search_overview_cell(self, now);
}

static void keep_up_with_animal(session *self, uint64_t now) {
    follow_state *follows = &self->follows;
    const scene_animal *animal = session_followed_animal(self);
    if (animal) {
        lock_on(self, animal); // its species may have been renamed
        camera_look_at(&self->viewpoint, sea_position_of(animal, self->ticks_ahead));
    } else if (follows->species) {
        follows->has_animal = false;
    } else if (!follows->due_ms) {
        follows->due_ms = now + PATIENCE_MS;
    } else if (now >= follows->due_ms) {
        follows->has_animal = false;
        session_notify(self, THEME_WARNING, "The %s that you were following %s.", follows->name,
                       session_shows_only_crowds(self) ? "cannot be seen from this far" : "is gone");
    }
}

bool following_update(session *self, failure *why) {
    assert(self->sea);
    follow_state *follows = &self->follows;
    uint64_t now = uv_now(&self->net.loop);
    if (follows->has_animal) keep_up_with_animal(self, now);
    if (!describes_all_species(self->sea)) return true;
    if (follows->awaits_species && !find_species(self, why)) return false;
    if (!follows->species) return true;

    const species_look *look = &self->sea->species[follows->slot];
    if (look->id != follows->species || self->sea->populations[follows->slot] == 0) {
        session_notify(self, THEME_WARNING, "%s, which you were following, has died out.", follows->name);
        *follows = (follow_state){0};
        return true;
    }
    memcpy(follows->name, look->name, sizeof follows->name);
    if (!follows->has_animal) seek_member(self, now);
    return true;
}
