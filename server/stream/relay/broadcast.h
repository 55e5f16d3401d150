// The stream as a world's server publishes it: the tiles that any gateway wants, each once however many do.
//
// update   tick, width, height, columns, rows
//          how many texts have changed, then for each its place among the whole sea's, version and bytes
//          whether the crowds have changed, then all of them if so
//          to the end, for each piece: its version, the version that it follows, its key and its bits
// wants    to the end: a key, and whether a keyframe is needed
#pragma once

#include "protocol/packet.h"
#include "server/stream/source.h"

enum {
    BROADCAST_RENEWAL_UPDATES = 20, // a gateway names all its tiles this often, and those left unnamed lapse
};

typedef struct broadcast broadcast;

broadcast *broadcast_create(void);
void broadcast_destroy(broadcast *self);

// Makes the next update hold all that is known of the whole sea, for a gateway that has just joined.
void broadcast_repeat_bulletin(broadcast *self);
void broadcast_read_wants(broadcast *self, packet *wants);
// Call it once in each update of the source.
void broadcast_write_update(broadcast *self, const tile_source *source, packet_writer *out);
