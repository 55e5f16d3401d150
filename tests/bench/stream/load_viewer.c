#include "tests/bench/stream/load.h"

#include "common/clock.h"
#include "common/memory.h"
#include "protocol/frame/record.h"

#include <stdio.h>

static const double slow_link_rate = 12000, long_round_trip = 0.3, view_interval = 0.1, longest_wait = 3;
enum { PELLETS = 12, PELLET_REACH = 150 };

static void fault(load_viewer *self, const char *what) {
    if (self->crowd->faults++ < 10) fprintf(stderr, "stream_load: %s\n", what);
}

static void stop_reading(load_viewer *self, double until) {
    self->deaf_until = until;
    lws_rx_flow_control(self->link, 0);
}

// Checkers keep to one part of the sea, so that their tiles overlap, but not so close that they see each other's food.
static void choose_view(load_viewer *self) {
    static const float widths[] = {480, 960, 1920, 1920, 1920, 1920, 3840, 3840, 7680, 20000};
    bool checks = self->habit == HABIT_CHECKER;
    self->centre = random_in_rect(&self->dice, (rect){0, 0, self->sea.x, self->sea.y});
    if (checks) self->centre = vec2_mix(vec2_scale(self->sea, 0.5f), self->centre, 0.3f);
    self->width = checks ? 1920 : widths[random_below(&self->dice, COUNT_OF(widths))];
    self->owes_view = true;
}

static size_t pellets_at_centre(load_viewer *self) {
    const scene *seen = frame_decoder_scene(self->decoder);
    size_t count = 0;
    for (size_t i = 0; i < seen->food_count; i++)
        count +=
            seen->food[i].kind == SCENE_PELLETS && vec2_distance(seen->food[i].position, self->centre) < PELLET_REACH;
    return count;
}

// Two viewers that hold a tile at the same tick must hold the same animals, whichever keyframe each began from.
static void compare_tile(load_viewer *self, const held_tile *tile) {
    uint64_t subject = (uint64_t)tile->key << 16 | tile->tick, sum = 0;
    for (uint32_t i = 0; i < tile->rosters[0].count; i++) {
        const roster_member *animal = &tile->rosters[0].members[i];
        sum += random_scramble((uint64_t)animal->id << 32 ^ (uint64_t)animal->x << 16 ^ (uint64_t)animal->y);
        if ((uint32_t)(animal->x | animal->y) >> tile->rosters[0].format->position_bits)
            fault(self, "an animal lies outside its tile");
    }
    crowd *all = self->crowd;
    size_t place = random_scramble(subject) % LOAD_CHECKSUMS;
    if (all->checksums[place].subject == subject) {
        all->comparisons++;
        if (all->checksums[place].sum != sum) fault(self, "two viewers disagree about a tile");
    }
    all->checksums[place].subject = subject;
    all->checksums[place].sum = sum;
}

static void note_latency(load_viewer *self) {
    double latency = clock_seconds() - self->fed_at;
    buffer_append(&self->crowd->latencies, &latency, sizeof latency);
    self->fed_at = 0;
    choose_view(self);
}

static void check_frame(load_viewer *self) {
    failure why;
    if (!frame_decoder_read(self->decoder, self->incoming.bytes, self->incoming.size, &why)) fault(self, why.message);
    const held_tiles *held = frame_decoder_tiles(self->decoder);
    for (size_t i = 0; i < held->count && tile_has_animals(held->tiles[i].key); i++)
        compare_tile(self, &held->tiles[i]);
    if (self->fed_at && pellets_at_centre(self) >= self->pellets_before + PELLETS / 2) note_latency(self);
}

// Unpacks only the opening of a frame, which holds its type, seq and tick, by calling it a map of three.
static uint64_t tick_of(buffer *frame) {
    uint8_t keys = frame->bytes[0];
    frame->bytes[0] = 0x83;
    msgpack_unpacked opening;
    msgpack_unpacked_init(&opening);
    msgpack_unpack_next(&opening, (const char *)frame->bytes, frame->size, NULL);
    uint64_t tick = 0;
    record_read_whole(record_find(&opening.data, "tick"), UINT64_MAX, &tick);
    msgpack_unpacked_destroy(&opening);
    frame->bytes[0] = keys;
    return tick;
}

static void hear_frame(load_viewer *self) {
    crowd *all = self->crowd;
    uint64_t tick = tick_of(&self->incoming);
    if (tick > all->newest_tick) all->newest_tick = tick;
    self->arrivals[++self->seq % LOAD_RECENT_FRAMES] = all->now;
    double transfer = self->habit == HABIT_SLOW ? (double)self->incoming.size / slow_link_rate : 0;
    if (all->measuring) {
        tally *sum = &all->tallies[self->habit];
        sum->frames++;
        sum->bytes += self->incoming.size;
        sum->worst_lag = fmax(sum->worst_lag, (double)(all->newest_tick - tick) / 60 + transfer);
    }
    if (self->decoder) check_frame(self);
    if (self->habit == HABIT_STALLED && self->seq == 20) stop_reading(self, INFINITY);
    if (self->habit == HABIT_SLOW) stop_reading(self, fmax(self->deaf_until, all->now) + transfer);
    if (self->habit != HABIT_DISTANT && self->habit != HABIT_SLOW) self->ackable = self->seq;
}

