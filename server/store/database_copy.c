#include "server/store/database_copy.h"

#include "server/store/folder.h"

#include <unistd.h>

bool database_copy_begin(database *copy, const char *file, database *source, failure *why) {
    file_path partial = path_with(file, PARTIAL_SUFFIX);
    unlink(partial.text);
    if (!database_open(copy, partial.text, DATABASE_WRITE, why)) return false;
    // file_finish_partial makes it durable, so SQLite need not.
    const char *const no_journal = "PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF";
    database_script(copy, no_journal);
    database_script(copy, DATABASE_SMALL_CACHE);
    sqlite3_backup *backup = sqlite3_backup_init(copy->handle, "main", source->handle, "main");
    int result = backup ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR;
    sqlite3_backup_finish(backup);
    if (result != SQLITE_DONE) database_note_error(copy);
    // Reading the copy finds the source's WAL mark, which the copy must not keep.
    database_run(copy, "PRAGMA user_version");
    database_script(copy, no_journal);
    database_script(copy, "BEGIN");
    return true;
}

bool database_copy_end(database *copy, const char *file, bool complete, failure *why) {
    complete = database_end(copy, why) && complete;
    database_close(copy);
    return file_finish_partial(file, complete, why);
}
