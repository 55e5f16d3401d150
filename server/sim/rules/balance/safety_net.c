#include "server/sim/rules/balance/safety_net.h"

#include "server/sim/rules/recording.h"
#include "server/sim/world.h"

static const float usual_hunter_share = 0.02f;
static const float food_per_shortfall = 3, least_food = 0.55f, most_food = 2;
// A nudge is recorded when it has moved so far.
static const float recorded_food_step = 0.4f, recorded_fertility_step = 0.8f, recorded_drift_step = 0.25f;
// Shares of the way, each second. Food takes several years, since an answer within one would set the sea swinging.
static const float food_easing = 0.00022f, easing = 0.03f;
static const float food_in_a_crisis = 3.6f; // more, at once, in an empty sea. It goes with the cube of the shortfall

static const float boost = 3;
static const uint32_t few_new_prey = 20, few_new_hunters = 6;
// Shares of all animals. The brake comes on at the second, holds until the first, and is hardest at the third.
static const float released_share = 0.25f, braked_share = 0.3f, halted_share = 0.37f, hardest_brake = 0.02f;

static const float least_divergence = 0.28f, most_divergence = 0.33f, drift_step = 0.0005f, most_drift = 1;

static bool is_on(const sim_world *world) { return SETTING(world, balance) != 0; }

static float shortfall_of(const sim_world *world) { return 1 - (float)world->animals.count.alive / (float)world->fish; }

float safety_net_food(const sim_world *world) {
    float shortfall = is_on(world) ? max_f(-0.4f, shortfall_of(world)) : 0;
    return world->nudges.food * (1 + food_in_a_crisis * shortfall * shortfall * shortfall);
}

// True, once, each time that a nudge has moved by a step.
static bool is_news(const sim_world *world, float *recorded, float off_the_usual, float step) {
    if (!is_on(world) || fabsf(off_the_usual - *recorded) < step) return false;
    *recorded = off_the_usual;
    return true;
}

static void record_nudges(sim_world *world) {
    nudges *self = &world->nudges;
    float food_factor = safety_net_food(world);
    if (is_news(world, &self->recorded_food, food_factor - 1, recorded_food_step))
        record_happening(world, "food-nudge", SIM_SOURCE_BALANCE, NULL, 0, "food grows %.1f times as fast",
                         food_factor);
    if (is_news(world, &self->recorded_hunter_fertility, self->hunter_fertility - 1, recorded_fertility_step))
        record_happening(world, "hunter-nudge", SIM_SOURCE_BALANCE, NULL, 0, "hunters seek mates %.1f times as often",
                         self->hunter_fertility);
}

void safety_net_nudge(sim_world *world) {
    const animal_counts *count = &world->animals.count;
    float growth = 1, hunter_fertility = 1;
    if (is_on(world)) {
        float pressure = ((float)count->hunters + 1) / (usual_hunter_share * (float)count->alive + 1);
        growth = clamp_f(1 + food_per_shortfall * shortfall_of(world), least_food, most_food);
        hunter_fertility = clamp_f(1 / pressure, 0.5f, 2);
    }
    world->nudges.food = mix_f(world->nudges.food, growth, is_on(world) ? food_easing : easing);
    world->nudges.hunter_fertility = mix_f(world->nudges.hunter_fertility, hunter_fertility, easing);
    record_nudges(world);
}

static float share_of(const sim_world *world, uint32_t slot) {
    return (float)world->species[slot].population / (float)max_u(world->animals.count.alive, world->fish / 2);
}

// A new species is helped only to hold its founding brood: whether it spreads is its own affair.
static bool is_helped(const sim_world *world, uint32_t slot) {
    const sim_species *species = &world->species[slot];
    return world->lineages[slot].boosted &&
           (slot < SIM_FOUNDERS || species->population < (sim_species_hunts(species) ? few_new_hunters : few_new_prey));
}

static void boost_if_few(sim_world *world, uint32_t slot) {
    const sim_species *species = &world->species[slot];
    lineage *line = &world->lineages[slot];
    uint32_t few = max_u(2, world->fish / 2000);
    // A boost lasts until the founder is well clear, so that it is not recorded again and again.
    bool endangered = slot < SIM_FOUNDERS && species->population < (line->boosted ? 2 * few : few);
    bool is_new = slot >= SIM_FOUNDERS && world->tick < species->born_tick + ticks_of(SETTING(world, grace_seconds));
    line->boosted = is_on(world) && line->open && (endangered || is_new);
    if (is_helped(world, slot) && !line->boost_recorded)
        record_happening(world, "fertility-boost", SIM_SOURCE_BALANCE, NULL, species->id, "%s, with %u members",
                         endangered ? "endangered" : "new", species->population);
    line->boost_recorded = line->boosted && (line->boost_recorded || is_helped(world, slot));
}

static void brake_if_many(sim_world *world, uint32_t slot) {
    lineage *line = &world->lineages[slot];
    bool braked = is_on(world) && share_of(world, slot) > (line->braked ? released_share : braked_share);
    if (braked && !line->braked)
        record_happening(world, "fertility-brake", SIM_SOURCE_BALANCE, NULL, world->species[slot].id,
                         "%.0f%% of all animals", 100 * share_of(world, slot));
    line->braked = braked;
}

void safety_net_boost_and_brake(sim_world *world) {
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        boost_if_few(world, slot);
        brake_if_many(world, slot);
    }
}

void safety_net_tune_drift(sim_world *world) {
    float *drift = &world->speciation.drift;
    if (!is_on(world)) {
        *drift = usual_drift;
        return;
    }
    float divergence = species_divergence(world->species);
    if (divergence < least_divergence) *drift = min_f(most_drift, *drift + drift_step);
    if (divergence > most_divergence) *drift = max_f(0, *drift - drift_step);
    if (is_news(world, &world->nudges.recorded_drift, *drift - usual_drift, recorded_drift_step))
        record_happening(world, "drift-nudge", SIM_SOURCE_BALANCE, NULL, 0, "%.0f%% of a hybrid's genes drift",
                         100 * *drift);
}

float safety_net_fertility(const sim_world *world, uint32_t slot) {
    const lineage *line = &world->lineages[slot];
    const sim_species *species = &world->species[slot];
    float factor = sim_species_hunts(species) ? world->nudges.hunter_fertility : 1;
    if (is_helped(world, slot)) factor *= boost;
    if (line->braked)
        factor *=
            max_f(hardest_brake,
                  square_f(clamp_f((halted_share - share_of(world, slot)) / (halted_share - released_share), 0, 1)));
    return factor;
}
