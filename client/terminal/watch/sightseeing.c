#include "client/terminal/watch/sightseeing.h"

#include "client/terminal/watch/sea/places.h"

#include <stdlib.h>

enum { CROWDS_TOURED = 12, MOST_TICKS_AHEAD = 240 };
// In units a pixel: from fish with tails to the least that are still dashes.
#define CLOSEST_FRAMING 2.0f
#define WIDEST_FRAMING 5.0f
// News of a sight comes in steps, which the view takes this slowly.
#define CATCHING_UP_TICKS 120.0f

static bool visit_crowd(session *self, bool hunt) {
    enum { CELLS = SCENE_OVERVIEW_ROWS * SCENE_OVERVIEW_COLUMNS };
    bool passed[CELLS] = {false};
    int tour[CROWDS_TOURED], count = 0;
    // The fullest cells in turn, but none next to one already taken.
    for (; count < CROWDS_TOURED; count++) {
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
    div_t place = div(tour[self->crowds_visited++ % (size_t)count], SCENE_OVERVIEW_COLUMNS);
    self->follows = (follow_state){0};
    camera_look_at(&self->viewpoint,
                   (vec2){self->viewpoint.world.x * ((float)place.rem + 0.5f) / SCENE_OVERVIEW_COLUMNS,
                          self->viewpoint.world.y * ((float)place.quot + 0.5f) / SCENE_OVERVIEW_ROWS});
    return true;
}

static vec2 position_of(const session *self, const scene_sight *sight) {
    float ticks = (float)(int64_t)(self->sea->tick - sight->tick) + self->ticks_ahead;
    return vec2_add_scaled(sight->position, sight->velocity, clamp_f(ticks, 0, MOST_TICKS_AHEAD));
}

const scene_sight *sightseeing_sight(const session *self) {
    for (size_t i = 0; self->follows.escort.active && self->sea && i < self->sea->sight_count; i++)
        if (self->sea->sights[i].id == self->follows.escort.sight) return &self->sea->sights[i];
    return NULL;
}

static void escort(session *self, const scene_sight *sight) {
    camera *viewpoint = &self->viewpoint;
    vec2 aim = position_of(self, sight);
    self->follows = (follow_state){.escort = {true, sight->id, sight->slot, aim, self->sea->tick, self->ticks_ahead}};
    float fitting = 2.4f * sight->radius / sqrtf(viewpoint->pixels.x * viewpoint->pixels.y);
    // In ASCII a fish needs three cells.
    if (!self->zoom_chosen && self->picture.unicode)
        viewpoint->scale = clamp_f(fitting, CLOSEST_FRAMING, WIDEST_FRAMING);
    camera_look_at(viewpoint, aim);
}

bool sightseeing_next_sight(session *self, bool hunt) {
    if (!self->sea) return false;
    const scene_sight *sights = self->sea->sights, *current = sightseeing_sight(self);
    size_t count = self->sea->sight_count, first = current ? (size_t)(current - sights) + 1 : 0;
    for (size_t i = 0; i < count; i++) {
        const scene_sight *sight = &sights[(first + i) % count];
        if (hunt && (sight->kind != SCENE_SIGHT_ATTACK || sight == current)) continue;
        escort(self, sight);
        return true;
    }
    return visit_crowd(self, hunt);
}

void sightseeing_look_at(session *self, vec2 point) {
    camera *viewpoint = &self->viewpoint;
    // The bed then crosses the lower part of the picture.
    float lowest = scene_bed_at(&self->sea->land, point.x) - 0.25f * viewpoint->pixels.y * viewpoint->scale;
    camera_look_at(viewpoint, (vec2){point.x, self->sea->land.count ? min_f(point.y, lowest) : point.y});
}

bool sightseeing_next_place(session *self) {
    if (!self->sea || self->sea->land.landmark_count == 0) return false;
    const scene_land *land = &self->sea->land;
    scene_landmark landmark = land->landmarks[self->places_visited++ % land->landmark_count];
    self->follows = (follow_state){0};
    if (!place_is_water(landmark.place)) landmark.position.y = land->height;
    sightseeing_look_at(self, landmark.position);
    return true;
}

// A shoal that is no longer among the best is followed by eye. False if none of it is in view.
static bool find_remains(const session *self, vec2 *middle) {
    const scene *sea = self->sea;
    rect view = camera_view(&self->viewpoint);
    uint8_t slot = self->follows.escort.slot;
    vec2 sum = {0, 0};
    float count = 0;
    for (const scene_animal *each = sea->animals; each < sea->animals + sea->animal_count; each++)
        if (each->slot == slot && rect_holds(view, each->position)) sum = vec2_add(sum, each->position), count++;
    for (const scene_cluster *each = sea->clusters; each < sea->clusters + sea->cluster_count; each++) {
        if (each->slot != slot || !rect_holds(view, each->position)) continue;
        sum = vec2_add_scaled(sum, each->position, (float)each->count);
        count += (float)each->count;
    }
    *middle = vec2_scale(sum, 1 / max_f(count, 1));
    return count > 0;
}

void sightseeing_update(session *self) {
    if (self->awaits_first_place && sightseeing_next_sight(self, false)) self->awaits_first_place = false;
    escort_state *state = &self->follows.escort;
    if (!state->active) return;
    float elapsed = (float)(int64_t)(self->sea->tick - state->tick) + self->ticks_ahead - state->ticks_ahead;
    if (elapsed <= 0 && self->sea->tick >= state->tick) return;
    elapsed = clamp_f(elapsed, 0, MOST_TICKS_AHEAD);
    state->tick = self->sea->tick;
    state->ticks_ahead = self->ticks_ahead;

    const scene_sight *sight = sightseeing_sight(self);
    vec2 target = sight ? position_of(self, sight) : state->aim;
    if (sight) state->aim = vec2_add_scaled(state->aim, sight->velocity, elapsed);
    state->active = sight || find_remains(self, &target);
    if (!state->active) return;
    state->aim = vec2_mix(state->aim, target, 1 - expf(-elapsed / (sight ? CATCHING_UP_TICKS : CATCHING_UP_TICKS / 4)));
    camera_look_at(&self->viewpoint, state->aim);
}
