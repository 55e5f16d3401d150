#include "common/history/database.h"

#include "common/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUSY_TIMEOUT_MS = 2000 };

void database_note_error(database *self) {
    if (self->failed) return;
    self->failed = true;
    int latest = errno, code = sqlite3_errcode(self->handle) & 0xff;
    if (code == SQLITE_NOMEM) memory_exhausted();
    // SQLite 3.40 does not keep the errno of a write that fails in a commit.
    int cause = code == SQLITE_IOERR ? latest : code == SQLITE_CANTOPEN ? sqlite3_system_errno(self->handle) : 0;
    const char *message = cause ? strerror(cause) : sqlite3_errmsg(self->handle);
    if (code == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT || cause == EFBIG)
        fail(&self->why, FAILURE_STORAGE_FULL, "no room to write %s: free some space on its disk", self->file);
    else if (code == SQLITE_NOTADB)
        fail(&self->why, FAILURE_UNAVAILABLE, "%s is not a Shoal database", self->file);
    else if (code == SQLITE_CORRUPT)
        fail(&self->why, FAILURE_UNAVAILABLE, "%s is damaged or truncated: use a backup", self->file);
    else if (code == SQLITE_BUSY)
        fail(&self->why, FAILURE_UNAVAILABLE, "another program has locked %s: end its transaction", self->file);
    else
        fail(&self->why, FAILURE_UNAVAILABLE, "cannot use %s: %s", self->file, message);
}

bool database_ok(const database *self, failure *why) {
    if (self->failed && why) *why = self->why;
    return !self->failed;
}

// SQLite cannot read a WAL database without making files beside it. With no log there, none are needed.
static bool is_frozen(const char *file) {
    buffer path = {0};
    buffer_printf(&path, "%s-wal", file);
    char *text = (char *)path.bytes, *slash = strrchr(text, '/');
    bool has_log = access(text, F_OK) == 0;
    if (slash) slash[1] = '\0';
    bool frozen = !has_log && access(slash ? text : ".", W_OK) != 0;
    buffer_free(&path);
    return frozen;
}

static bool has_log_index(const char *file) {
    buffer path = {0};
    buffer_printf(&path, "%s-shm", file);
    bool found = access((char *)path.bytes, F_OK) == 0;
    buffer_free(&path);
    return found;
}

// Always a URI, so that no file name is mistaken for one, or for ":memory:".
static buffer uri_of(const char *file, database_access access) {
    buffer uri = {0};
    buffer_printf(&uri, "file:%s", file[0] == '/' ? "//" : "./");
    for (const char *at = file; *at; at++) buffer_printf(&uri, strchr("%?#", *at) ? "%%%02x" : "%c", *at);
    if (access != DATABASE_WRITE && is_frozen(file))
        buffer_printf(&uri, "?immutable=1");
    else if (access == DATABASE_PEEK && has_log_index(file))
        buffer_printf(&uri, "?readonly_shm=1");
    return uri;
}

