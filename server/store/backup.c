// A backup is a copy of the database with one more table, which holds a checkpoint file in pieces.
#include "server/store/backup.h"

#include "server/store/database_copy.h"
#include "server/store/journal.h"
#include "server/store/saved_world.h"
#include "server/store/schema.h"

#include <unistd.h>

enum { PIECE_BYTES = 1 << 20 };

// The newest that is sound.
static checkpoint_file *choose_checkpoint(saved_world *saved, failure *why) {
    for (size_t i = 0; i < saved->checkpoint_count; i++)
        if (checkpoint_file_check(&saved->checkpoints[i])) return &saved->checkpoints[i];
    *why = saved->checkpoints[0].why;
    return NULL;
}

static bool check_journal(saved_world *saved, const checkpoint *start, failure *why) {
    buffer journal = {0};
    journal_read(&saved->db, start->inputs, &journal);
    bool complete = journal_check_complete(&journal, start->inputs, saved->position.inputs, why);
    buffer_free(&journal);
    return database_ok(&saved->db, why) && complete;
}

static bool embed(database *copy, const checkpoint_file *chosen, failure *why) {
    database_run(copy, "DELETE FROM checkpoints WHERE id <> ?1", sql_int(chosen->listed.id));
    database_run(copy, "CREATE TABLE checkpoint_pieces (piece INTEGER PRIMARY KEY, bytes BLOB NOT NULL)");
    buffer piece = {0};
    for (size_t size; (size = fread(buffer_reserve(&piece, PIECE_BYTES), 1, PIECE_BYTES, chosen->stream)) > 0;)
        database_run(copy, "INSERT INTO checkpoint_pieces (bytes) VALUES (?1)", sql_blob(piece.bytes, size));
    buffer_free(&piece);
    return !ferror(chosen->stream) || file_failure(why, "read", chosen->path.text);
}

// SQLite copies pages without looking at them, so the source must first pass the check that a restore makes.
static bool write_backup(saved_world *saved, const char *file, failure *why) {
    const checkpoint_file *chosen = schema_check_pages(&saved->db, false, why) ? choose_checkpoint(saved, why) : NULL;
    if (!chosen || !check_journal(saved, &chosen->listed, why))
        return fail(why, why->code, "no backup was made, because it would not restore: %s", why->message);
    database copy;
    return database_copy_begin(&copy, file, &saved->db, why) &&
           database_copy_end(&copy, file, embed(&copy, chosen, why), why);
}

bool store_backup(const char *folder, const char *file, failure *why) {
    if (file_size(file) > 0) return fail(why, FAILURE_BAD_REQUEST, "%s already exists: choose another name", file);
    saved_world saved;
    if (!saved_world_open(&saved, folder, DATABASE_READ, why)) return false;
    bool written = write_backup(&saved, file, why);
    return saved_world_close(&saved, written ? why : NULL) && written;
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

static bool check_loads(checkpoint_file *extracted, failure *why) {
    sim_world *world = checkpoint_file_load(extracted);
    if (!world)
        return fail(why, FAILURE_UNAVAILABLE, "the checkpoint in %s%s", extracted->why.message,
                    extracted->lost ? ". Use another backup" : "");
    sim_destroy(world);
    return true;
}

static bool extract(database *backup, const checkpoint *listed, const char *file, failure *why) {
    checkpoint_file extracted = {.listed = *listed, .path = path_with(backup->file, "")};
    extracted.stream = fopen(path_with(file, PARTIAL_SUFFIX).text, "w+be");
    if (!extracted.stream) return file_failure(why, "write", file);
    bool sound = copy_pieces(backup, extracted.stream, file, why) && check_loads(&extracted, why);
    checkpoint_file_close(&extracted);
    return file_finish_partial(file, sound, why);
}

// shoal.db appears last, so a restore that is cut short can simply be run again.
static bool fill_folder(database *backup, const char *folder, const checkpoint *listed, failure *why) {
    file_path file = folder_database(folder), extracted = folder_checkpoint(folder, listed->id);
    if (access(file.text, F_OK) == 0 || file_size(path_with(file.text, "-wal").text) > 0)
        return fail(why, FAILURE_BAD_REQUEST,
                    "%s already holds a world: move it aside, or restore into another folder with --data", folder);
    if (!extract(backup, listed, extracted.text, why)) return false;
    database copy;
    if (database_copy_begin(&copy, file.text, backup, why)) {
        database_run(&copy, "DROP TABLE checkpoint_pieces");
        if (database_copy_end(&copy, file.text, true, why)) return true;
    }
    unlink(extracted.text);
    return false;
}

static bool restore_from(database *backup, const char *folder, failure *why) {
    checkpoint listed[CHECKPOINTS_KEPT];
    if (!schema_check_pages(backup, false, why)) return false;
    if (!database_run(backup, "SELECT 1 FROM sqlite_schema WHERE name = 'checkpoint_pieces'") ||
        checkpoint_list_read(backup, listed) == 0)
        return fail(why, FAILURE_BAD_REQUEST, "%s holds a history but no world: make backups with `shoal backup`",
                    backup->file);
    int lock = folder_lock(folder, "--data", why);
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
