// Sums up the animals of a far tile as clusters.
#pragma once

#include "server/stream/shared/lookout.h"

void far_tile_write(lookout *from, tile_key tile, bit_writer *out);
