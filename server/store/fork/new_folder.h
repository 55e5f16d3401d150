// The folder that a fork fills.
#pragma once

#include "server/store/folder.h"

typedef struct {
    const char *path;
    int lock;
    bool was_there;
    file_path extra_file; // one that the fork's caller has put in it, or empty
} new_folder;

// Makes and locks it, and marks it as unfinished. Refuses one that is in use, or holds a world or an archive.
bool new_folder_claim(new_folder *self, const char *path, const char *original, failure *why);
// Unless it is `finished`, takes away all that a fork writes.
void new_folder_release(new_folder *self, bool finished);
