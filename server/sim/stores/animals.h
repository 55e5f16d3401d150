// The animals. What every tick touches is one array per field, in rows sorted by grid cell. The rest stays put behind
// a handle. Rows change at each sort; a handle lasts for a life; an id is never used again.
#pragma once

#include "common/memory.h"
#include "server/sim/api/view.h"
#include "server/sim/genetics/diet.h"
#include "server/sim/genetics/traits.h"
#include "server/sim/geometry/grid.h"
#include "server/sim/stores/animal_rows.h"
#include "server/sim/stores/saved.h"

#include <assert.h>

enum {
    ANIMAL_CELL_SIZE = 64,
    // How far an animal may get from its cell in the tick of a sort: one tick's swim and one contact's push.
    ANIMAL_SLACK = SIM_TOP_SPEED + 4,
    SPARE_ROWS = 1024,   // so that immigrants fit after a mass death, before the sort has dropped the dead
    LINE_ROWS = 16,      // in a cache line of a column
    CROWDED_CELL = 256,  // more rows than this are not searched for a handle
    ANIMAL_BLOCK = 1024, // rows in one job of a parallel pass
};

// A list is cut into jobs of one size, which never depends on the number of threads.
static inline uint32_t job_count(uint32_t length, uint32_t size) { return (length + size - 1) / size; }

static inline row_range job_range(uint32_t job, uint32_t size, uint32_t length) {
    return (row_range){job * size, min_u((job + 1) * size, length)};
}

static inline uint32_t block_count(uint32_t row_count) { return job_count(row_count, ANIMAL_BLOCK); }
static inline row_range block_rows(uint32_t block, uint32_t row_count) {
    return job_range(block, ANIMAL_BLOCK, row_count);
}

// The parts of `wait`. One that is at ease only glances round when its wait is over, and carries on if nothing is near.
enum { WAIT_TICKS = 0x3f, WAIT_AT_EASE = 0x40, WAIT_HUNGRY = 0x80 };

enum {
    CALM_WAIT = 12,                            // ticks between the reactions of an animal with nothing to react to
    BIOLOGY_PERIOD = 64,                       // each animal's biology has its turn once in this many ticks
    SLOW_BIOLOGY_PERIOD = 16 * BIOLOGY_PERIOD, // and what changes slowly, once in this many
};

// A living hunter, and no other animal, is in one of these moods, so that a vector pass can find hunters by row.
_Static_assert(SIM_MOOD_REST - SIM_MOOD_PATROL == 3, "the four moods of a hunter stand together");
static inline bool mood_is_hunters(int32_t mood) {
    return (uint32_t)(mood - SIM_MOOD_PATROL) <= SIM_MOOD_REST - SIM_MOOD_PATROL;
}

#define AS_POINTER(type, name) type *name;
typedef struct {
    ANIMAL_COLUMNS(AS_POINTER)
} animal_columns;

typedef enum { STAGE_YOUNG, STAGE_SPENT, STAGE_RESTED, STAGE_SEEKING, STAGE_PREGNANT } life_stage;

typedef enum { BROOD_ORDINARY, BROOD_HYBRID, BROOD_CUT_OFF } brood_kind;

#define LIFE_FIELDS(X)                                                              \
    X(uint64_t, id, )                                                               \
    X(float, energy, )                                                              \
    X(float, satiety, )                                                             \
    X(float, age, )    /* in seconds */                                             \
    X(float, timer, )  /* seconds until its stage next changes */                   \
    X(vec2, ambient, ) /* the sum of the ambient forces */                          \
    X(uint32_t, generation, )                                                       \
    X(uint32_t, hunt, ) /* its index among the hunts, or NONE */                    \
    X(uint8_t, stage, )                                                             \
    X(uint8_t, length, )                                                            \
    X(uint8_t, suitor, ) /* 0, or the bearing of a mate in 255ths of a turn, + 1 */ \
    X(uint8_t, traits, [SIM_TRAIT_COUNT])
SAVED_STRUCT(life, LIFE_FIELDS);
_Static_assert(sizeof(life) == 64, "a reaction should touch one cache line of it");

#define HEREDITY_FIELDS(X)                   \
    X(uint8_t, genes, [SIM_GENE_COUNT])      \
    X(uint8_t, mate_genes, [SIM_GENE_COUNT]) \
    X(uint32_t, mate_species, ) /* its id */ \
    X(uint8_t, brood, )         /* the brood_kind that it seeks a mate for, or bears */
SAVED_STRUCT(heredity, HEREDITY_FIELDS);

// What its meals are worth to it. Apart from its life, which has no room left, and which far more passes read.
#define GUT_FIELDS(X)                                                                               \
    X(uint8_t, yields, [DIET_SOURCE_COUNT]) /* in YIELD_STEPS; they follow from its genes */        \
    X(uint8_t, wariness, )                  /* how much of its own watch it must keep, in 255ths */ \
    X(uint8_t, burden, )                    /* the share of each meal that its parasites take, in 255ths */
SAVED_STRUCT(gut, GUT_FIELDS);

enum { YIELD_STEPS = 180 }; // for a yield of 1

static inline float gut_yield(const gut *self, uint32_t source) {
    return (float)self->yields[source] * (1.0f / YIELD_STEPS);
}
static inline float gut_burden(const gut *self) { return (float)self->burden * (1.0f / 255); }

#define ANIMAL_COUNT_FIELDS(X)                                       \
    X(uint64_t, next_id, )                                           \
    X(uint32_t, rows, )   /* with the dead not yet dropped */        \
    X(uint32_t, sorted, ) /* rows in the grid; the newborn follow */ \
    X(uint32_t, alive, )                                             \
    X(uint32_t, hunters, )                                           \
    X(uint32_t, handles, ) /* ever used */                           \
    X(uint32_t, free_handles, )
