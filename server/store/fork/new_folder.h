// The folder that a fork fills.
#pragma once

#include "common/failure.h"

typedef struct {
    const char *path;
    int lock;
    bool was_there;
} new_folder;

// Makes and locks it, and marks it as unfinished. Refuses one that is in use or holds a world.
bool new_folder_claim(new_folder *self, const char *path, failure *why);
// Unless it is `finished`, takes away all that a fork writes.
void new_folder_release(new_folder *self, bool finished);