static void hear_message(load_viewer *self) {
    failure why;
    json_t *message = message_from_msgpack(self->incoming.bytes, self->incoming.size, &why);
    if (!message || message_read_error(message, &why)) fault(self, why.message);
    double width, height;
    if (message && !json_unpack(message, "{s:{s:F, s:F}}", "world", "width", &width, "height", &height)) {
        self->sea = (vec2){(float)width, (float)height};
        self->crowd->joined++;
        choose_view(self);
    }
    json_decref(message);
}

static bool owes_ack(const load_viewer *self) { return self->ackable >= self->acked + self->crowd->ack_every; }

static void ask_to_write(load_viewer *self) {
    if (self->owes_hello || self->owes_view || self->owes_command || owes_ack(self))
        lws_callback_on_writable(self->link);
}

static json_t *next_message(load_viewer *self) {
    if (self->owes_hello) {
        self->owes_hello = false;
        return json_pack("{s:s}", "type", "hello");
    }
    if (owes_ack(self)) {
        self->acked = self->ackable;
        return json_pack("{s:s, s:I}", "type", "ack", "seq", (json_int_t)self->acked);
    }
    if (self->owes_view) {
        self->owes_view = false;
        double width = self->width, height = width * 9 / 16;
        return json_pack("{s:s, s:f, s:f, s:f, s:f, s:i}", "type", "view", "x", self->centre.x - width / 2, "y",
                         self->centre.y - height / 2, "width", width, "height", height, "pixels", 1920);
    }
    if (!self->owes_command) return NULL;
    self->owes_command = false;
    self->pellets_before = pellets_at_centre(self);
    self->fed_at = clock_seconds();
    return json_pack("{s:s, s:i, s:s, s:{s:f, s:f, s:s, s:i}}", "type", "command", "id", 1, "name", "feed", "args", "x",
                     self->centre.x, "y", self->centre.y, "kind", "pellets", "amount", PELLETS);
}

static int write_next(load_viewer *self) {
    json_t *message = next_message(self);
    if (!message) return 0;
    buffer padded = {0};
    buffer_append(&padded, (uint8_t[LWS_PRE]){0}, LWS_PRE);
    message_to_msgpack(message, &padded);
    int written = lws_write(self->link, padded.bytes + LWS_PRE, padded.size - LWS_PRE, LWS_WRITE_BINARY);
    buffer_free(&padded);
    json_decref(message);
    ask_to_write(self);
    return written < 0 ? -1 : 0;
}

int load_viewer_callback(struct lws *link, enum lws_callback_reasons reason, void *user, void *in, size_t size) {
    load_viewer *self = user;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        self->link = link;
        self->owes_hello = true;
        ask_to_write(self);
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        buffer_append(&self->incoming, in, size);
        if (!lws_is_final_fragment(link)) return 0;
        (frame_is_frame(self->incoming.bytes, self->incoming.size) ? hear_frame : hear_message)(self);
        self->incoming.size = 0;
        ask_to_write(self);
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE: return write_next(self);
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
    case LWS_CALLBACK_CLIENT_CLOSED:
        self->link = NULL;
        self->crowd->lost++;
        return 0;
    default: return 0;
    }
}

// Every few seconds it rests, pans, or jumps to another place and zoom.
static void wander(load_viewer *self, double now) {
    if (now >= self->turns_at) {
        float choice = random_unit(&self->dice);
        self->turns_at = now + random_between(&self->dice, 1, 5);
        self->pan = vec2_scale(random_direction(&self->dice), choice < 0.2f ? self->width / 10 : 0);
        if (choice > 0.8f) choose_view(self);
    }
    if (self->pan.x == 0 || now < self->moved_at + view_interval) return;
    self->centre = vec2_add_scaled(self->centre, self->pan, (float)view_interval);
    self->moved_at = now;
    self->owes_view = true;
}

static void feed(load_viewer *self, double now) {
    if (self->fed_at && now > self->fed_at + longest_wait) note_latency(self);
    if (self->fed_at || self->owes_view || !self->crowd->measuring)
        self->feeds_at = now + random_between(&self->dice, 1, 2);
    self->owes_command = now >= self->feeds_at;
}

void load_viewer_act(load_viewer *self) {
    if (!self->link || self->sea.x == 0) return;
    double now = self->crowd->now;
    if (self->deaf_until && now >= self->deaf_until) {
        self->deaf_until = 0;
        self->ackable = self->seq;
        lws_rx_flow_control(self->link, 1);
    }
    while (self->habit == HABIT_DISTANT && self->ackable < self->seq &&
           now >= self->arrivals[(self->ackable + 1) % LOAD_RECENT_FRAMES] + long_round_trip)
        self->ackable++;
    if (self->habit == HABIT_CHECKER)
        feed(self, now);
    else if (self->habit != HABIT_STALLED)
        wander(self, now);
    ask_to_write(self);
}
