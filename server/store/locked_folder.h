// A data folder's lock and the one connection that writes its database.
//
// An open file outlives its name, so writing to one that has been deleted succeeds and saves nothing. This notices
// that, and can write the database out again from the open files.
#pragma once

#include "common/history/database.h"
#include "server/store/folder.h"
#include "server/store/position.h"

// Enough to tell the database from an earlier copy of itself.
typedef struct {
    world_position position;
    int64_t newest_checkpoint_checksum;
} commit_summary;

enum { DATABASE_FILES = 3 }; // shoal.db, its log and the log's index

typedef struct {
    char *path;
    int lock;
    database db;
    file_identity lock_file, database_files[DATABASE_FILES];
    commit_summary last_commit;
    bool unsound;      // the last check failed
    uint64_t rewrites; // of the database
} locked_folder;

// Makes the folder and an empty database if need be, and changes none that exists. Close it even if this fails.
bool locked_folder_open(locked_folder *self, const char *path, failure *why);
// Migrates the database. Call it once the world has proved sound, and before the calls below.
bool locked_folder_begin_writing(locked_folder *self, failure *why);
void locked_folder_close(locked_folder *self);

// Call before each write, and now and then. Takes a deleted lock and writes a deleted or replaced database again.
// False while a restart would not find what was committed: nothing may then be written in the folder.
bool locked_folder_check(locked_folder *self, failure *why);
// database_end for a transaction that writes.
bool locked_folder_commit(locked_folder *self, failure *why);
