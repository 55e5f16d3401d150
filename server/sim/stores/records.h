// The records of the latest tick or input.
#pragma once

#include "server/sim/api/records.h"

typedef struct {
    sim_record *items;
    size_t count;
} record_list;

void records_create(record_list *self);
void records_destroy(record_list *self);
static inline void records_clear(record_list *self) { self->count = 0; }
sim_record *records_add(record_list *self, sim_record_kind kind, uint64_t tick);
