// Writing the records that the history is made from.
#pragma once

#include "server/sim/api/records.h"

typedef struct {
    sim_record *items;
    size_t count;
} record_list;

void records_create(sim_world *world);
void records_destroy(sim_world *world);
void records_clear(sim_world *world);

void record_species(sim_world *world, sim_record_kind kind, uint32_t slot);
// `place` may be NULL, and `species` 0.
void record_happening(sim_world *world, const char *kind, sim_source source, const vec2 *place, uint32_t species,
                      const char *detail_format, ...) __attribute__((format(printf, 6, 7)));
