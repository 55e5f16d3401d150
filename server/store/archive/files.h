// The files in a data folder's archive/. Each has a row in its kind's table, with its id, size and checksum.
#pragma once

#include "common/history/database.h"
#include "server/store/checkpoint_list.h"

typedef enum { ARCHIVED_MOMENT, ARCHIVED_JOURNAL, ARCHIVED_CLIP, ARCHIVED_KIND_COUNT } archived_kind;

typedef struct {
    database *db; // in a transaction
    const char *folder;
} archive_place;

file_path archived_path(const char *folder, archived_kind kind, int64_t id);
// What a file of that size takes of the disk.
static inline uint64_t archived_room(uint64_t bytes) { return (bytes + 4095) / 4096 * 4096; }
// What all of one kind take.
uint64_t archived_total(database *db, archived_kind kind);
bool archived_is_listed(database *db, archived_kind kind, int64_t id);

// Whether it is a link that leads nowhere for now, as it does before its disk is mounted.
bool archive_is_away(const char *folder);
// Whether it holds any moment, journal or clip, listed or not.
bool archive_has_files(const char *folder);

// Each makes the file appear whole or not at all.
bool archived_write(const char *folder, archived_kind kind, int64_t id, const buffer *contents, failure *why);
bool archived_copy(const char *folder, archived_kind kind, int64_t id, FILE *from, failure *why);

// Opens a listed file, and checks it. Close it whether or not this succeeds.
bool archived_open(archive_place place, archived_kind kind, int64_t id, checkpoint_file *file);
// Appends the ids, as int64_t, of the listed files that are missing or have another size.
void archived_find_lost(archive_place place, archived_kind kind, buffer *ids);

// The file goes at once, and its row with the transaction: on a full disk, that is what lets the transaction commit.
void archived_remove(archive_place place, archived_kind kind, int64_t id);
// Removes the archive's own files that no row lists, or all of them if `db` is NULL.
void archived_remove_strays(archive_place place);
