// Writing the records that the history is made from.
#pragma once

#include "server/sim/api/records.h"

void record_species(sim_world *world, sim_record_kind kind, uint32_t slot);
// `place` may be NULL, and `species` 0.
void record_happening(sim_world *world, const char *kind, sim_source source, const vec2 *place, uint32_t species,
                      const char *detail_format, ...) __attribute__((format(printf, 6, 7)));
