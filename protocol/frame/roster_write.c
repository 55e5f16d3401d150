// keyframe   the span, if members coast; every member as an arrival
// delta      departures, motion, changes, arrivals
//
// places     gamma(how many), then for each, rice(places skipped since the one before)
// departures places in the old list. The survivors close up, in order
// motion     a bit: is any survivor off its prediction? If so, k, and each one's error in x and y, signed, by rice
// changes    places among the survivors. After each, for every field, a bit, and if that is set the new value
// arrivals   gamma(how many); the least id and the width of the offsets from it; then each one whole. They go last
#include "protocol/frame/roster.h"

#include <string.h>

#define NOWHERE UINT32_MAX

enum { K_SAMPLES = 48 };

// Room for one delta's working lists.
typedef struct {
    uint32_t *buckets; // places in `present`, hashed by id
    uint32_t bucket_shift;
    uint32_t *matches; // for each survivor, its place in `present`
    uint32_t *places;
    uint32_t *errors;
    uint8_t *survived; // by place in `present`
} workspace;

static workspace workspace_in(buffer *scratch, uint32_t held, uint32_t present) {
    uint32_t bucket_bits = bits_width(present) + 4; // so sparse that a collision, a mispredicted branch, is rare
    size_t buckets = (size_t)1 << bucket_bits;
    scratch->size = 0;
    uint32_t *words = (uint32_t *)buffer_reserve(scratch, (buckets + 4 * (size_t)held) * sizeof *words + present);
    workspace work = {.buckets = words, .bucket_shift = 32 - bucket_bits, .matches = words + buckets};
    work.places = work.matches + held;
    work.errors = work.places + held;
    work.survived = (uint8_t *)(work.errors + 2 * (size_t)held);
    memset(work.buckets, 0xff, buckets * sizeof *words);
    memset(work.survived, 0, present);
    return work;
}

// The bucket that holds this id, or the empty one where it belongs.
static inline uint32_t *bucket_of(const workspace *work, const roster *present, uint32_t id) {
    uint32_t at = id * 0x9e3779b1u >> work->bucket_shift;
    while (work->buckets[at] != NOWHERE && present->members[work->buckets[at]].id != id)
        at = (at + 1) & UINT32_MAX >> work->bucket_shift;
    return &work->buckets[at];
}

static void write_place(const uint32_t *places, uint32_t index, uint32_t k, bit_writer *out) {
    bits_write_rice(out, index ? places[index] - places[index - 1] - 1 : places[0], k);
}

static bool write_departures(roster *self, const roster *present, const workspace *work, bit_writer *out) {
    for (uint32_t i = 0; i < present->count; i++) *bucket_of(work, present, present->members[i].id) = i;
    uint32_t survivors = 0, departures = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        uint32_t match = *bucket_of(work, present, self->members[i].id);
        if (match == NOWHERE) {
            work->places[departures++] = i;
            continue;
        }
        work->survived[match] = true;
        work->matches[survivors] = match;
        self->members[survivors++] = self->members[i];
    }
    bits_write_gamma(out, departures);
    for (uint32_t i = 0; i < departures; i++) write_place(work->places, i, roster_gap_k(departures, self->count), out);
    self->count = survivors;
    return departures;
}

// The best parameter is near the logarithm of the mean. A few fleeing fish would drag the mean up for a calm school,
// so each value counts for no more than an escape costs. A sample is enough; its stride is odd, to meet both x and y.
static uint32_t choose_k(const uint32_t *values, uint32_t count) {
    uint32_t k = 0, stride = count / K_SAMPLES | 1;
    for (; k < (1u << ROSTER_K_BITS) - 1; k++) {
        int32_t saved = 0;
        for (uint32_t i = 0; i < count; i += stride)
            saved += (int32_t)min_u(((values[i] >> k) + 1) / 2, BITS_RICE_ESCAPE) - 1;
        if (saved <= 0) break;
    }
    return k;
}

// Most of the stream's bits pass through here. A copy of the writer can stay in registers, and x and y go together.
static void write_errors(const uint32_t *errors, uint32_t pairs, uint32_t k, bit_writer *out) {
    bit_writer writer = *out;
    for (uint32_t marker = 1u << k; pairs--; errors += 2) {
        uint32_t x = errors[0], y = errors[1], y_bits = (y >> k) + 1 + k;
        if ((x | y) >> k < BITS_RICE_ESCAPE && k + BITS_RICE_ESCAPE <= 16) {
            bits_write(&writer, (marker | (x & (marker - 1))) << y_bits | marker | (y & (marker - 1)),
                       (x >> k) + 1 + k + y_bits);
        } else {
            *out = writer;
            bits_write_rice(out, x, k);
            bits_write_rice(out, y, k);
            writer = *out;
        }
    }
    *out = writer;
}

