// Sums up the animals of a far tile as clusters.
#pragma once

#include "server/stream/shared/world_reader.h"

void far_tile_write(world_reader *from, tile_key tile, bit_writer *out);
