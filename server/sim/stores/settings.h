// The world's settings, each declared once: X(name, key, type, initial, least, most, help).
#pragma once

#include "common/failure.h"
#include "server/sim/api/settings.h"
#include "server/sim/stores/force_list.h"

#define WORLD_SETTINGS(X)                                                                                             \
    X(detail, "sim.detail", CHOICE, DETAIL_AUTO, 0, 2,                                                                \
      "full attends to every fish; tiered coarsens those far from viewers; auto is full until ticks overrun")         \
    X(separation_radius, "steering.separation_radius", NUMBER, 25, 10, 28, "Units within which neighbours repel")     \
    X(alignment_radius, "steering.alignment_radius", NUMBER, 40, 10, 60, "Units within which companions align")       \
    X(cohesion_radius, "steering.cohesion_radius", NUMBER, 60, 10, 60, "Units within which companions attract")       \
    X(force_cap, "steering.force_cap", NUMBER, 0.5f, 0.05f, 1, "The most that all forces add up to, in units a tick") \
    X(smoothing, "steering.smoothing", NUMBER, 0.3f, 0.05f, 1, "The share of a new force that is felt each tick")     \
    X(pace, "steering.pace", NUMBER, 1, 0.5f, 2.5f, "Multiplies every animal's cruising speed")                       \
    X(wander, "steering.wander", NUMBER, 1, 0, 20, "How much each animal strays at random")                           \
    X(currents, "water.currents", NUMBER, 1, 0, 5, "Multiplies the permanent gyres")                                  \
    X(warming, "water.warming", NUMBER, 0, -10, 10, "Degrees Celsius added to the whole sea")                         \
    X(day_seconds, "water.day_seconds", WHOLE, 360, 10, 86400, "Length of a day and its night")                       \
    X(year_seconds, "water.year_seconds", WHOLE, 1200, 60, 31536000, "Length of the four seasons")                    \
    X(seasons, "water.seasons", NUMBER, 1, 0, 2, "How strongly the seasons change warmth, food and fertility")        \
    X(climate, "water.climate", NUMBER, 1, 0, 3, "How far warmth and each food wander over hours and days")           \
    X(food_growth, "life.food_growth", NUMBER, 1, 0, 10, "Multiplies the natural growth of food")                     \
    X(plankton_growth, "life.plankton_growth", NUMBER, 1, 0, 10, "Multiplies the growth of plankton alone")           \
    X(krill_growth, "life.krill_growth", NUMBER, 1, 0, 10, "Multiplies the growth of krill alone")                    \
    X(algae_growth, "life.algae_growth", NUMBER, 1, 0, 10, "Multiplies the growth of algae alone")                    \
    X(detritus_growth, "life.detritus_growth", NUMBER, 1, 0, 10, "Multiplies the settling of detritus alone")         \
    X(meal, "life.meal", NUMBER, 25, 1, 100, "Energy and satiety from one full meal")                                 \
    X(metabolism, "life.metabolism", NUMBER, 1, 0, 10, "Multiplies how fast energy and satiety fall")                 \
    X(fertility, "life.fertility", NUMBER, 1, 0, 10, "Multiplies the chance that a rested adult seeks a mate")        \
    X(mating_cost, "life.mating_cost", NUMBER, 30, 0, 50, "Energy that each mate spends")                             \
    X(gestation_seconds, "life.gestation_seconds", NUMBER, 15, 1, 300, "From mating to birth")                        \
    X(longevity, "life.longevity", NUMBER, 1, 0.1f, 100, "Multiplies every lifespan")                                 \
    X(chase_boost, "predators.chase_boost", NUMBER, 2.5f, 1, 4, "Multiplies acceleration in a chase")                 \
    X(lose_radius, "predators.lose_radius", NUMBER, 220, 20, 600, "Units beyond which a chase is given up")           \
    X(frenzy_kills, "predators.frenzy_kills", WHOLE, 3, 1, 100, "Quick kills that start a frenzy")                    \
    X(frenzy_seconds, "predators.frenzy_seconds", NUMBER, 5, 1, 60, "Length of a frenzy")                             \
    X(territory, "predators.territory", NUMBER, 900, 100, 3000, "Radius in units of a hunter's patrol")               \
    X(max_species, "evolution.max_species", WHOLE, 64, 16, 64, "The most species alive at once")                      \
    X(speciation_seconds, "evolution.speciation_seconds", NUMBER, 55, 1, 86400,                                       \
      "Rough time between new species: the longer, the rarer a cross")                                                \
    X(hybrid_mutation, "evolution.hybrid_mutation", NUMBER, 0.3f, 0, 1, "Share of a hybrid's genes that mutate")      \
    X(mutation, "evolution.mutation", NUMBER, 0.04f, 0, 1, "Share of genes that mutate within a species")             \
    X(similarity, "evolution.similarity", NUMBER, 0.85f, 0, 1, "Young more similar than this join a living species")  \
    X(parasites, "evolution.parasites", NUMBER, 1, 0, 20,                                                             \
      "Multiplies how fast parasites adapt to common hosts; 0 is none at all")                                        \
    X(balance, "balance.enabled", SWITCH, 1, 0, 1, "The safety net: nudges, boosts, a brake and immigrants")          \
    X(grace_seconds, "balance.grace_seconds", WHOLE, 420, 0, 3600, "How long the safety net helps a new species")     \
    X(director, "director.enabled", SWITCH, 1, 0, 1, "Fires events when nobody has acted for a while")                \
    X(director_seconds, "director.idle_seconds", WHOLE, 150, 5, 86400, "Quiet time before the director fires one")

enum { DETAIL_AUTO, DETAIL_FULL, DETAIL_TIERED };

#define AS_SETTING_INDEX(name, ...) SETTING_##name,
typedef enum { ALL_FORCES(AS_SETTING_INDEX) WORLD_SETTINGS(AS_SETTING_INDEX) SETTING_COUNT } setting_index;

sim_settings settings_default(void);
bool setting_accepts(uint32_t index, double value, failure *why);

// Returns the steering settings to their defaults, then applies the preset's changes.
void preset_apply(sim_settings *settings, uint32_t preset);
