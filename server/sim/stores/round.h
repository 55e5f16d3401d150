// A tiered world works in rounds of four ticks. Animals near a viewer still swim on every tick. The rest take one long
// stride in a round, and what concerns the whole sea, such as the sort, has one beat of it.
// At full detail there are no rounds, and every tick does everything.
#pragma once

#include "server/sim/stores/animals.h"

// Hunters decide before anyone strides, so that they and their prey are seen at the same moment.
typedef enum { BEAT_SORT, BEAT_HUNT, BEAT_EARLY_STRIDES, BEAT_LATE_STRIDES, ROUND_TICKS } round_beat;

// What the animals that were sorted into a cell do in this round. If new scenery forces a sort in mid-round, a few
// animals change cell, and so gain or lose a stride.
enum {
    CELL_WATCHED = 1, // they swim on every tick
    CELL_STRIDES_EARLY = 2,
    CELL_STRIDES_LATE = 4,
    CELL_IN_SIGHT = 8, // a watched animal may have them for neighbours
};

#define ROUND_FIELDS(X)     \
    X(uint8_t, under_way, ) \
    X(uint8_t, beat, )

typedef struct {
    ROUND_FIELDS(SAVED_MEMBER)
    uint8_t *cells; // of the animals' grid
} round_plan;

void round_create(round_plan *self, uint32_t cell_count);
void round_destroy(round_plan *self);

// The ticks between two of the same beat.
static inline uint32_t round_ticks(const round_plan *self) { return self->under_way ? ROUND_TICKS : 1; }

// The animals' slack after a sort under this plan. They keep it until the next, which may come after the round ends.
static inline float round_slack(const round_plan *self) { return (float)(ANIMAL_SLACK * round_ticks(self)); }

static inline bool round_is_at(const round_plan *self, round_beat beat) {
    return !self->under_way || self->beat == beat;
}

// The bit of the cells whose animals stride in this tick, or 0.
static inline uint8_t round_striding_now(const round_plan *self) {
    return self->beat == BEAT_EARLY_STRIDES  ? CELL_STRIDES_EARLY
           : self->beat == BEAT_LATE_STRIDES ? CELL_STRIDES_LATE
                                             : 0;
}

// Between ticks, how many ticks of swimming a cell's animals are owed. Negative just after a stride.
static inline int32_t round_ticks_owed(const round_plan *self, uint32_t cell) {
    uint8_t plan = self->cells[cell];
    if (!(plan & (CELL_STRIDES_EARLY | CELL_STRIDES_LATE))) return 0;
    bool strode = self->beat >= (plan & CELL_STRIDES_EARLY ? BEAT_EARLY_STRIDES : BEAT_LATE_STRIDES);
    return self->beat + 1 - strode * ROUND_TICKS;
}
