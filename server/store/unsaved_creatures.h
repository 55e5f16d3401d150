// Creatures whose latest change may not have reached the database yet.
#pragma once

#include "server/store/creature_rows.h"

// A zeroed one is empty.
typedef struct {
    buffer entries;
} unsaved_creatures;

// `ticket` is that of the commit which will save it.
void unsaved_creatures_note(unsaved_creatures *self, const creature *row, uint64_t ticket);
void unsaved_creatures_forget(unsaved_creatures *self, uint64_t durable_ticket);
// NULL if it is not among them.
const creature *unsaved_creatures_find(const unsaved_creatures *self, uint32_t id);