bool database_open(database *self, const char *file, database_access access, failure *why) {
    *self = (database){.file = memory_text_copy(file)};
    int flags = access == DATABASE_WRITE ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    buffer uri = uri_of(file, access);
    int opened = sqlite3_open_v2((char *)uri.bytes, &self->handle, flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL);
    buffer_free(&uri);
    if (opened == SQLITE_OK) {
        sqlite3_busy_timeout(self->handle, BUSY_TIMEOUT_MS);
        sqlite3_db_config(self->handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
        return true;
    }
    database_note_error(self);
    database_ok(self, why);
    database_close(self);
    return false;
}

void database_open_memory(database *self, const char *name) {
    *self = (database){.file = memory_text_copy(name)};
    if (sqlite3_open(":memory:", &self->handle) != SQLITE_OK) memory_exhausted();
    sqlite3_db_config(self->handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
}

bool database_check_marks(const char *file, int64_t application_id, int64_t version, failure *why) {
    if (application_id != DATABASE_APPLICATION_ID || version < 1)
        return fail(why, FAILURE_UNAVAILABLE, "%s is not a Shoal database", file);
    if (version > DATABASE_VERSION)
        return fail(why, FAILURE_UNAVAILABLE,
                    "%s comes from a newer Shoal (format %lld; this one reads up to %d): upgrade Shoal", file,
                    (long long)version, DATABASE_VERSION);
    return true;
}

// Temporary views stand before a file's own tables, and leave the file as it is.
static void stand_in_for_format_3(database *self) {
    database_script(
        self, "CREATE TEMP VIEW species AS SELECT *, NULL AS extinction_species_id, NULL AS extinction_food,"
              " iif(parent_a IS NULL, 'founder', iif(parent_b IS NULL, 'split', 'hybrid')) AS origin FROM main.species;"
              "CREATE TEMP VIEW species_details AS SELECT *, NULL AS further_genome, NULL AS first_hue,"
              " NULL AS first_saturation, NULL AS first_tier, NULL AS first_diet FROM main.species_details;"
              "CREATE TEMP TABLE species_samples (tick, species_id, size, hue, saturation, parasite_burden, genome,"
              " further_genome, traits, trait_spreads, food_preference);"
              "CREATE TEMP TABLE meal_totals (species_id, eaten, count);"
              "CREATE TEMP TABLE meals (tick, species_id, eaten, minutes, count)");
}

static void stand_in_for_format_4(database *self) {
    database_script(self, "CREATE TEMP TABLE moments (id, tick, inputs, rules, state_version, bytes, checksum, at,"
                          " follows, last_tick, last_input);"
                          "CREATE TEMP TABLE journal_files (id, moment_id, bytes, checksum);"
                          "CREATE TEMP TABLE clips (id, tick, at, kind, species_id, event, first_tick, last_tick, x, y,"
                          " merit, bytes, checksum);"
                          "CREATE TEMP VIEW events AS SELECT *, NULL AS actor FROM main.events;"
                          "CREATE TEMP TABLE attendance (at, day, hour, visits, visit_seconds, actions, up_seconds)");
}

static bool open_shoal(database *self, const char *file, database_access access, failure *why) {
    struct stat status;
    if (stat(file, &status) != 0) return fail(why, FAILURE_NOT_FOUND, "cannot read %s: %s", file, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(why, FAILURE_NOT_FOUND, "%s is not a file: give a data folder's shoal.db, or a backup", file);
    if (!database_open(self, file, access, why)) return false;
    int64_t application_id = database_run(self, "PRAGMA application_id");
    int64_t version = database_run(self, "PRAGMA user_version");
    database_script(self, DATABASE_SMALL_CACHE);
    if (version < DATABASE_VERSION) database_script(self, "PRAGMA temp_store = MEMORY");
    if (application_id == DATABASE_APPLICATION_ID && version < 3) stand_in_for_format_3(self);
    if (application_id == DATABASE_APPLICATION_ID && version < 4) stand_in_for_format_4(self);
    if (database_ok(self, why) && database_check_marks(file, application_id, version, why)) return true;
    database_close(self);
    return false;
}

bool database_open_shoal(database *self, const char *file, failure *why) {
    return open_shoal(self, file, DATABASE_READ, why);
}

bool database_peek_shoal(database *self, const char *file, failure *why) {
    return open_shoal(self, file, DATABASE_PEEK, why);
}

bool database_follow_file(database *self) {
    int moved = 0;
    sqlite3_file_control(self->handle, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    database successor;
    if (!moved || !database_open_shoal(&successor, self->file, NULL)) return false;
    database_close(self);
    *self = successor;
    return true;
}

static sqlite3_stmt **statements_of(const database *self, size_t *count) {
    *count = self->statements.size / sizeof(sqlite3_stmt *);
    return (sqlite3_stmt **)self->statements.bytes;
}

void database_close(database *self) {
    size_t count;
    sqlite3_stmt **statements = statements_of(self, &count);
    for (size_t i = 0; i < count; i++) sqlite3_finalize(statements[i]);
    sqlite3_close(self->handle);
    buffer_free(&self->statements);
    free(self->file);
    *self = (database){0};
}

static sqlite3_stmt *prepared(database *self, const char *sql) {
    size_t count;
    sqlite3_stmt **statements = statements_of(self, &count), *statement = NULL;
    for (size_t i = 0; i < count; i++)
        if (strcmp(sqlite3_sql(statements[i]), sql) == 0) return statements[i];
    if (sqlite3_prepare_v3(self->handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL) == SQLITE_OK)
        buffer_append(&self->statements, &statement, sizeof(sqlite3_stmt *));
    else
        database_note_error(self);
    return statement;
}

static int bind_value(sqlite3_stmt *statement, int index, sql_value value) {
    switch (value.type) {
    case SQLITE_INTEGER: return sqlite3_bind_int64(statement, index, value.integer);
    case SQLITE_FLOAT: return sqlite3_bind_double(statement, index, value.real);
    case SQLITE_TEXT: return sqlite3_bind_text(statement, index, value.bytes, -1, SQLITE_TRANSIENT);
    case SQLITE_BLOB: return sqlite3_bind_blob(statement, index, value.bytes, (int)value.integer, SQLITE_TRANSIENT);
    default: return sqlite3_bind_null(statement, index);
    }
}

sqlite3_stmt *database_query_with(database *self, const char *sql, const sql_value *values) {
    sqlite3_stmt *statement = self->failed ? NULL : prepared(self, sql);
    if (!statement) return NULL;
    sqlite3_reset(statement);
    int wanted = sqlite3_bind_parameter_count(statement);
    for (int i = 1; i <= wanted && values[i].type; i++)
        if (bind_value(statement, i, values[i]) != SQLITE_OK) database_note_error(self);
    return statement;
}

bool database_next(database *self, sqlite3_stmt *rows) {
    if (self->failed) return false;
    errno = 0;
    int result = sqlite3_step(rows);
    if (result != SQLITE_ROW && result != SQLITE_DONE) database_note_error(self);
    return result == SQLITE_ROW;
}

sqlite3_stmt *database_first(database *self, sqlite3_stmt *rows) { return database_next(self, rows) ? rows : NULL; }

int64_t database_finish(database *self, sqlite3_stmt *rows) {
    int64_t value = database_next(self, rows) ? row_int(rows, 0) : 0;
    sqlite3_reset(rows);
    return value;
}

void database_script(database *self, const char *sql) {
    if (!self->failed && sqlite3_exec(self->handle, sql, NULL, NULL, NULL) != SQLITE_OK) database_note_error(self);
}

const char *row_text(sqlite3_stmt *row, int column) {
    const unsigned char *text = sqlite3_column_text(row, column);
    return text ? (const char *)text : "";
}

void database_begin(database *self, database_access access) {
    self->failed = false;
    database_run(self, access == DATABASE_WRITE ? "BEGIN IMMEDIATE" : "BEGIN");
}

bool database_end(database *self, failure *why) {
    size_t count;
    sqlite3_stmt **statements = statements_of(self, &count);
    for (size_t i = 0; i < count; i++) sqlite3_reset(statements[i]);
    database_run(self, "COMMIT");
    if (!sqlite3_get_autocommit(self->handle)) sqlite3_exec(self->handle, "ROLLBACK", NULL, NULL, NULL);
    return database_ok(self, why);
}
