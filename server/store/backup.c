// A backup is a copy of the database with one more table, which holds a checkpoint file in pieces.
#include "server/store/folder.h"
#include "server/store/saved_world.h"
#include "server/store/schema.h"
#include "server/store/store.h"

#include <unistd.h>

enum { PIECE_BYTES = 1 << 20 };

// Opens FILE.partial as a copy of what `source` sees. file_settle makes it durable, so SQLite need not.
static bool open_copy(database *copy, const char *file, database *source, failure *why) {
    file_path partial = path_with(file, PARTIAL_SUFFIX);
    unlink(partial.text);
    if (!database_open(copy, partial.text, DATABASE_WRITE, why)) return false;
    const char *const no_journal = "PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF";
    database_script(copy, no_journal);
    database_script(copy, DATABASE_SMALL_CACHE);
    sqlite3_backup *backup = sqlite3_backup_init(copy->handle, "main", source->handle, "main");
    int result = backup ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR;
    sqlite3_backup_finish(backup);
    if (result != SQLITE_DONE) database_note_error(copy);
    // Reading the copy finds the source's WAL mark, which the backup must not keep.
    database_run(copy, "PRAGMA user_version");
    database_script(copy, no_journal);
    database_script(copy, "BEGIN");
    return true;
}

static bool close_copy(database *copy, const char *file, bool complete, failure *why) {
    complete = database_end(copy, why) && complete;
    database_close(copy);
    return file_settle(file, complete, why);
}

static void embed(database *copy, const checkpoint *chosen, FILE *stream) {
    database_run(copy, "DELETE FROM checkpoints WHERE id <> ?1", sql_int(chosen->id));
    database_run(copy, "CREATE TABLE checkpoint_pieces (piece INTEGER PRIMARY KEY, bytes BLOB NOT NULL)");
    buffer piece = {0};
    for (size_t size; (size = fread(buffer_reserve(&piece, PIECE_BYTES), 1, PIECE_BYTES, stream)) > 0;)
        database_run(copy, "INSERT INTO checkpoint_pieces (bytes) VALUES (?1)", sql_blob(piece.bytes, size));
    buffer_free(&piece);
}

static bool write_backup(saved_world *saved, const char *file, failure *why) {
    size_t sound = 0;
    while (sound < saved->checkpoint_count && !checkpoint_matches(saved->files[sound], &saved->checkpoints[sound], why))
        sound++;
    if (sound == saved->checkpoint_count)
        return fail(why, FAILURE_UNAVAILABLE, "there is no sound checkpoint to back up: try again in a minute");
    database copy;
    if (!open_copy(&copy, file, &saved->db, why)) return false;
    embed(&copy, &saved->checkpoints[sound], saved->files[sound]);
    bool read = !ferror(saved->files[sound]) || file_failure(why, "read", "the checkpoint");
    return close_copy(&copy, file, read, why);
}

bool store_backup(const char *folder, const char *file, failure *why) {
    if (file_size(file) > 0) return fail(why, FAILURE_BAD_REQUEST, "%s already exists: choose another name", file);
    saved_world saved;
    if (!saved_world_open(&saved, folder, why)) return false;
    bool written = write_backup(&saved, file, why);
    return saved_world_close(&saved, why) && written;
}

static bool copy_pieces(database *backup, FILE *stream, const char *file, failure *why) {
    sqlite3_stmt *rows = database_query(backup, "SELECT bytes FROM checkpoint_pieces ORDER BY piece");
    while (database_next(backup, rows)) {
        const void *bytes = sqlite3_column_blob(rows, 0);
        if (bytes) fwrite(bytes, 1, (size_t)sqlite3_column_bytes(rows, 0), stream);
    }
    if (fflush(stream) != 0 || ferror(stream)) return file_failure(why, "write", file);
    rewind(stream);
    return database_ok(backup, why);
}

static bool extract(database *backup, const checkpoint *listed, const char *file, failure *why) {
    FILE *stream = fopen(path_with(file, PARTIAL_SUFFIX).text, "w+be");
    if (!stream) return file_failure(why, "write", file);
    sim_world *world = NULL;
    failure fault;
    if (copy_pieces(backup, stream, file, why) && !(world = checkpoint_load(stream, listed, &fault)))
        fail(why, FAILURE_UNAVAILABLE, "the checkpoint in %s is damaged (%s): use another backup", backup->file,
             fault.message);
    fclose(stream);
    bool sound = world != NULL;
    if (world) sim_destroy(world);
    return file_settle(file, sound, why);
}

// shoal.db appears last, so a restore that is cut short can simply be run again.
static bool fill_folder(database *backup, const char *folder, const checkpoint *listed, failure *why) {
    file_path file = folder_database(folder), checkpoint_file = folder_checkpoint(folder, listed->id);
    if (access(file.text, F_OK) == 0 || file_size(path_with(file.text, "-wal").text) > 0)
        return fail(why, FAILURE_BAD_REQUEST,
                    "%s already holds a world: move it aside, or restore into another folder with --data", folder);
    if (!extract(backup, listed, checkpoint_file.text, why)) return false;
    database copy;
    if (open_copy(&copy, file.text, backup, why)) {
        database_run(&copy, "DROP TABLE checkpoint_pieces");
        if (close_copy(&copy, file.text, true, why)) return true;
    }
    unlink(checkpoint_file.text);
    return false;
}

static bool restore_from(database *backup, const char *folder, failure *why) {
    checkpoint listed[CHECKPOINTS_KEPT];
    if (!schema_check_pages(backup, false, why)) return false;
    if (!database_run(backup, "SELECT 1 FROM sqlite_schema WHERE name = 'checkpoint_pieces'") ||
        checkpoint_list(backup, listed) == 0)
        return fail(why, FAILURE_BAD_REQUEST, "%s holds a history but no world: make backups with `shoal backup`",
                    backup->file);
    int lock = folder_lock(folder, why);
    if (lock < 0) return false;
    bool filled = fill_folder(backup, folder, &listed[0], why);
    close(lock);
    return filled;
}

bool store_restore(const char *folder, const char *file, failure *why) {
    database backup;
    if (!database_open_shoal(&backup, file, why)) return false;
    bool restored = restore_from(&backup, folder, why);
    database_close(&backup);
    return restored;
}
