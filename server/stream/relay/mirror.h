// A gateway's copy of the tiles that its viewers watch, kept up to date from a broadcast. It decodes them, so that it
// can write its viewers' keyframes itself: the world's server is asked for one only when a tile is first wanted.
#pragma once

#include "server/stream/relay/broadcast.h"

typedef struct mirror mirror;

// Called when a viewer wants its `debug` section. The answer goes to mirror_keep_debug.
typedef void mirror_debug_question(void *context, uint32_t asker, rect area);

mirror *mirror_create(mirror_debug_question *ask, void *context);
void mirror_destroy(mirror *self);

// Every update must be read, in order. Returns false for one that no broadcast wrote.
bool mirror_read_update(mirror *self, packet *update);
// It may be used once an update has been read.
const tile_source *mirror_source(const mirror *self);
// Call it after each update's frames are made. Returns false if there is nothing to say.
bool mirror_write_wants(mirror *self, packet_writer *out);

void mirror_keep_debug(mirror *self, uint32_t asker, packet_bytes section);
uint32_t mirror_tile_count(const mirror *self);
