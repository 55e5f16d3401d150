// /api/news as server-sent events. It reads the paged route, one question at a time, so a server and a gateway share
// it.
//
// A follower is only an id in the feed, and is given a page when it has read the last. So one that stalls costs a page
// of memory, and all that are up to date share one question.
#pragma once

#include "server/net/net.h"

#include <sys/queue.h>

typedef struct news_follower news_follower;

typedef struct {
    void (*ask)(void *context, net_request *request);
    void *context;
    uv_timer_t poll;
    bool stopped;
    uint32_t count;
    TAILQ_HEAD(, news_follower) all; // in their turn to be asked for

    // The question under way.
    bool is_asking;
    net_request question;
    int64_t after;
    char after_text[24];
    news_follower *newcomer; // whose start it is to find, or NULL
} news_followers;

void news_followers_start(news_followers *self, uv_loop_t *loop, void (*ask)(void *context, net_request *request),
                          void *context);
// Returns false for any request but one for the stream.
bool news_followers_answer(news_followers *self, net_request *request);
// Ends every stream. `self` must last until the loop has ended.
void news_followers_stop(news_followers *self);