SAVED_STRUCT(animal_counts, ANIMAL_COUNT_FIELDS);

typedef struct {
    animal_counts count;
    uint32_t capacity;     // the most alive
    uint32_t row_capacity; // a little more, for the dead
    animal_columns hot;
    void *spare_column, *column_memory;
    uint8_t *drafting; // by row, as of the last swim
    life *lives;       // by handle, like the next four
    heredity *heredities;
    gut *guts;
    // Nearly every row changes in a sort, and few cells do. So a handle leads to its cell, which is then searched.
    uint32_t *cell_of;   // as in its row; NONE once dropped
    uint32_t *noted_row; // right only where there is no searching: for the newborn, and in a crowded cell
    uint32_t *free_handles;
    grid index;
    float slack; // how far one may be from its cell before the next sort
} animal_store;

void animals_create(animal_store *animals, vec2 size, uint32_t capacity);
void animals_destroy(animal_store *animals);

static inline bool animals_have_room(const animal_store *animals, uint32_t more) {
    return animals->count.alive + more <= animals->capacity && animals->count.rows + more <= animals->row_capacity;
}

// Gives it a handle and an unsorted row, which it returns. The caller fills in its life, its place and its motion.
uint32_t animals_add_row(animal_store *animals, uint32_t slot, bool hunts);
// It keeps its row and its handle until the next sort.
void animals_mark_dead(animal_store *animals, uint32_t row);
void animals_free_handle(animal_store *animals, uint32_t handle);

static inline vec2 animal_position(const animal_store *animals, uint32_t row) {
    return (vec2){animals->hot.x[row], animals->hot.y[row]};
}

static inline vec2 animal_velocity(const animal_store *animals, uint32_t row) {
    return (vec2){animals->hot.vx[row], animals->hot.vy[row]};
}

static inline void animal_set_position(animal_store *animals, uint32_t row, vec2 position) {
    animals->hot.x[row] = position.x;
    animals->hot.y[row] = position.y;
}

static inline void animal_set_velocity(animal_store *animals, uint32_t row, vec2 velocity) {
    animals->hot.vx[row] = velocity.x;
    animals->hot.vy[row] = velocity.y;
}

PREFETCHER animal_fetch_early(const animal_store *animals, uint32_t row) {
    const animal_columns *hot = &animals->hot;
    const void *needed[] = {&hot->status[row], &hot->x[row], &hot->y[row], &hot->vx[row], &hot->vy[row]};
    for (size_t i = 0; i < COUNT_OF(needed); i++) __builtin_prefetch(needed[i]);
}

// Every column of LINE_ROWS rows: a cache line of each.
PREFETCHER animals_fetch_line(const animal_store *animals, uint32_t row) {
#define X(type, name) __builtin_prefetch(animals->hot.name + row, 0, 2);
    ANIMAL_COLUMNS(X)
#undef X
}

static inline bool animal_is_alive(const animal_store *animals, uint32_t row) {
    return animals->hot.status[row].mood != MOOD_DEAD;
}

static inline life *animal_life(const animal_store *animals, uint32_t row) {
    assert(row < animals->count.rows);
    return &animals->lives[animals->hot.handle[row]];
}

static inline gut *animal_gut(const animal_store *animals, uint32_t row) {
    return &animals->guts[animals->hot.handle[row]];
}

static inline heredity *animal_heredity(const animal_store *animals, uint32_t row) {
    return &animals->heredities[animals->hot.handle[row]];
}

static inline float animal_gene(const animal_store *animals, uint32_t row, sim_gene gene) {
    return (float)animal_heredity(animals, row)->genes[gene] * (1.0f / 255);
}

// Whether an animal hunts. It is settled at birth, and holds until its row is dropped.
static inline bool life_hunts(const life *self) { return self->hunt != NONE; }

static inline bool animal_hunts(const animal_store *animals, uint32_t row) {
    bool hunts = life_hunts(animal_life(animals, row));
    assert(!animal_is_alive(animals, row) || hunts == mood_is_hunters(animals->hot.status[row].mood));
    return hunts;
}

static inline bool animals_cell_is_crowded(const animal_store *animals, uint32_t cell) {
    return animals->index.start[cell + 1] - animals->index.start[cell] > CROWDED_CELL;
}

// The row of a handle that has one, even if its animal is dead.
static inline uint32_t animal_row_held(const animal_store *animals, uint32_t handle) {
    uint32_t cell = animals->cell_of[handle];
    if (cell == 0 || animals_cell_is_crowded(animals, cell)) return animals->noted_row[handle];
    uint32_t row = animals->index.start[cell];
    while (animals->hot.handle[row] != handle) row++;
    assert(row < animals->index.start[cell + 1]);
    return row;
}

// The row of a living animal, or NONE.
static inline uint32_t animal_row(const animal_store *animals, uint32_t handle) {
    if (handle >= animals->count.handles || animals->cell_of[handle] == NONE) return NONE;
    uint32_t row = animal_row_held(animals, handle);
    return animal_is_alive(animals, row) ? row : NONE;
}

// The same, for a handle kept so long that another animal may have it now.
static inline uint32_t animal_row_if_same(const animal_store *animals, uint32_t handle, uint64_t id) {
    return handle < animals->count.handles && animals->lives[handle].id == id ? animal_row(animals, handle) : NONE;
}

static inline float life_trait(const life *self, sim_trait trait) { return trait_unpack(trait, self->traits[trait]); }
