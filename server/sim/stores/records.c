#include "server/sim/stores/records.h"

#include "common/memory.h"
#include "server/sim/api/view.h"

#include <assert.h>
#include <stdlib.h>

// In one tick a slot can be born, boosted, braked, restocked, closed and counted, have its meals listed, and every
// event can fire.
enum { MOST_RECORDS = 8 * SIM_SPECIES_SLOTS + SIM_MAX_EVENTS };

void records_create(record_list *self) { self->items = memory_zeroed(MOST_RECORDS, sizeof *self->items); }

void records_destroy(record_list *self) { free(self->items); }

sim_record *records_add(record_list *self, sim_record_kind kind, uint64_t tick) {
    assert(self->count < MOST_RECORDS);
    sim_record *record = &self->items[self->count++];
    *record = (sim_record){.kind = kind, .tick = tick};
    return record;
}
