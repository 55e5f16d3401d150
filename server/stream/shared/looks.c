#include "server/stream/shared/looks.h"

#include "common/fate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(SIM_DRAWN_GENES == (int)LOOK_GENES && SIM_NAME_SIZE == (int)LOOK_NAME_SIZE, "species fit the wire");
_Static_assert(SIM_RARITY_COUNT == (int)LOOK_RARITIES && sizeof(fate_text) == LOOK_FATE_SIZE, "and so do their fates");

// In 255ths. Smaller changes are mostly the noise of births and deaths.
enum { GENES_STEP = 4, ONE_GENE_STEP = 12, HUE_STEP = 4, SATURATION_STEP = 8 };
enum { LENGTH_STEPS = 20 }; // in a body

static uint8_t as_byte(float value) { return (uint8_t)lrintf(clamp_f(value, 0, UINT8_MAX)); }

species_look look_of_species(const sim_species *species) {
    species_look look = {
        .id = species->id,
        .parent_a = species->parent_a,
        .parent_b = species->parent_b,
        .slot = species->slot,
        .rarity = species->rarity,
        .tier = species->trophic_tier,
        .length = as_byte(species->traits[SIM_TRAIT_SIZE]),
        .hue = as_byte(species->hue * UINT8_MAX),
        .saturation = as_byte(species->saturation * UINT8_MAX),
        .born_tick = species->born_tick,
        .birthplace = species->birthplace,
        .by_visitor = species->origin == SIM_ORIGIN_VISITOR,
    };
    memcpy(look.name, species->name, sizeof look.name);
    for (size_t gene = 0; gene < LOOK_GENES; gene++) look.genes[gene] = as_byte(species->genome[gene] * UINT8_MAX);
    return look;
}

static bool body_has_changed(const species_look *sent, const species_look *now) {
    int squares = 0, widest = 0, turn = abs(sent->hue - now->hue);
    for (size_t gene = 0; gene < LOOK_GENES; gene++) {
        int step = abs(sent->genes[gene] - now->genes[gene]);
        squares += step * step;
        widest = max_i(widest, step);
    }
    return squares >= LOOK_GENES * GENES_STEP * GENES_STEP || widest >= ONE_GENE_STEP ||
           min_i(turn, UINT8_MAX - turn) >= HUE_STEP || abs(sent->saturation - now->saturation) >= SATURATION_STEP ||
           abs(sent->length - now->length) * LENGTH_STEPS > sent->length;
}

bool look_has_changed(const species_look *sent, const species_look *now) {
    return sent->id != now->id || sent->tier != now->tier || sent->arrived_tick != now->arrived_tick ||
           strcmp(sent->name, now->name) != 0 || !*sent->fate != !*now->fate || body_has_changed(sent, now);
}

static const char *culprit_of(const sim_species *species, const sim_world *world) {
    if (species->extinction_cause == SIM_DEATH_STARVATION && !sim_species_hunts(species))
        return sim_food_kind_names[sim_species_main_food(species)];
    const sim_species *other = sim_species_with_id(world, species->extinction_species);
    return other ? other->name : "";
}

void look_tell_fate(species_look *look, const sim_species *species, const sim_world *world) {
    if (species->population > 0 || !species->extinct_tick) return;
    fate_text fate = fate_describe(sim_death_names[species->extinction_cause], culprit_of(species, world));
    memcpy(look->fate, fate.text, sizeof look->fate);
}
