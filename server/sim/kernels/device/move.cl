// Neighbours and the move on a device: one work item for each sorted row. Items read only the inputs, and each writes
// only its own row of the output. rules/steering/device_move.c lists the arguments in the same order.

// The processor cuts each stretch into runs from its start, and afresh at every GROUP, so a row need look no farther.
static run run_holding(const neighbourhood *sea, BULK const uint8_t *moves, uint32_t row, const device_frame *frame) {
    uint32_t first = row, end = row + 1;
    while (first % GROUP != 0 && !(moves[first] & MOVE_BEGINS)) first--;
    while (end % GROUP != 0 && end < frame->rows && moves[end] == 1) end++;
    run found = run_from(sea, first, end, frame->rules.salt);
    while (found.rows.end <= row) found = run_from(sea, found.rows.end, end, frame->rules.salt);
    return found;
}

#define PACKED_ARGUMENT(name) BULK const uint8_t *packed_##name,
#define MOVED_ARGUMENT(name) BULK const float *name,
#define STEERING_ARGUMENT(type, name) BULK const type *name,
#define PACKED_MEMBER(name) packed_##name,
#define READ_MOVED(name) name[row],
#define WRITE_MOVED(name) \
    output[row] = self.name; \
    output += frame.rows;

__kernel void move_rows(BULK const device_frame *given, BULK const species_affinities *affinities,
                        BULK const uint32_t *start, BULK const uint8_t *moves,
                        PACKED_COLUMNS(PACKED_ARGUMENT) MOVED_COLUMNS(MOVED_ARGUMENT)
                        STEERING_COLUMNS(STEERING_ARGUMENT) BULK float *output) {
    const device_frame frame = *given;
    uint32_t row = get_global_id(0), ticks = row < frame.rows ? moves[row] & MOVE_TICKS : 0;
    if (ticks == 0) return;

    motion self = {MOVED_COLUMNS(READ_MOVED)};
    vec2 pull = {urge_x[row], urge_y[row]};
    bool drafting = false;
    if (ticks == 1) {
        const neighbourhood sea = {PACKED_COLUMNS(PACKED_MEMBER) cell, form, start, affinities, frame.columns};
        run group = run_holding(&sea, moves, row, &frame);
        swimmer steered = steer(&frame.rules, (vec2){self.vx, self.vy}, pull, sums_for(&sea, &frame.rules, &group, row),
                                word_at(style + row), word_at(form + row));
        pull = (vec2){steered.force_x, steered.force_y};
        drafting = steered.drafting;
    }
    move_length move = move_of(&frame.rules, ticks);
    accelerate(&self, &frame.rules, pull, word_at(style + row), move);
    advance(&self, frame.rules.size, word_at(status + row), move);

    MOVED_COLUMNS(WRITE_MOVED)
    ((BULK uint8_t *)output)[row] = drafting;
}
