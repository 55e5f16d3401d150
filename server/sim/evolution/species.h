// The species slots, and how species stand to one another.
#pragma once

#include "common/random.h"
#include "server/sim/api/species.h"
#include "server/sim/state/saved.h"

// What a slot holds beside its public sim_species.
#define LINEAGE_FIELDS(X)                                                                                      \
    X(float, affinity, [SIM_SPECIES_SLOTS])    /* for each slot, from 0 to 1 */                                \
    X(float, recent_deaths, [SIM_DEATH_COUNT]) /* fades as further members die */                              \
    X(float, room, )                           /* from 0, at its cap, to 1 */                                  \
    X(float, parasites, )                      /* the chance each second of dying of disease */                \
    X(float, hardiness, )                      /* how long it takes parasites to adapt to it */                \
    X(uint8_t, niche, )                        /* the founder whose way of life it shares, and competes for */ \
    X(uint8_t, open, )                         /* born, and not yet recorded as extinct */                     \
    X(uint8_t, boosted, )                      /* by the safety net */
SAVED_STRUCT(lineage, LINEAGE_FIELDS);

// How much each slot likes one species, from 0 to 3.
typedef struct {
    _Alignas(64) uint8_t by_slot[SIM_SPECIES_SLOTS];
    uint8_t packed[SIM_SPECIES_SLOTS / 4]; // the same in two bits each, for vectors that can index only 16 bytes
} species_regard;

// Follows from the species and lineages.
typedef struct {
    species_regard regard[SIM_SPECIES_SLOTS];
    uint64_t prey[SIM_SPECIES_SLOTS]; // a bit for each slot that it eats
    uint8_t foods[SIM_SPECIES_SLOTS]; // a bit for each kind that it likes at all
} species_relations;

void species_add_founders(sim_world *world);
void species_refresh_relations(sim_world *world);

uint32_t species_alive_count(const sim_world *world);
// The slot of the species with that id, living or not, or NONE.
uint32_t species_slot_of(const sim_world *world, uint64_t id);
// That one which seeks a mate of another species accepts a willing neighbour.
float species_crossing_chance(const sim_world *world, uint32_t slot, uint32_t other);
// The mean gene distance between living species.
float species_divergence(const sim_world *world);

// How many of a species arrive together, and somewhere at its own depth.
uint32_t species_group_size(const sim_species *species, random_stream *random);
vec2 species_home_water(const sim_world *world, uint32_t slot, random_stream *random);

static inline bool species_hunts(const sim_species *species) { return species->diet == SIM_DIET_HUNTER; }

static inline bool species_eats(const species_relations *relations, uint32_t hunter, uint32_t prey) {
    return relations->prey[hunter] >> prey & 1;
}
