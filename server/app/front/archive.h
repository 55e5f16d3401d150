// Answers history questions and makes backups, off the loop and on read-only connections.
#pragma once

#include "server/net/net.h"

typedef struct archive archive;

archive *archive_create(uv_loop_t *loop, const char *folder);
// Each answers the request when its turn has come, or refuses it if too many wait.
void archive_ask(archive *self, net_request *request);
void archive_back_up(archive *self, net_request *request);
// Whether a path's answer is a file, which may be large.
bool archive_is_download(const char *path);
// Refuses what still waits. What has begun finishes as the loop runs; destroy it after that.
void archive_stop(archive *self);
void archive_destroy(archive *self);
