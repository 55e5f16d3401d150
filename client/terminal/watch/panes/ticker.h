// The news of the sea: species that arise and die out, and events, found by comparing each scene with the last.
#pragma once

#include "client/terminal/watch/screen/colour.h"
#include "protocol/frame/scene.h"

enum { TICKER_ITEMS = 64 };

typedef struct {
    uint64_t tick;
    int32_t symbol;
    colour ink;
    char subject[LOOK_NAME_SIZE];
    char detail[2 * LOOK_NAME_SIZE + 32];
} news_item;

// A zeroed ticker is empty. Its first scene gives it the births of the species alive.
typedef struct {
    news_item items[TICKER_ITEMS]; // newest first
    size_t count;
    uint32_t known[LOOK_SLOTS]; // the species whose birth has been told
    bool alive[LOOK_SLOTS];
    uint32_t newest_event;
} ticker;

void ticker_observe(ticker *self, const scene *sea);
