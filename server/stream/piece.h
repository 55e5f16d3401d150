// Writes the pieces that a frame's `tiles` are made of.
#pragma once

#include "protocol/frame/roster.h"
#include "server/stream/source.h"

// Empties `bits`, and writes what every piece begins with.
bit_writer piece_begin(buffer *bits, bool keyframe, uint16_t tick);
// Writes a whole keyframe of a tile's rosters.
void piece_write_keyframe(buffer *bits, uint16_t tick, const roster rosters[ROSTER_MAX_PER_TILE]);
// Makes finished bits the piece's bytes.
void piece_wrap(tile_piece *self, tile_key key, uint64_t version, const uint8_t *bits, size_t size);