static bool write_motion(roster *self, const roster *present, uint32_t elapsed, const workspace *work,
                         bit_writer *out) {
    bool coasting = roster_begin_motion(self, elapsed);
    uint32_t any = 0, *error = work->errors;
    for (uint32_t i = 0; i < self->count; i++, error += 2) {
        roster_member *member = &self->members[i];
        const roster_member *now = &present->members[work->matches[i]];
        int32_t dx = now->x - member->x, dy = now->y - member->y;
        error[0] = bits_from_signed(coasting ? dx - member->dx : dx);
        error[1] = bits_from_signed(coasting ? dy - member->dy : dy);
        any |= error[0] | error[1];
        member->x = now->x;
        member->y = now->y;
        if (!coasting) continue;
        member->dx = dx;
        member->dy = dy;
    }
    bits_write(out, any != 0, 1);
    if (!any) return coasting;
    uint32_t k = choose_k(work->errors, 2 * self->count);
    bits_write(out, k, ROSTER_K_BITS);
    write_errors(work->errors, self->count, k, out);
    return true;
}

static bool write_changes(roster *self, const roster *present, const workspace *work, bit_writer *out) {
    uint32_t changes = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        const roster_member *now = &present->members[work->matches[i]];
        if (memcmp(self->members[i].fields, now->fields, sizeof now->fields) != 0) work->places[changes++] = i;
    }
    bits_write_gamma(out, changes);
    for (uint32_t i = 0; i < changes; i++) {
        write_place(work->places, i, roster_gap_k(changes, self->count), out);
        uint16_t *fields = self->members[work->places[i]].fields;
        const uint16_t *now = present->members[work->matches[work->places[i]]].fields;
        for (uint32_t field = 0; field < self->format->field_count; field++) {
            bits_write(out, fields[field] != now[field], 1);
            if (fields[field] != now[field]) bits_write(out, now[field], self->format->field_bits[field]);
            fields[field] = now[field];
        }
    }
    return changes;
}

// Writes the members from place `first` on.
static void write_arrivals(const roster *self, uint32_t first, bit_writer *out) {
    const roster_format *format = self->format;
    bits_write_gamma(out, self->count - first);
    if (first == self->count) return;
    uint32_t least = UINT32_MAX, most = 0;
    for (uint32_t i = first; i < self->count; i++) {
        least = min_u(least, self->members[i].id);
        most = max_u(most, self->members[i].id);
    }
    uint32_t id_bits = bits_width((most - least) | 1);
    bits_write(out, least, 32);
    bits_write(out, id_bits - 1, ROSTER_ID_WIDTH_BITS);
    for (uint32_t i = first; i < self->count; i++) {
        const roster_member *member = &self->members[i];
        bits_write(out, member->id - least, id_bits);
        bits_write(out, (uint32_t)member->x, format->position_bits);
        bits_write(out, (uint32_t)member->y, format->position_bits);
        if (format->coasts) {
            bits_write_rice(out, bits_from_signed(member->dx), ROSTER_VELOCITY_K);
            bits_write_rice(out, bits_from_signed(member->dy), ROSTER_VELOCITY_K);
        }
        for (uint32_t field = 0; field < format->field_count; field++)
            bits_write(out, member->fields[field], format->field_bits[field]);
    }
}

static void admit_arrivals(roster *self, const roster *present, const workspace *work) {
    roster_reserve(self, present->count);
    for (uint32_t i = 0; i < present->count; i++) {
        if (work->survived[i]) continue;
        roster_member *member = &self->members[self->count++];
        *member = present->members[i];
        member->dx = roster_rescale(member->dx, present->span, self->span);
        member->dy = roster_rescale(member->dy, present->span, self->span);
    }
}

void roster_write_keyframe(const roster *self, bit_writer *out) {
    if (self->format->coasts) bits_write(out, self->span, ROSTER_SPAN_BITS);
    write_arrivals(self, 0, out);
}

bool roster_write_delta(roster *self, const roster *present, uint32_t elapsed, buffer *scratch, bit_writer *out) {
    workspace work = workspace_in(scratch, self->count, present->count);
    bool changed = write_departures(self, present, &work, out);
    changed |= write_motion(self, present, elapsed, &work, out);
    changed |= write_changes(self, present, &work, out);
    uint32_t survivors = self->count;
    admit_arrivals(self, present, &work);
    write_arrivals(self, survivors, out);
    return changed || self->count > survivors;
}
