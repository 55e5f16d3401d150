// The WebSocket to the server: it greets, decodes and acknowledges frames, and reconnects when it is lost.
#pragma once

#include "client/terminal/net/connection.h"
#include "protocol/frame/scene.h"

typedef struct {
    // Any message but a frame; a `welcome` comes first on each connection.
    void (*on_message)(void *context, const json_t *message);
    void (*on_frame)(void *context);
    // After every lost connection and failed attempt. Another attempt follows.
    void (*on_lost)(void *context, const failure *why);
    void *context;
} stream_listener;

typedef struct stream_client stream_client;

stream_client *stream_client_create(network *net, stream_listener listener);
void stream_client_destroy(stream_client *self);

bool stream_client_is_live(const stream_client *self);
// Takes the reference. A message is dropped while the stream is not live.
void stream_client_send(stream_client *self, json_t *message);
// The latest scene, which outlasts a lost connection; NULL before the first frame. It holds until the loop runs on.
// The coarse sea stands in for whatever of `view` has not come yet.
const scene *stream_client_scene(stream_client *self, rect view);
