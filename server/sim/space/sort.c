#include "server/sim/space/sort.h"

#include "common/memory.h"
#include "server/sim/world.h"

#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 8 };

void sorter_create(sim_world *world) {
    size_t rows = world->animals.row_capacity + 1;
    world->sorter = (sorter){.leaving = memory_zeroed(rows, sizeof(mover)),
                             .arriving = memory_zeroed(rows, sizeof(mover)),
                             .spare_movers = memory_zeroed(rows, sizeof(mover)),
                             .block_counts = memory_zeroed(rows / ANIMAL_BLOCK + 1, sizeof(uint32_t)),
                             .cell_gains = memory_zeroed(world->animals.index.cell_count + 1, sizeof(int32_t)),
                             .steps = memory_zeroed(rows, sizeof(copy_step))};
}

void sorter_destroy(sim_world *world) {
    sorter *self = &world->sorter;
    free(self->leaving);
    free(self->arriving);
    free(self->spare_movers);
    free(self->block_counts);
    free(self->cell_gains);
    free(self->steps);
}

void sort_find_movers(void *context, uint32_t block) {
    sim_world *world = context;
    row_range rows = block_rows(block, world->animals.count.rows);
    world->sorter.block_counts[block] =
        world->kernel->find_movers(&world->animals, rows, world->sorter.leaving + rows.first);
}

static void release(sim_world *world, uint32_t handle) {
    animal_store *animals = &world->animals;
    if (animals->lives[handle].hunt != NONE) hunt_end(world, animals->lives[handle].hunt);
    animals->row_of[handle] = NONE;
    animals->free_handles[animals->count.free_handles++] = handle;
}

// Joins the blocks' lists, and books each mover out of its old cell and into its new. Returns how many arrive.
static uint32_t gather_movers(sim_world *world) {
    sorter *self = &world->sorter;
    animal_store *animals = &world->animals;
    uint32_t leaving = 0, arriving = 0;
    for (uint32_t block = 0; block * ANIMAL_BLOCK < animals->count.rows; block++) {
        for (uint32_t i = 0; i < self->block_counts[block]; i++) {
            mover each = self->leaving[block * ANIMAL_BLOCK + i];
            if (each.row < animals->count.sorted) {
                self->leaving[leaving++] = each;
                self->cell_gains[animals->hot.cell[each.row]]--;
            }
            if (each.cell == animals->index.cell_count) {
                release(world, animals->hot.handle[each.row]);
                continue;
            }
            self->arriving[arriving++] = each;
            self->cell_gains[each.cell]++;
            animals->hot.cell[each.row] = each.cell;
        }
    }
    self->leaving[leaving].row = NONE;
    return arriving;
}

// A counting sort for each digit of the cell.
static void sort_arrivals(sorter *self, uint32_t count, uint32_t cell_count) {
    for (uint32_t shift = 0; cell_count >> shift; shift += DIGIT_BITS) {
        enum { MASK = (1 << DIGIT_BITS) - 1 };
        uint32_t next[MASK + 2] = {0};
        mover *from = self->arriving, *to = self->spare_movers;
        for (uint32_t i = 0; i < count; i++) next[(from[i].cell >> shift & MASK) + 1]++;
        for (uint32_t digit = 0; digit < MASK; digit++) next[digit + 1] += next[digit];
        for (uint32_t i = 0; i < count; i++) to[next[from[i].cell >> shift & MASK]++] = from[i];
        self->arriving = to;
        self->spare_movers = from;
    }
}

// One walk over the old rows, which skips those that leave and puts each arrival at the start of its new cell. It has
// no branch but its loop, since what comes next is all but random. Returns the new number of rows.
static uint32_t plan_copies(sorter *self, const grid *index, uint32_t arrivals, uint32_t sorted) {
    const mover *leaving = self->leaving, *arriving = self->arriving, *last = arriving + arrivals;
    copy_step *step = self->steps;
    uint32_t from = 0, to = 0;
    self->arriving[arrivals].cell = index->cell_count;
    while (from < sorted || arriving < last) {
        uint32_t insertion = index->start[arriving->cell];
        uint32_t length = min_u(min_u(insertion, leaving->row) - from, COPY_CHUNK);
        *step = (copy_step){to, from};
        step += length > 0;
        from += length;
        to += length;
        uint32_t arrives = (from == insertion) & (arriving < last), leaves = (from == leaving->row) & !arrives;
        *step = (copy_step){to, arriving->row};
        step += arrives;
        to += arrives;
        arriving += arrives;
        from += leaves;
        leaving += leaves;
    }
    self->step_count = (uint32_t)(step - self->steps);
    return to;
}

static void shift_offsets(sorter *self, grid *index) {
    int32_t shift = 0;
    for (uint32_t cell = 0; cell < index->cell_count; cell++) {
        shift += self->cell_gains[cell];
        index->start[cell + 1] += (uint32_t)shift;
    }
    memset(self->cell_gains, 0, index->cell_count * sizeof *self->cell_gains);
}

static uint32_t lane_count(const sim_world *world) { return min_u(SPARE_COLUMNS, thread_pool_size(world->pool)); }

// Each column is copied into the memory that the one before has just left, which is still in the cache. The last lane
// has the fewest columns, so it takes the offsets too.
static void copy_columns(void *context, uint32_t lane) {
    sim_world *world = context;
    animal_store *animals = &world->animals;
    uint32_t column = 0;
    if (lane == lane_count(world) - 1) shift_offsets(&world->sorter, &animals->index);
#define X(type, name)                                                                                         \
    if (column++ % lane_count(world) == lane) {                                                               \
        void *filled = animals->spare_columns[lane];                                                          \
        world->kernel->copy_chunks(filled, animals->hot.name, world->sorter.steps, world->sorter.step_count); \
        animals->spare_columns[lane] = animals->hot.name;                                                     \
        animals->hot.name = filled;                                                                           \
    }
    ANIMAL_COLUMNS(X)
#undef X
}

// One thread writes all of it: threads that scatter into one array spend their time trading its cache lines.
static void note_rows(animal_store *animals) {
    const uint32_t *handle = animals->hot.handle;
    uint32_t *row_of = animals->row_of;
    for (uint32_t row = 0, end = animals->count.sorted; row < end; row++) row_of[handle[row]] = row;
}

static void finish_block(void *context, uint32_t block) {
    sim_world *world = context;
    animal_store *animals = &world->animals;
    if (block == 0) note_rows(animals);
    row_range rows = block_rows(block, animals->count.sorted);
    world->kernel->pack(&animals->hot, &world->packed, rows);
    world->hunts.block_counts[block] =
        world->kernel->find_hunters(animals->hot.status, rows, world->hunts.rows + rows.first);
}

void sort_finish(sim_world *world) {
    sorter *self = &world->sorter;
    animal_store *animals = &world->animals;
    uint32_t arrivals = gather_movers(world);
    sort_arrivals(self, arrivals, animals->index.cell_count);
    animals->count.rows = animals->count.sorted = plan_copies(self, &animals->index, arrivals, animals->count.sorted);
    thread_pool_run(world->pool, lane_count(world), copy_columns, world);
    world_for_blocks(world, animals->count.sorted, finish_block, world);
}

void animals_sort(sim_world *world) {
    world_for_blocks(world, world->animals.count.rows, sort_find_movers, world);
    sort_finish(world);
}
