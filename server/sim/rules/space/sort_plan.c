#include "server/sim/rules/space/sort_plan.h"

#include "server/sim/world.h"

enum { LOOKAHEAD = 32 }; // movers that one fetch from memory takes

// What leaves and enters one share's cells.
typedef struct {
    uint32_t *leaving; // rows, in order, and then NONE
    keyed *arriving;   // rows, by their cell's place in the share
    uint32_t arrivals;
} traffic;

// Books movers out of their old cells and into their new, and works out where the share's new rows lie.
static traffic book_traffic(sim_world *world, uint32_t index) {
    const sorter *self = &world->sorter;
    sort_share *share = &world->sorter.shares[index];
    const cell_span cells = share->cells;
    const mover *end = self->movers + self->mover_count;
    uint32_t left_earlier = 0, arrived_earlier = 0, departures = 0, arrivals = 0;
    for (const mover *each = self->movers; index > 0 && each < end; each++) {
        left_earlier += each->row < share->old_rows.first;
        arrived_earlier += each->cell < cells.first;
    }
    uint32_t *leaving = self->leaving + left_earlier + index, *row_cells = world->animals.hot.cell;
    for (const mover *each = self->movers + left_earlier; each < end && each->row < share->old_rows.end; each++) {
        leaving[departures++] = each->row;
        self->cell_gains[row_cells[each->row]]--;
        row_cells[each->row] = each->cell;
    }
    leaving[departures] = NONE;
    keyed *arriving = self->arriving + arrived_earlier + index;
    for (const mover *each = self->movers; each < end; each++) {
        __builtin_prefetch(&world->animals.cell_of[(each + LOOKAHEAD < end ? each + LOOKAHEAD : each)->handle], 1);
        if (each->cell < cells.first || each->cell >= cells.end) continue;
        arriving[arrivals++] = (keyed){each->cell - cells.first, each->row};
        self->cell_gains[each->cell]++;
        world->animals.cell_of[each->handle] = each->cell;
        if (each->row >= world->animals.count.sorted) row_cells[each->row] = each->cell;
    }
    share->new_rows.first = share->old_rows.first - left_earlier + arrived_earlier;
    share->new_rows.end = share->old_rows.end - left_earlier + arrived_earlier - departures + arrivals;
    keyed *spare = self->spare_arriving + arrived_earlier + index;
    return (traffic){leaving, radix_sort(arriving, spare, arrivals, cells.end - cells.first), arrivals};
}

// One walk over the old rows, which skips those that leave and puts each arrival at the start of its new cell. It has
// no branch but its loop, since what comes next is all but random.
static void plan_copies(sort_share *share, const grid *index, traffic moves, copy_step *step) {
    const uint32_t *leaving = moves.leaving;
    keyed *arriving = moves.arriving, *last = arriving + moves.arrivals;
    for (keyed *each = arriving; each < last; each++) each->key = index->start[share->cells.first + each->key];
    uint32_t from = share->old_rows.first, to = share->new_rows.first, end = last->key = share->old_rows.end;
    share->steps = step;
    while (from < end || arriving < last) {
        uint32_t length = min_u(min_u(arriving->key, *leaving) - from, COPY_CHUNK);
        *step = (copy_step){to, from};
        step += length > 0;
        from += length;
        to += length;
        uint32_t arrives = (from == arriving->key) & (arriving < last), leaves = (from == *leaving) & !arrives;
        *step = (copy_step){to, arriving->item};
        step += arrives;
        to += arrives;
        arriving += arrives;
        from += leaves;
        leaving += leaves;
    }
    share->step_count = (uint32_t)(step - share->steps);
}

static void shift_offsets(const sort_share *share, uint32_t *start, int32_t *cell_gains) {
    uint32_t shift = share->new_rows.first - share->old_rows.first;
    for (uint32_t cell = share->cells.first, end = share->cells.end; cell < end; cell++) {
        start[cell] += shift;
        shift += (uint32_t)cell_gains[cell];
        cell_gains[cell] = 0;
    }
}

void sort_plan_share(void *context, uint32_t index) {
    sim_world *world = context;
    sorter *self = &world->sorter;
    sort_share *share = &self->shares[index];
    traffic moves = book_traffic(world, index);
    plan_copies(share, &world->animals.index, moves, self->steps + share->new_rows.first + index);
    shift_offsets(share, world->animals.index.start, self->cell_gains);
}
