#include "server/sim/records.h"

#include "common/memory.h"
#include "server/sim/world.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// In one tick a slot can be born, boosted, restocked, closed and counted, and every event can fire.
enum { MOST_RECORDS = 5 * SIM_SPECIES_SLOTS + SIM_MAX_EVENTS };

void records_create(sim_world *world) { world->records.items = memory_zeroed(MOST_RECORDS, sizeof(sim_record)); }

void records_destroy(sim_world *world) { free(world->records.items); }

void records_clear(sim_world *world) { world->records.count = 0; }

static sim_record *add_record(sim_world *world, sim_record_kind kind) {
    sim_record *record = &world->records.items[world->records.count++];
    *record = (sim_record){.kind = kind, .tick = world->tick};
    return record;
}

void record_species(sim_world *world, sim_record_kind kind, uint32_t slot) {
    add_record(world, kind)->species = world->species[slot];
}

void record_happening(sim_world *world, const char *kind, sim_source source, const vec2 *place, uint32_t species,
                      const char *detail_format, ...) {
    sim_happening *happening = &add_record(world, SIM_RECORD_HAPPENING)->happening;
    *happening = (sim_happening){.source = source, .placed = place != NULL, .species = species};
    if (place) happening->position = *place;
    snprintf(happening->kind, sizeof happening->kind, "%s", kind);
    va_list arguments;
    va_start(arguments, detail_format);
    vsnprintf(happening->detail, sizeof happening->detail, detail_format, arguments);
    va_end(arguments);
}

const sim_record *sim_records(const sim_world *world, size_t *count) {
    *count = world->records.count;
    return world->records.items;
}
