// A shoal is a connected set of cells, in each of which the same species is commonest and swims close together.
#include "server/stream/shared/sights.h"

enum { COLUMNS = SCENE_OVERVIEW_COLUMNS, ROWS = SCENE_OVERVIEW_ROWS, CELLS = COLUMNS * ROWS, FEWEST_IN_SIGHT = 8 };

// In units: the widest spacing within a shoal, and how far one may have swum since the last census.
static const float loosest_spacing = 50, longest_swim = 300;
// An attack doubles a shoal's merit, and the fish that flee from it can double that.
static const float attack_merit = 2, most_fleeing = 100;

typedef struct {
    const census_cell *cells[CELLS];
    size_t count;
} shoal;

// Of the box that would have the cluster's spread if it were evenly filled.
static vec2 half_sides(const scene_cluster *cluster) { return vec2_scale(cluster->spread, sqrtf(3)); }

static bool is_dense(const scene_cluster *cluster) {
    vec2 half = half_sides(cluster);
    float margin = loosest_spacing / 2;
    return (float)cluster->count * square_f(loosest_spacing) >= (2 * half.x + margin) * (2 * half.y + margin);
}

static bool are_joined(const scene_cluster *a, const scene_cluster *b) {
    vec2 reach = vec2_add(half_sides(a), half_sides(b)), apart = vec2_sub(a->position, b->position);
    return a->slot == b->slot && fabsf(apart.x) <= reach.x + loosest_spacing &&
           fabsf(apart.y) <= reach.y + loosest_spacing;
}

// Takes the shoal's cells out of `unclaimed`.
static void gather(shoal *self, const census_cell *all, int32_t start, bool unclaimed[CELLS]) {
    self->cells[0] = &all[start];
    self->count = 1;
    unclaimed[start] = false;
    for (size_t next = 0; next < self->count; next++) {
        int32_t from = (int32_t)(self->cells[next] - all);
        for (int32_t row = max_i(from / COLUMNS - 1, 0); row <= min_i(from / COLUMNS + 1, ROWS - 1); row++) {
            for (int32_t column = max_i(from % COLUMNS - 1, 0); column <= min_i(from % COLUMNS + 1, COLUMNS - 1);
                 column++) {
                int32_t to = row * COLUMNS + column;
                if (!unclaimed[to] || !are_joined(&all[from].commonest, &all[to].commonest)) continue;
                unclaimed[to] = false;
                self->cells[self->count++] = &all[to];
            }
        }
    }
}

static ranked_sight measure(const shoal *self) {
    ranked_sight whole = {.sight.slot = self->cells[0]->commonest.slot};
    scene_sight *sight = &whole.sight;
    for (size_t i = 0; i < self->count; i++) {
        const scene_cluster *part = &self->cells[i]->commonest;
        float share = (float)part->count / (float)(sight->count += part->count);
        whole.centre = vec2_mix(whole.centre, part->position, share);
        sight->velocity = vec2_mix(sight->velocity, part->velocity, share);
    }
    float squares = 0;
    for (size_t i = 0; i < self->count; i++) {
        const scene_cluster *part = &self->cells[i]->commonest;
        squares += (float)part->count *
                   (vec2_distance_squared(part->position, whole.centre) + vec2_dot(part->spread, part->spread));
    }
    sight->radius = sqrtf(2 * squares / (float)sight->count); // of an evenly filled disc with the same spread
    return whole;
}

// The centre of a bent shoal can be empty water, so its heart is a full cell near there.
static float heartiness(const census_cell *cell, const ranked_sight *whole) {
    return (float)cell->commonest.count /
           (vec2_distance(cell->commonest.position, whole->centre) + whole->sight.radius / 2 + 1);
}

static uint32_t fleeing(const census_cell *cell) {
    return cell->attacker.length && cell->attacker.slot != cell->commonest.slot ? cell->afraid : 0;
}

static ranked_sight judge(const shoal *self) {
    ranked_sight whole = measure(self);
    const census_cell *heart = self->cells[0], *fray = heart;
    for (size_t i = 1; i < self->count; i++) {
        if (heartiness(self->cells[i], &whole) > heartiness(heart, &whole)) heart = self->cells[i];
        if (fleeing(self->cells[i]) > fleeing(fray)) fray = self->cells[i];
    }
    scene_sight *sight = &whole.sight;
    whole.merit = (float)sight->count;
    sight->position = heart->commonest.position;
    sight->tick = heart->tick;
    if (!fleeing(fray)) return whole;
    whole.merit *= attack_merit * (1 + min_f((float)fleeing(fray) / most_fleeing, 1));
    sight->kind = SCENE_SIGHT_ATTACK;
    sight->position = fray->attacker.position;
    sight->tick = fray->tick;
    sight->hunter = (uint32_t)fray->attacker.id;
    sight->hunter_slot = fray->attacker.slot;
    return whole;
}

static void rank(sights *self, ranked_sight newcomer) {
    if (newcomer.sight.count < FEWEST_IN_SIGHT) return;
    for (size_t i = 0; i < self->count; i++) {
        if (newcomer.merit <= self->best[i].merit) continue;
        ranked_sight displaced = self->best[i];
        self->best[i] = newcomer;
        newcomer = displaced;
    }
    if (self->count < SCENE_MAX_SIGHTS) self->best[self->count++] = newcomer;
}

// Takes the id of the nearest earlier sight that could be the same shoal. Returns 0 if there is none.
static uint32_t inherit_id(sights *earlier, const ranked_sight *heir) {
    scene_sight *same = NULL;
    float nearest = heir->sight.radius + longest_swim;
    for (ranked_sight *it = earlier->best; it < earlier->best + earlier->count; it++) {
        float distance = vec2_distance(it->centre, heir->centre);
        if (!it->sight.id || it->sight.slot != heir->sight.slot || distance > nearest) continue;
        nearest = distance;
        same = &it->sight;
    }
    if (!same) return 0;
    uint32_t id = same->id;
    same->id = 0;
    return id;
}

void sights_renew(sights *self, const census *counted) {
    const census_cell *all = (const census_cell *)counted->cells;
    sights earlier = *self;
    bool unclaimed[CELLS];
    for (int32_t i = 0; i < CELLS; i++) unclaimed[i] = is_dense(&all[i].commonest);
    self->count = 0;
    shoal found;
    for (int32_t i = 0; i < CELLS; i++) {
        if (!unclaimed[i]) continue;
        gather(&found, all, i, unclaimed);
        rank(self, judge(&found));
    }
    for (size_t i = 0; i < self->count; i++) {
        uint32_t id = inherit_id(&earlier, &self->best[i]);
        self->best[i].sight.id = id ? id : ++self->last_id;
    }
}
