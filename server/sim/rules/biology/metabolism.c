#include "server/sim/rules/biology/metabolism.h"

#include "server/sim/rules/biology/meals.h"
#include "server/sim/rules/life/vitals.h"
#include "server/sim/world.h"

// Points a second, for a sardine.
static const float resting_drain = 0.28f, cruising_drain = 0.15f, growing_drain = 0.12f, drain_per_degree = 0.04f;
static const float watching_drain = 0.6f;   // for one that is alone and unarmed
static const float usual_effort = 1.8f;     // over a life of turns, meals and frights
static const float drafting_saving = 0.15f; // of its effort
static const float digestion = 1.0f / 30;   // the share of its stomach that empties in a second

static const float half_the_watch = 30;         // so many of its kind near
static const float sea_of_great_shoals = 10000; // fish. In a smaller one, fewer can watch all the water there is
static const float safety_of_armour = 0.4f, safety_of_a_bell = 0.14f,
                   safety_of_the_bed = 0.5f; // shares of the watch that they spare

static sim_expense expense_of(const sim_world *world, uint32_t row) {
    switch (world->animals.hot.status[row].mood) {
    case SIM_MOOD_AFRAID: return SIM_EXPENSE_FLIGHT;
    case SIM_MOOD_FEEDING:
    case SIM_MOOD_CHASE:
    case SIM_MOOD_FRENZY: return SIM_EXPENSE_FORAGING;
    default: return meals_feeds_in_bloom(world, row) ? SIM_EXPENSE_FORAGING : SIM_EXPENSE_SWIMMING;
    }
}

// 1 at its cruising speed. The pace setting changes the show, not the cost of living.
static float effort_of(const sim_world *world, uint32_t row, const life *self) {
    vec2 velocity = animal_velocity(&world->animals, row);
    float cruise = life_trait(self, SIM_TRAIT_SPEED) * SETTING(world, pace);
    float effort = min_f(4, vec2_dot(velocity, velocity) / (cruise * cruise));
    return world->animals.drafting[row] ? effort * (1 - drafting_saving) : effort;
}

static float body_drain(const life *self, const gut *own, float effort) {
    return (watching_drain * (float)own->wariness * (1.0f / 255) + resting_drain + cruising_drain * effort) /
           life_trait(self, SIM_TRAIT_EFFICIENCY);
}

static float temperature_drain(const sim_world *world, uint32_t row, const life *self) {
    float celsius = water_cell_at(&world->water, animal_position(&world->animals, row))->celsius;
    float discomfort = fabsf(celsius - life_trait(self, SIM_TRAIT_TEMPERATURE)) - life_trait(self, SIM_TRAIT_TOLERANCE);
    return drain_per_degree * clamp_f(discomfort, 0, 12);
}

static float digestion_of(const life *self) { return digestion * life_trait(self, SIM_TRAIT_APPETITE); }

void metabolism_run(const sim_world *world, uint32_t row, float seconds, uint32_t spent[SIM_EXPENSE_COUNT]) {
    life *self = animal_life(&world->animals, row);
    seconds *= SETTING(world, metabolism) * life_rate(self);
    float burnt = seconds * metabolism_vigour(self);
    spent[expense_of(world, row)] +=
        life_drain(self, burnt * body_drain(self, animal_gut(&world->animals, row), effort_of(world, row, self)));
    spent[SIM_EXPENSE_TEMPERATURE] += life_drain(self, burnt * temperature_drain(world, row, self));
    if (self->stage == STAGE_YOUNG) spent[SIM_EXPENSE_BREEDING] += life_drain(self, burnt * growing_drain);
    // Taking a trace off ends what has all but gone, before it turns denormal and slow.
    self->satiety = max_f(0, self->satiety * (1 - seconds * digestion_of(self)) - seconds * 1e-3f);
}

void metabolism_share_watch(const sim_world *world, uint32_t row) {
    const animal_store *animals = &world->animals;
    const life *self = animal_life(animals, row);
    if (life_hunts(self)) return;
    uint32_t slot = animals->hot.status[row].slot;
    const habits *own = &world->relations.habits[slot];
    float kin = 0;
    if (heeds_kin_map(own))
        kin = KIN_AREA * kin_round(&world->kin, slot, animal_position(animals, row), world->tick).density;
    float safety = safety_of_armour * life_trait(self, SIM_TRAIT_ARMOUR) +
                   safety_of_a_bell * animal_gene(animals, row, SIM_GENE_BELL);
    if (own->keeps_to_bed) safety += safety_of_the_bed;
    // In a file each sees little but the tail ahead, so it passes on an alarm poorly.
    if (!own->keeps_to_bed) kin *= own->shoaling * own->shoaling * own->shoaling;
    float half = half_the_watch * sqrtf(min_f(1, (float)world->fish / sea_of_great_shoals));
    animal_gut(animals, row)->wariness = (uint8_t)(255 * max_f(0, 1 - safety) * half / (half + kin));
}

float metabolism_plenty(const sim_world *world, uint32_t row) {
    const life *self = animal_life(&world->animals, row);
    float income = self->satiety * digestion_of(self) * (1 - gut_burden(animal_gut(&world->animals, row)));
    return income /
           (body_drain(self, animal_gut(&world->animals, row), usual_effort) + temperature_drain(world, row, self));
}
