#include "server/sim/rules/recording.h"

#include "server/sim/world.h"

#include <stdarg.h>
#include <stdio.h>

void record_species(sim_world *world, sim_record_kind kind, uint32_t slot) {
    records_add(&world->records, kind, world->tick)->species = world->species[slot];
}

void record_happening(sim_world *world, const char *kind, sim_source source, const vec2 *place, uint32_t species,
                      const char *detail_format, ...) {
    sim_happening *happening = &records_add(&world->records, SIM_RECORD_HAPPENING, world->tick)->happening;
    *happening = (sim_happening){.source = source, .placed = place != NULL, .species = species};
    if (place) happening->position = *place;
    snprintf(happening->kind, sizeof happening->kind, "%s", kind);
    va_list arguments;
    va_start(arguments, detail_format);
    vsnprintf(happening->detail, sizeof happening->detail, detail_format, arguments);
    va_end(arguments);
}
