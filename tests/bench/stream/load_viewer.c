#include "tests/bench/stream/load.h"

#include "common/clock.h"
#include "common/memory.h"
#include "protocol/frame/record.h"

#include <stdio.h>

static const double slow_link_rate = 12000, long_round_trip = 0.3, view_interval = 0.1, longest_wait = 3;
enum { PELLETS = 12, PELLET_REACH = 300 }; // those dropped on a reef appear beside it

static void fault(load_viewer *self, const char *what) {
    if (self->crowd->faults++ < 10) fprintf(stderr, "stream_load: %s\n", what);
}

static void stop_reading(load_viewer *self, double until) {
    self->deaf_until = until;
    load_socket_listen(&self->socket, false);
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

static uint32_t newest_food(load_viewer *self) {
    const scene *seen = frame_decoder_scene(self->decoder);
    uint32_t newest = 0;
    for (size_t i = 0; i < seen->food_count; i++) newest = max_u(newest, seen->food[i].id);
    return newest;
}

static size_t new_pellets_at_centre(load_viewer *self) {
    const scene *seen = frame_decoder_scene(self->decoder);
    size_t count = 0;
    for (size_t i = 0; i < seen->food_count; i++)
        count += seen->food[i].id > self->newest_food && seen->food[i].kind == SCENE_PELLETS &&
                 vec2_distance(seen->food[i].position, self->centre) < PELLET_REACH;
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

static void check_frame(load_viewer *self, const uint8_t *frame, size_t size) {
    failure why;
    if (!frame_decoder_read(self->decoder, frame, size, &why)) fault(self, why.message);
    const held_tiles *held = frame_decoder_tiles(self->decoder);
    for (size_t i = 0; i < held->count && tile_has_animals(held->tiles[i].key); i++)
        compare_tile(self, &held->tiles[i]);
    if (self->fed_at && new_pellets_at_centre(self) >= PELLETS / 2) note_latency(self);
}

// Unpacks only the opening of a frame, which holds its type, seq and tick, by calling it a map of three.
static uint64_t tick_of(uint8_t *frame, size_t size) {
    uint8_t keys = frame[0];
    frame[0] = 0x83;
    msgpack_unpacked opening;
    msgpack_unpacked_init(&opening);
    msgpack_unpack_next(&opening, (const char *)frame, size, NULL);
    uint64_t tick = 0;
    record_read_whole(record_find(&opening.data, "tick"), UINT64_MAX, &tick);
    msgpack_unpacked_destroy(&opening);
    frame[0] = keys;
    return tick;
}

static void hear_frame(load_viewer *self, uint8_t *frame, size_t size) {
    crowd *all = self->crowd;
    uint64_t tick = tick_of(frame, size);
    if (tick > all->newest_tick) all->newest_tick = tick;
    self->arrivals[++self->seq % LOAD_RECENT_FRAMES] = all->now;
    double transfer = self->habit == HABIT_SLOW ? (double)size / slow_link_rate : 0;
    if (all->measuring) {
        tally *sum = &all->tallies[self->habit];
        sum->frames++;
        sum->bytes += size;
        sum->worst_lag = fmax(sum->worst_lag, (double)(all->newest_tick - tick) / 60 + transfer);
    }
    if (self->decoder) check_frame(self, frame, size);
    if (self->habit == HABIT_STALLED && self->seq == 20) stop_reading(self, INFINITY);
    if (self->habit == HABIT_SLOW) stop_reading(self, fmax(self->deaf_until, all->now) + transfer);
    if (self->habit != HABIT_DISTANT && self->habit != HABIT_SLOW) self->ackable = self->seq;
}

static void hear_message(load_viewer *self, uint8_t *bytes, size_t size) {
    failure why;
    json_t *message = message_from_msgpack(bytes, size, &why);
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

static json_t *next_message(load_viewer *self) {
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
    self->newest_food = newest_food(self);
    self->fed_at = clock_seconds();
    return json_pack("{s:s, s:i, s:s, s:{s:f, s:f, s:s, s:i}}", "type", "command", "id", 1, "name", "feed", "args", "x",
                     self->centre.x, "y", self->centre.y, "kind", "pellets", "amount", PELLETS);
}

static void send_message(load_viewer *self, json_t *message) {
    buffer packed = {0};
    message_to_msgpack(message, &packed);
    load_socket_send(&self->socket, &packed);
    buffer_free(&packed);
    json_decref(message);
}

static void send_what_is_owed(load_viewer *self) {
    for (json_t *message; (message = next_message(self));) send_message(self, message);
}

static void on_open(load_socket *socket) { send_message((load_viewer *)socket, json_pack("{s:s}", "type", "hello")); }

static void on_message(load_socket *socket, uint8_t *bytes, size_t size) {
    (frame_is_frame(bytes, size) ? hear_frame : hear_message)((load_viewer *)socket, bytes, size);
    send_what_is_owed((load_viewer *)socket);
}

static void on_lost(load_socket *socket) { ((load_viewer *)socket)->crowd->lost++; }

void load_viewer_connect(load_viewer *self, uv_loop_t *loop, int port) {
    static const load_socket_handlers handlers = {on_open, on_message, on_lost};
    load_socket_connect(&self->socket, loop, port, &handlers);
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
    if (!self->socket.open || self->sea.x == 0) return;
    double now = self->crowd->now;
    if (self->deaf_until && now >= self->deaf_until) {
        self->deaf_until = 0;
        self->ackable = self->seq;
        load_socket_listen(&self->socket, true);
    }
    while (self->habit == HABIT_DISTANT && self->ackable < self->seq &&
           now >= self->arrivals[(self->ackable + 1) % LOAD_RECENT_FRAMES] + long_round_trip)
        self->ackable++;
    if (self->habit == HABIT_CHECKER)
        feed(self, now);
    else if (self->habit != HABIT_STALLED)
        wander(self, now);
    send_what_is_owed(self);
}
