// The species slots, and how species stand to one another.
#pragma once

#include "server/sim/api/species.h"
#include "server/sim/genetics/habits.h"
#include "server/sim/stores/affinities.h"
#include "server/sim/stores/saved.h"

// What a slot holds beside its public sim_species.
#define LINEAGE_FIELDS(X)                                                                                   \
    X(float, affinity, [SIM_SPECIES_SLOTS])       /* for each slot, from 0 to 1 */                          \
    X(float, recent_deaths, [SIM_DEATH_COUNT])    /* fades as further members die */                        \
    X(float, recent_hunters, [SIM_SPECIES_SLOTS]) /* the same, by the slot that ate them */                 \
    X(float, recent_prey, [SIM_SPECIES_SLOTS])    /* fades as it makes further kills */                     \
    X(float, meals, [SIM_FOOD_KIND_COUNT])        /* not yet recorded */                                    \
    X(uint32_t, kills, [SIM_SPECIES_SLOTS])       /* the same */                                            \
    X(uint8_t, open, )                            /* born, and not yet recorded as extinct */               \
    X(uint8_t, boosted, )                         /* by the safety net */                                   \
    X(uint8_t, boost_recorded, )                  /* that boost has had an effect, and the history knows */ \
    X(uint8_t, braked, )                          /* by the safety net */
SAVED_STRUCT(lineage, LINEAGE_FIELDS);

// Follows from the species and lineages.
typedef struct {
    species_affinities affinities[SIM_SPECIES_SLOTS];
    uint64_t prey[SIM_SPECIES_SLOTS]; // a bit for each slot that it eats
    uint8_t foods[SIM_SPECIES_SLOTS]; // a bit for each kind that it likes at all
    habits habits[SIM_SPECIES_SLOTS];
} species_relations;

// Here and below, `species` and `lineages` have SIM_SPECIES_SLOTS entries.
void species_relate(species_relations *relations, const sim_species *species, const lineage *lineages);

uint32_t species_alive_count(const sim_species *species);
// The slot of the species with that id, living or not, or NONE.
uint32_t species_slot_of(const sim_species *species, uint64_t id);
// That one which seeks a mate of another species accepts a willing neighbour.
float lineage_crossing_chance(const lineage *self, uint32_t other);
// Clears what the other lineages remember of a slot's previous species.
void lineages_forget(lineage *lineages, uint32_t slot);
// The mean gene distance between living species.
float species_divergence(const sim_species *species);

static inline bool species_eats(const species_relations *relations, uint32_t hunter, uint32_t prey) {
    return relations->prey[hunter] >> prey & 1;
}
