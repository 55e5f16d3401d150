#include "server/stream/viewer/coarse_turns.h"

// Shares of a viewer's rate, for the parts that it lacks and for those that have changed.
static const float first_share = 0.3f, renewal_share = 0.04f;
// However large the budget: the parts only stand in.
static const float fastest_renewal = 4000; // bytes a second

static float gap_between(rect a, rect b) {
    return max_f(max_f(a.left - b.right, b.left - a.right), max_f(a.top - b.bottom, b.top - a.bottom));
}

// COARSE_PARTS if it lacks none.
static uint32_t nearest_lacking(const coarse_turns *self, const whole_sea *sea, rect view) {
    uint32_t nearest = COARSE_PARTS;
    float least = INFINITY;
    for (uint32_t part = 0; part < COARSE_PARTS; part++) {
        if (self->versions[part] || !sea->coarse[part].version) continue;
        float gap = max_f(gap_between(coarse_part_area((vec2){sea->width, sea->height}, part), view), 0);
        if (gap >= least) continue;
        least = gap;
        nearest = part;
    }
    return nearest;
}

// COARSE_PARTS if none has changed.
static uint32_t next_changed(const coarse_turns *self, const whole_sea *sea) {
    for (uint32_t i = 0; i < COARSE_PARTS; i++) {
        uint32_t part = (self->next + i) % COARSE_PARTS;
        if (self->versions[part] != sea->coarse[part].version) return part;
    }
    return COARSE_PARTS;
}

void coarse_turns_write(coarse_turns *self, const whole_sea *sea, rect view, float rate, double now,
                        frame_writer *frame) {
    if (now < self->due_at) return;
    uint32_t part = nearest_lacking(self, sea, view);
    bool renewal = part == COARSE_PARTS;
    if (renewal) part = next_changed(self, sea);
    if (part == COARSE_PARTS || !frame_writer_pay(frame, sea->coarse[part].bytes.size, FRAME_CAN_WAIT)) return;
    frame_writer_add_key(frame, &sea->coarse[part].bytes);
    self->versions[part] = sea->coarse[part].version;
    if (renewal) self->next = part + 1;
    float pace = renewal ? min_f(rate * renewal_share, fastest_renewal) : rate * first_share;
    self->due_at = now + (double)sea->coarse[part].bytes.size / pace;
}
