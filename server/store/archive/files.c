#include "server/store/archive/files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define KIND(prefix, suffix, table)                                                                            \
    {                                                                                                          \
        prefix, suffix, "SELECT id, bytes FROM " table, "SELECT bytes, checksum FROM " table " WHERE id = ?1", \
            "SELECT sum((bytes + 4095) / 4096 * 4096) FROM " table, "DELETE FROM " table " WHERE id = ?1"      \
    }

static const struct {
    const char *prefix, *suffix;
    const char *list, *find, *total, *remove;
} kinds[ARCHIVED_KIND_COUNT] = {
    KIND("moment-", ".zst", "moments"),
    KIND("journal-", ".zst", "journal_files"),
    KIND("clip-", ".msgpack", "clips"),
};

file_path archived_path(const char *folder, archived_kind kind, int64_t id) {
    char name[64];
    snprintf(name, sizeof name, "/%s%08" PRId64 "%s", kinds[kind].prefix, id, kinds[kind].suffix);
    return path_with(folder_archive(folder).text, name);
}

uint64_t archived_total(database *db, archived_kind kind) { return database_run(db, kinds[kind].total); }

bool archived_is_listed(database *db, archived_kind kind, int64_t id) {
    return database_run(db, kinds[kind].find, sql_int(id)) > 0;
}

bool archive_is_away(const char *folder) {
    file_path link = folder_archive(folder);
    struct stat status;
    return lstat(link.text, &status) == 0 && stat(link.text, &status) != 0;
}

bool archived_write(const char *folder, archived_kind kind, int64_t id, const buffer *contents, failure *why) {
    mkdir(folder_archive(folder).text, 0755);
    return file_write(archived_path(folder, kind, id).text, contents->bytes, contents->size, why);
}

bool archived_copy(const char *folder, archived_kind kind, int64_t id, FILE *from, failure *why) {
    mkdir(folder_archive(folder).text, 0755);
    return file_write_copy(archived_path(folder, kind, id).text, from, why);
}

bool archived_open(archive_place place, archived_kind kind, int64_t id, checkpoint_file *file) {
    sqlite3_stmt *row = database_row(place.db, kinds[kind].find, sql_int(id));
    const checkpoint listed = {.id = id, .bytes = row_int(row, 0), .checksum = row_int(row, 1)};
    return checkpoint_file_open_at(file, archived_path(place.folder, kind, id).text, &listed) &&
           checkpoint_file_check(file);
}

// A file that cannot be reached may come back, so it is not lost.
void archived_find_lost(archive_place place, archived_kind kind, buffer *ids) {
    for (sqlite3_stmt *rows = database_query(place.db, kinds[kind].list); database_next(place.db, rows);) {
        int64_t id = row_int(rows, 0);
        struct stat status;
        bool found = stat(archived_path(place.folder, kind, id).text, &status) == 0;
        if (found ? status.st_size != row_int(rows, 1) : errno == ENOENT || errno == ENOTDIR)
            buffer_append(ids, &id, sizeof id);
    }
}

void archived_remove(archive_place place, archived_kind kind, int64_t id) {
    unlink(archived_path(place.folder, kind, id).text);
    database_run(place.db, kinds[kind].remove, sql_int(id));
}

static bool is_stray(database *db, const char *name) {
    for (archived_kind kind = 0; kind < ARCHIVED_KIND_COUNT; kind++) {
        if (strncmp(name, kinds[kind].prefix, strlen(kinds[kind].prefix)) != 0) continue;
        char *rest;
        int64_t id = strtoll(name + strlen(kinds[kind].prefix), &rest, 10);
        if (id <= 0 || strncmp(rest, kinds[kind].suffix, strlen(kinds[kind].suffix)) != 0) return false;
        rest += strlen(kinds[kind].suffix);
        if (*rest) return strcmp(rest, PARTIAL_SUFFIX) == 0;
        return !db || (!archived_is_listed(db, kind, id) && !db->failed);
    }
    return false;
}

bool archive_has_files(const char *folder) {
    DIR *listing = folder_list(folder_archive(folder).text);
    if (!listing) return false;
    bool found = false;
    for (struct dirent *entry; !found && (entry = readdir(listing));) found = is_stray(NULL, entry->d_name);
    closedir(listing);
    return found;
}

void archived_remove_strays(archive_place place) {
    DIR *listing = folder_list(folder_archive(place.folder).text);
    if (!listing) return;
    for (struct dirent *entry; (entry = readdir(listing));)
        if (is_stray(place.db, entry->d_name)) unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
}
