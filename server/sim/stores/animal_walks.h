// Ways to visit animals by where they are.
#pragma once

#include "server/sim/stores/animals.h"

// Visits the living within a radius: for (animal_walk w = animals_near(...); animals_next(&w);) w.row
// It may miss those born since the last sort.
typedef struct {
    uint32_t row;
    vec2 offset; // from the centre
    float distance_squared;
    const animal_store *animals;
    grid_walk cells;
    vec2 centre;
    float radius_squared;
} animal_walk;

static inline animal_walk animals_among(const animal_store *animals, grid_walk cells, vec2 centre, float radius) {
    return (animal_walk){.animals = animals, .cells = cells, .centre = centre, .radius_squared = radius * radius};
}

// In a crush, it looks at no more than `most`. Rather than thin that sample, it may miss the few that have sprinted far
// since a round's sort.
static inline animal_walk animals_sampled(const animal_store *animals, vec2 centre, float radius, uint32_t most,
                                          uint32_t salt) {
    rect area = rect_around(centre, radius + ANIMAL_SLACK);
    return animals_among(animals, grid_sample(&animals->index, area, most, salt), centre, radius);
}

static inline animal_walk animals_near(const animal_store *animals, vec2 centre, float radius) {
    rect area = rect_around(centre, radius + animals->slack);
    return animals_among(animals, grid_over(&animals->index, area), centre, radius);
}

static inline bool animals_next(animal_walk *walk) {
    while (grid_next(&walk->cells)) {
        walk->row = walk->cells.item;
        walk->offset = vec2_sub(animal_position(walk->animals, walk->row), walk->centre);
        walk->distance_squared = vec2_dot(walk->offset, walk->offset);
        if (walk->distance_squared <= walk->radius_squared && animal_is_alive(walk->animals, walk->row)) return true;
    }
    return false;
}

// Visits the runs of some sorted rows whose cells have any of the bits in a map:
// for (marked_walk w = animals_marked(...); animals_next_marked(&w);) w.rows
typedef struct {
    row_range rows;
    row_range within;
    cell_span cells_left;
    const uint32_t *start;
    const uint8_t *map;
    uint8_t bits;
} marked_walk;

static inline marked_walk animals_marked(const animal_store *animals, row_range rows, const uint8_t *map,
                                         uint8_t bits) {
    return (marked_walk){.within = rows,
                         .cells_left = {animals->hot.cell[rows.first], animals->hot.cell[rows.end - 1] + 1},
                         .start = animals->index.start,
                         .map = map,
                         .bits = bits};
}

static inline bool animals_next_marked(marked_walk *walk) {
    while (walk->cells_left.first < walk->cells_left.end) {
        cell_span run = grid_marked_run(walk->map, walk->bits, walk->cells_left);
        walk->cells_left.first = run.end;
        walk->rows = (row_range){max_u(walk->start[run.first], walk->within.first),
                                 min_u(walk->start[run.end], walk->within.end)};
        if (walk->rows.first < walk->rows.end) return true;
    }
    return false;
}
