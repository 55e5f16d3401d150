// The archive's clips.
#pragma once

#include "server/store/archive/files.h"
#include "server/store/types.h"

// Lists it, and returns its id.
int64_t clip_add(database *db, const store_clip *clip);
// Removes the least notable for their age until the rest fit the room.
void clips_thin(archive_place place, uint64_t room);

// A descriptor of a clip's recording, which has been checked, or -1. Blocks, and any thread may call it.
int store_open_recording(const char *folder, int64_t id, failure *why);
