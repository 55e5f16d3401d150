// The parasites in the water: a few strains in each large cell. A strain knows nothing of species, only of a likeness.
#pragma once

#include "server/sim/geometry/grid.h"
#include "server/sim/stores/saved.h"

enum { STRAINS_PER_CELL = 32, HOST_MARKS = 32 };

// Amounts are in hosts of a sardine's appetite to a cell.
#define STRAIN_FIELDS(X)                                                  \
    X(uint8_t, marks, [HOST_MARKS]) /* of the host that it is made for */ \
    X(float, spores, )                                                    \
    X(float, virulence, ) /* what it has learnt from the spores that it has made */
SAVED_STRUCT(strain, STRAIN_FIELDS);

typedef struct {
    grid layout;
    strain *strains; // STRAINS_PER_CELL for each cell
    uint32_t count;
    float crowding; // 1, and more in a tank that is smaller than a cell
} strain_map;

void strains_create(strain_map *self, vec2 size);
void strains_destroy(strain_map *self);

static inline strain *strains_at(const strain_map *self, vec2 point) {
    return &self->strains[(size_t)grid_cell(&self->layout, point) * STRAINS_PER_CELL];
}

// What a parasite knows a host by: its drawn genes, its colour and its taste for prey.
void host_marks_of(const uint8_t *genes, uint8_t marks[HOST_MARKS]);
// 1 for its own host, and 0 for one that it cannot live in.
float strain_match(const strain *self, const uint8_t marks[HOST_MARKS]);
