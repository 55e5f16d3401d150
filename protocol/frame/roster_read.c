// The mirror of roster_write.c, where the layout is given.
#include "protocol/frame/roster.h"

// Hostile bits can push a sum anywhere, and wrapping is the same in every language.
static int32_t wrapping_sum(int32_t a, int32_t b) { return (int32_t)((uint32_t)a + (uint32_t)b); }

// Reads the next chosen place, which is `next` or later. Returns `count` if it lies outside the list.
static uint32_t read_place(uint32_t next, uint32_t chosen, uint32_t count, bit_reader *in) {
    uint32_t skipped = bits_read_rice(in, roster_gap_k(chosen, count));
    return skipped < count - next ? next + skipped : count;
}

static bool read_departures(roster *self, bit_reader *in) {
    uint32_t departures = bits_read_gamma(in), survivors = 0, next = 0;
    if (!departures) return true;
    for (uint32_t i = 0; i < departures; i++, next++) {
        uint32_t place = read_place(next, departures, self->count, in);
        if (place == self->count) return false;
        while (next < place) self->members[survivors++] = self->members[next++];
    }
    while (next < self->count) self->members[survivors++] = self->members[next++];
    self->count = survivors;
    return true;
}

static void read_motion(roster *self, uint32_t elapsed, bit_reader *in) {
    bool coasting = roster_begin_motion(self, elapsed), any = bits_read(in, 1);
    if (!coasting && !any) return;
    uint32_t k = any ? bits_read(in, ROSTER_K_BITS) : 0;
    for (uint32_t i = 0; i < self->count; i++) {
        roster_member *member = &self->members[i];
        int32_t dx = any ? bits_to_signed(bits_read_rice(in, k)) : 0;
        int32_t dy = any ? bits_to_signed(bits_read_rice(in, k)) : 0;
        if (coasting) {
            dx = member->dx = wrapping_sum(member->dx, dx);
            dy = member->dy = wrapping_sum(member->dy, dy);
        }
        member->x = wrapping_sum(member->x, dx);
        member->y = wrapping_sum(member->y, dy);
    }
}

static bool read_changes(roster *self, bit_reader *in) {
    uint32_t changes = bits_read_gamma(in), next = 0;
    for (uint32_t i = 0; i < changes; i++) {
        uint32_t place = read_place(next, changes, self->count, in);
        if (place == self->count) return false;
        for (uint32_t field = 0; field < self->format->field_count; field++) {
            if (bits_read(in, 1))
                self->members[place].fields[field] = (uint16_t)bits_read(in, self->format->field_bits[field]);
        }
        next = place + 1;
    }
    return true;
}

static bool read_arrivals(roster *self, bit_reader *in) {
    const roster_format *format = self->format;
    uint32_t arrivals = bits_read_gamma(in);
    if (!arrivals) return bits_sound(in);
    if (arrivals > bits_left(in) / 2 / format->position_bits) return false;
    uint32_t least = bits_read(in, 32), id_bits = bits_read(in, ROSTER_ID_WIDTH_BITS) + 1;
    roster_reserve(self, self->count + arrivals);
    for (uint32_t i = 0; i < arrivals; i++) {
        roster_member *member = &self->members[self->count++];
        *member = (roster_member){.id = least + bits_read(in, id_bits)};
        member->x = (int32_t)bits_read(in, format->position_bits);
        member->y = (int32_t)bits_read(in, format->position_bits);
        if (format->coasts) {
            member->dx = bits_to_signed(bits_read_rice(in, ROSTER_VELOCITY_K));
            member->dy = bits_to_signed(bits_read_rice(in, ROSTER_VELOCITY_K));
        }
        for (uint32_t field = 0; field < format->field_count; field++)
            member->fields[field] = (uint16_t)bits_read(in, format->field_bits[field]);
    }
    return bits_sound(in);
}

bool roster_read_keyframe(roster *self, bit_reader *in) {
    self->count = 0;
    self->span = self->format->coasts ? bits_read(in, ROSTER_SPAN_BITS) : 1;
    return self->span && read_arrivals(self, in);
}

bool roster_read_delta(roster *self, uint32_t elapsed, bit_reader *in) {
    if (!read_departures(self, in)) return false;
    read_motion(self, elapsed, in);
    return read_changes(self, in) && read_arrivals(self, in);
}
