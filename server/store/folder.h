// The files of a data folder: their names, the lock, and making one appear whole or not at all.
#pragma once

#include "common/failure.h"

#include <dirent.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>

#define PARTIAL_SUFFIX ".partial"

typedef struct {
    char text[PATH_MAX];
} file_path;

file_path path_with(const char *path, const char *suffix);
file_path folder_database(const char *folder);
file_path folder_lock_file(const char *folder);
file_path folder_archive(const char *folder);
// It is there while a fork fills the folder, and stays if that is killed.
file_path folder_fork_mark(const char *folder);
file_path folder_checkpoint(const char *folder, int64_t id);

// Makes the folder if need be. Returns a descriptor that holds the lock until it is closed, or -1. A refusal
// names the flag that chose the folder.
int folder_lock(const char *folder, const char *flag, failure *why);
// Like opendir.
DIR *folder_list(const char *folder);
// The highest id among the checkpoint files, or 0.
int64_t folder_newest_checkpoint(const char *folder);
// Removes all checkpoint files but these two and those set aside as damaged.
void folder_prune_checkpoints(const char *folder, int64_t keep, int64_t keep_too);

// Which file a name leads to, and the state that it was left in.
typedef struct {
    bool exists;
    uint64_t device, inode, bytes, modified_ns;
} file_identity;

// A missing file is no failure.
bool file_identify(const char *file, file_identity *found, failure *why);
bool file_is_same(file_identity a, file_identity b);
bool file_is_unchanged(file_identity a, file_identity b);

// 0 if it is missing.
uint64_t file_size(const char *file);
// Ends the writing of FILE.partial: if `complete`, it durably becomes `file`. Otherwise, or if that fails, it goes.
bool file_finish_partial(const char *file, bool complete, failure *why);
// Each writes one in that way.
bool file_write(const char *file, const void *bytes, size_t size, failure *why);
bool file_write_copy(const char *file, FILE *from, failure *why);
// Explains errno, as "cannot VERB FILE: ..." with any remedy, or as a full disk. Returns false.
bool file_failure(failure *why, const char *verb, const char *file);
