#include "server/store/locked_folder.h"

#include "common/log.h"
#include "common/memory.h"
#include "server/store/database_copy.h"
#include "server/store/schema.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const suffixes[DATABASE_FILES] = {"", "-wal", "-shm"};

static bool take_lock(locked_folder *self, failure *why) {
    int lock = folder_lock(self->path, "--data", why);
    if (lock < 0) return false;
    if (self->lock >= 0) close(self->lock);
    self->lock = lock;
    return file_identify(folder_lock_file(self->path).text, &self->lock_file, why);
}

bool locked_folder_open(locked_folder *self, const char *path, failure *why) {
    *self = (locked_folder){.path = memory_text_copy(path), .lock = -1};
    if (!take_lock(self, why)) return false;
    file_path file = folder_database(path);
    if (access(file.text, F_OK) != 0 && access(folder_fork_mark(path).text, F_OK) == 0)
        return fail(why, FAILURE_UNAVAILABLE, "a fork into %s was cut short: run it again, or empty the folder", path);
    if (access(file.text, F_OK) != 0 &&
        (folder_newest_checkpoint(path) > 0 || file_size(path_with(file.text, "-wal").text) > 0))
        return fail(why, FAILURE_UNAVAILABLE,
                    "%s is missing, but the rest of a world is there: put it back, or empty the folder", file.text);
    return schema_open(&self->db, file.text, why);
}

// SQLite keeps the log beside the file that a link leads to.
static file_path database_file(const locked_folder *self, size_t index) {
    return path_with(index == 0 ? self->db.file : sqlite3_db_filename(self->db.handle, "main"), suffixes[index]);
}

static bool identify_database_files(const locked_folder *self, file_identity found[DATABASE_FILES], failure *why) {
    for (size_t i = 0; i < DATABASE_FILES; i++)
        if (!file_identify(database_file(self, i).text, &found[i], why)) return false;
    return true;
}

static commit_summary read_summary(database *db) {
    commit_summary summary;
    position_read(db, &summary.position);
    summary.newest_checkpoint_checksum = database_run(db, "SELECT checksum FROM checkpoints ORDER BY id DESC");
    return summary;
}

bool locked_folder_commit(locked_folder *self, failure *why) {
    commit_summary summary = read_summary(&self->db);
    if (!database_end(&self->db, why)) return false;
    self->last_commit = summary;
    return true;
}

bool locked_folder_begin_writing(locked_folder *self, failure *why) {
    if (!schema_prepare_for_writing(&self->db, why)) return false;
    database_begin(&self->db, DATABASE_READ);
    return locked_folder_commit(self, why) && identify_database_files(self, self->database_files, why);
}

// Without copying the log back, which could spoil a file that is no longer this world's.
static void abandon(database *db) {
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    database_close(db);
}

void locked_folder_close(locked_folder *self) {
    if (self->unsound)
        abandon(&self->db);
    else
        database_close(&self->db);
    if (self->lock >= 0) close(self->lock);
    free(self->path);
}

static bool check_lock(locked_folder *self, failure *why) {
    file_identity lock_file, database_found;
    if (!file_identify(folder_lock_file(self->path).text, &lock_file, why)) return false;
    if (file_is_same(lock_file, self->lock_file)) return true;
    if (!file_identify(self->db.file, &database_found, why)) return false;
    if (!file_is_same(database_found, self->database_files[0])) {
        // A lock that still has a name has gone somewhere with its folder, and so has the world.
        struct stat lock;
        if (fstat(self->lock, &lock) != 0 || lock.st_nlink > 0)
            return fail(why, FAILURE_UNAVAILABLE, "the data folder %s was moved or unmounted: put it back", self->path);
        if (database_found.exists)
            return fail(why, FAILURE_UNAVAILABLE,
                        "the data folder %s was replaced: move it away to save the running world, or restart shoald "
                        "to use the one there",
                        self->path);
    }
    return take_lock(self, why);
}

// Copying over a file keeps its identity, so this reads what is in it.
static bool check_contents(locked_folder *self, failure *why) {
    database *db = &self->db;
    sqlite3_db_release_memory(db->handle);
    database_begin(db, DATABASE_READ);
    commit_summary found = read_summary(db);
    bool read = database_end(db, NULL);
    if (read && schema_file_uses_log(db) && position_equals(found.position, self->last_commit.position) &&
        found.newest_checkpoint_checksum == self->last_commit.newest_checkpoint_checksum)
        return true;
    return fail(why, FAILURE_UNAVAILABLE,
                "%s no longer gives back what was saved: it or its log was overwritten, or the disk is failing. "
                "Stop shoald, and run `shoald verify`",
                db->file);
}

// What someone put in the place of the database or its log is theirs, and is not written over.
static bool set_aside_others(const locked_folder *self, const file_identity found[DATABASE_FILES], failure *why) {
    for (size_t i = 0; i < DATABASE_FILES - 1; i++) {
        file_path file = database_file(self, i);
        if (file_is_same(found[i], self->database_files[i]) || file_size(file.text) == 0) continue;
        char suffix[64];
        file_path aside;
        unsigned number = 0;
        do {
            snprintf(suffix, sizeof suffix, ".found-%u%s", ++number, suffixes[i]);
            aside = path_with(self->db.file, suffix);
        } while (access(aside.text, F_OK) == 0);
        if (rename(file.text, aside.text) != 0) return file_failure(why, "set aside", file.text);
        log_warning("%s was replaced under the server; what was put there is kept as %s", file.text, aside.text);
    }
    return true;
}

static bool reopen(locked_folder *self, failure *why) {
    database old = self->db;
    // The file is the new one from here on, even if opening it fails and it must be written once more.
    if (!file_identify(old.file, &self->database_files[0], why)) return false;
    self->db = (database){0};
    if (schema_open(&self->db, old.file, why) && locked_folder_begin_writing(self, why)) {
        abandon(&old);
        return true;
    }
    database_close(&self->db);
    self->db = old;
    return false;
}

static bool rewrite_database(locked_folder *self, const file_identity found[DATABASE_FILES], failure *why) {
    database *db = &self->db, copy;
    if (!set_aside_others(self, found, why)) return false;
    // If shoal.db is still there, this makes it whole for as long as the copy takes.
    sqlite3_wal_checkpoint_v2(db->handle, NULL, SQLITE_CHECKPOINT_FULL, NULL, NULL);
    if (!database_copy_begin(&copy, db->file, db, why)) return false;
    // The old log must not meet the new file.
    bool copied = database_ok(&copy, why);
    for (size_t i = 1; copied && i < DATABASE_FILES; i++) unlink(path_with(db->file, suffixes[i]).text);
    return database_copy_end(&copy, db->file, copied, why) && reopen(self, why);
}

static bool check_database_files(locked_folder *self, failure *why) {
    file_identity found[DATABASE_FILES];
    if (!identify_database_files(self, found, why)) return false;
    size_t kept = 0;
    while (kept < DATABASE_FILES && file_is_same(found[kept], self->database_files[kept])) kept++;
    if (kept == DATABASE_FILES) return true;
    file_path lost = database_file(self, kept);
    if (!rewrite_database(self, found, why))
        return fail(why, why->code, "%s was deleted or replaced, and writing it again fails: %s", lost.text,
                    why->message);
    log_warning("%s was deleted or replaced under the server, so the database has been written out again", lost.text);
    self->rewrites++;
    return true;
}

bool locked_folder_check(locked_folder *self, failure *why) {
    self->unsound = !(check_lock(self, why) && check_contents(self, why) && check_database_files(self, why));
    return !self->unsound;
}
