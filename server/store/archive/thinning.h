// Which moments to keep. Nothing here touches a file.
#pragma once

#include "server/store/archive/moments.h"

// Thins the moments, which are oldest first, by age, and then until they fit the room. Those kept stay in order at the
// front, and the rest follow. Returns how many are kept.
size_t moments_thin(kept_moment *all, size_t count, uint64_t room);
