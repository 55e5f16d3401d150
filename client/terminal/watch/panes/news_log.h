// The news of the sea: species that arise, arrive and die out, and events, found by comparing each scene with the last.
#pragma once

#include "client/terminal/watch/screen/colour.h"
#include "protocol/frame/scene.h"

enum { NEWS_LOG_ITEMS = 64 };

typedef struct {
    uint64_t tick;
    int32_t symbol;
    colour ink;
    char subject[LOOK_NAME_SIZE];
    char detail[2 * LOOK_NAME_SIZE + 32];
} news_item;

// A zeroed log is empty. Its first scene gives it the births of the species alive.
typedef struct {
    news_item items[NEWS_LOG_ITEMS]; // newest first
    size_t count;
    uint32_t known[LOOK_SLOTS]; // the species whose birth has been told
    bool alive[LOOK_SLOTS];
    uint64_t arrived[LOOK_SLOTS]; // the latest arrival that has been told
    uint32_t newest_event;
} news_log;

void news_log_observe(news_log *self, const scene *sea);
