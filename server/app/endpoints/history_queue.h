// Answers history questions, opens clips and makes backups, off the loop and on read-only connections.
#pragma once

#include "server/net/net.h"

typedef struct history_queue history_queue;

history_queue *history_queue_create(uv_loop_t *loop, const char *folder);
// Each answers the request when its turn has come, or refuses it if too many wait. One whose client goes is dropped.
void history_queue_ask(history_queue *self, net_request *request);
void history_queue_back_up(history_queue *self, net_request *request);
void history_queue_send_recording(history_queue *self, net_request *request, int64_t clip);
// How many wait or are under way.
size_t history_queue_length(const history_queue *self);
// Whether a path's answer is a file, which may be large.
bool history_queue_is_download(const char *path);
// Refuses what still waits. What has begun finishes as the loop runs; destroy it after that.
void history_queue_stop(history_queue *self);
void history_queue_destroy(history_queue *self);
