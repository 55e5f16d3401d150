// Frames in, a scene out. Each frame builds on the one before, so a decoder takes every frame of one connection in
// order, and a new connection needs a new decoder. It trusts nothing that it reads.
#pragma once

#include "common/failure.h"
#include "protocol/frame/held_tiles.h"

typedef struct frame_decoder frame_decoder;

// Tells a frame from a server's other messages without unpacking it: a frame's first key is its type.
bool frame_is_frame(const uint8_t *bytes, size_t size);

frame_decoder *frame_decoder_create(void);
void frame_decoder_destroy(frame_decoder *self);

// `frame` is the unpacked map of a message whose type is "frame"; nothing of it is kept. On success, acknowledge
// frame_decoder_seq. After a failure the scene is safe to read but wrong: connect again.
bool frame_decoder_apply(frame_decoder *self, const msgpack_object *frame, failure *why);
// The same, from a message's bytes.
bool frame_decoder_read(frame_decoder *self, const uint8_t *bytes, size_t size, failure *why);
uint64_t frame_decoder_seq(const frame_decoder *self);

// From now on, the coarse sea stands in for the tiles that this view lacks, among the scene's clusters and objects.
void frame_decoder_look_at(frame_decoder *self, rect view);
// Gathers the scene if a frame or a view has come since the last call. Its arrays hold until the next call to apply or
// gather.
const scene *frame_decoder_scene(frame_decoder *self);
// What the scene is gathered from.
const held_tiles *frame_decoder_tiles(const frame_decoder *self);
