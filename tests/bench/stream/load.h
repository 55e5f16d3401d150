// A bounded crowd of viewers for a server on this machine.
#pragma once

#include "common/random.h"
#include "protocol/frame/decoder.h"
#include "protocol/message.h"
#include "tests/bench/stream/load_socket.h"

// Stalled viewers read nothing once they have joined, slow ones read 12 kB a second, and distant ones acknowledge
// 300 ms late. Checkers decode their frames, compare them with each other's, and time their own commands.
#define LOAD_HABITS(X) \
    X(PLAIN, "plain") X(CHECKER, "checkers") X(STALLED, "stalled") X(SLOW, "slow") X(DISTANT, "distant")
#define X(constant, name) HABIT_##constant,
typedef enum { LOAD_HABITS(X) HABIT_COUNT } habit;
#undef X

enum { LOAD_RECENT_FRAMES = 16, LOAD_CHECKSUMS = 4096 };

typedef struct {
    uint64_t frames, bytes;
    double worst_lag; // seconds of world time behind the newest frame that any viewer has
} tally;

typedef struct {
    double now;     // seconds
    bool measuring; // false while the crowd joins
    uint64_t ack_every;
    uint64_t newest_tick;
    uint32_t joined, lost, faults;
    uint64_t comparisons;
    tally tallies[HABIT_COUNT];
    buffer latencies; // doubles: the seconds from a command to its food in a frame
    struct {
        uint64_t subject, sum;
    } checksums[LOAD_CHECKSUMS];
} crowd;

typedef struct {
    load_socket socket; // first, so that its handlers can find the rest
    crowd *crowd;
    habit habit;
    random_stream dice;

    vec2 sea, centre, pan; // the sea's size, 0 until the welcome; the view's centre; units a second
    float width;
    double moved_at, turns_at;

    bool owes_view, owes_command;
    uint64_t seq, acked, ackable;
    double arrivals[LOAD_RECENT_FRAMES]; // by seq
    double deaf_until;                   // 0 while it reads

    frame_decoder *decoder;
    double fed_at, feeds_at; // `fed_at` is 0 unless food is awaited
    uint32_t newest_food;    // the highest id in sight before it fed
} load_viewer;

void load_viewer_connect(load_viewer *self, uv_loop_t *loop, int port);
// Call it some tens of times a second.
void load_viewer_act(load_viewer *self);
