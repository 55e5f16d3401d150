// Fetches clips, and plays them one after another.
#pragma once

#include "client/terminal/net/http_client.h"
#include "protocol/frame/decoder.h"

// A zeroed one plays nothing.
typedef struct {
    http_client *http;
    char path[96];
    json_t *clips;   // those still to play, the present one first; NULL unless it is active
    failure trouble; // why it has stopped early; for the caller to clear

    FILE *download;
    char *recording;
    size_t size, read;
    frame_decoder *decoder; // NULL until the recording has come
    uint64_t began_ms, first_tick;
    vec2 world, subject;
    rect view; // that was recorded
} clip_player;

// Id 0 plays the best of the last day.
void clip_player_start(clip_player *self, network *net, int64_t id);
void clip_player_stop(clip_player *self);
void clip_player_skip(clip_player *self);

static inline bool clip_player_is_active(const clip_player *self) { return self->clips != NULL; }
// The moment to show, which holds until the next call. NULL while there is none.
const scene *clip_player_advance(clip_player *self, uint64_t now_ms, float *ticks_ahead);
// From 0 to 1.
float clip_player_progress(const clip_player *self);
