#include "server/sim/rules/hunting/menace.h"

#include "server/sim/world.h"

// What an attack adds to the potential field's danger, and within how many units.
static const float attack_danger = -3, attack_danger_radius = 120;
// The share of its sight within which prey flees a hunter that only passes: a larger one gets a wider berth.
static const float least_passing_range = 0.25f, passing_range_per_length = 0.008f;

enum { THREATS_IN_JOB = 256 };

// A hunter on the attack is seen from afar; one that only passes is given a small berth.
static void describe_some(void *context, uint32_t job) {
    enum { LOOKAHEAD = 12 }; // hunters that one fetch from memory takes
    sim_world *world = context;
    threat_store *self = &world->threats;
    const animal_store *animals = &world->animals;
    const uint32_t *rows = world->hunts.rows;
    row_range places = job_range(job, THREATS_IN_JOB, world->hunts.row_count);
    for (uint32_t i = places.first; i < places.end; i++) {
        animal_fetch_early(animals, rows[min_u(i + LOOKAHEAD, places.end - 1)]);
        animal_status status = animals->hot.status[rows[i]];
        vec2 ahead = vec2_add(animal_position(animals, rows[i]), animal_velocity(animals, rows[i]));
        float berth =
            least_passing_range + passing_range_per_length * world->species[status.slot].traits[SIM_TRAIT_SIZE];
        self->attacking[i] = sim_mood_is_attack(status.mood);
        self->unsorted[i] = (threat){ahead, min_f(1, max_f(berth, self->attacking[i])), status.slot};
        self->cells[i] = grid_cell(&self->index, ahead);
    }
}

static void spread_band(void *context, uint32_t index) {
    sim_world *world = context;
    threat_store *self = &world->threats;
    band part = {index, band_count(world->pool, self->count)};
    threats_index(self, part, self->count, &world->alerts);
    if (!world->round.under_way && world->tick % POTENTIAL_PERIOD != 0) return;
    const grid_band own = grid_band_of(&world->potential.layout, part);
    for (uint32_t i = 0; i < self->count; i++)
        if (grid_band_is_near(&own, self->unsorted[i].position.y, attack_danger_radius) && self->attacking[i])
            potential_add_in_band(&world->potential, &own, SIM_LAYER_DANGER, self->unsorted[i].position, attack_danger,
                                  attack_danger_radius);
}

void hunters_renew_threats(sim_world *world) {
    uint32_t count = world->threats.count = world->hunts.row_count;
    thread_pool_run(world->pool, job_count(count, THREATS_IN_JOB), describe_some, world);
    thread_pool_run(world->pool, band_count(world->pool, count), spread_band, world);
    world->alerts.has_others = false;
}
