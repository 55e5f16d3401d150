// A connection to a Shoal database. Its first error sticks and turns later statements into no-ops, so a run of
// statements is checked once, by database_end or database_ok.
#pragma once

#include "common/buffer.h"
#include "common/failure.h"

#include <sqlite3.h>

enum {
    DATABASE_APPLICATION_ID = 0x53484f4c, // "SHOL"
    DATABASE_VERSION = 4,                 // the number of migrations in server/store/schema.c
};

// The kernel caches the file already, and SQLite's own 2 MB would linger in every thread that has run a query.
#define DATABASE_SMALL_CACHE "PRAGMA cache_size = -256"

// The rows of `news` that an older history implies. It is part of that format's migration, and so never changes.
#define DATABASE_NEWS_BEFORE_FORMAT_4                                                                                  \
    "SELECT row_number() OVER (ORDER BY tick, kind, species_id) AS id, * FROM ("                                       \
    "SELECT born_tick AS tick, born_at AS at, 'birth' AS kind, id AS species_id, NULL AS detail, NULL AS source,"      \
    " NULL AS other_id, NULL AS food FROM species WHERE parent_a IS NOT NULL"                                          \
    " UNION ALL SELECT extinct_tick, extinct_at, 'extinction', id, extinction_cause, NULL, extinction_species_id,"     \
    " extinction_food FROM species WHERE extinct_tick IS NOT NULL"                                                     \
    " UNION ALL SELECT tick, at, 'arrival', species_id, NULL, NULL, NULL, NULL FROM events WHERE kind = 'immigration'" \
    " UNION ALL SELECT tick, at, 'event', NULL, kind, source, NULL, NULL FROM events"                                  \
    " WHERE detail LIKE 'strength %' AND kind <> 'name')"

typedef struct {
    sqlite3 *handle;
    char *file;
    buffer statements; // of sqlite3_stmt *, each prepared once
    bool failed;
    failure why;
} database;

// Even a reader marks its place in the index beside a database's log, unless it only peeks.
typedef enum { DATABASE_READ, DATABASE_WRITE, DATABASE_PEEK } database_access;

// DATABASE_WRITE creates a missing file. A database that failed to open needs no closing.
bool database_open(database *self, const char *file, database_access access, failure *why);
// Opens it for reading, and refuses any file that is not a Shoal database of a version that this release reads.
// An older one's history can then be queried as if it had been migrated.
bool database_open_shoal(database *self, const char *file, failure *why);
bool database_peek_shoal(database *self, const char *file, failure *why);
// An empty one in memory, which errors call `name`.
void database_open_memory(database *self, const char *name);
void database_close(database *self);
// For a reader between transactions. A server writes a deleted database out again, as a new file: if another Shoal
// database now has this one's name, opens that in its place and returns true.
bool database_follow_file(database *self);
// Refuses the marks of another program or of a newer release.
bool database_check_marks(const char *file, int64_t application_id, int64_t version, failure *why);

typedef struct {
    int type; // SQLite's
    int64_t integer;
    double real;
    const void *bytes; // `integer` counts them, or is -1 for text that ends with a NUL
} sql_value;

static inline sql_value sql_int(int64_t value) { return (sql_value){.type = SQLITE_INTEGER, .integer = value}; }
static inline sql_value sql_real(double value) { return (sql_value){.type = SQLITE_FLOAT, .real = value}; }
static inline sql_value sql_null(void) { return (sql_value){.type = SQLITE_NULL}; }
static inline sql_value sql_id(int64_t id) { return id ? sql_int(id) : sql_null(); }
static inline sql_value sql_text(const char *text) {
    return text ? (sql_value){.type = SQLITE_TEXT, .integer = -1, .bytes = text} : sql_null();
}
static inline sql_value sql_blob(const void *bytes, size_t size) {
    return (sql_value){.type = SQLITE_BLOB, .integer = (int64_t)size, .bytes = bytes};
}

// Binds the values to ?1, ?2, ... Read the rows with database_next. Asking again for the same text restarts it.
#define database_query(self, sql, ...) database_query_with(self, sql, (const sql_value[]){{0}, ##__VA_ARGS__, {0}})
// The first row, or NULL.
#define database_row(self, sql, ...) database_first(self, database_query(self, sql, ##__VA_ARGS__))
// Runs one statement, and returns the first column of its first row, or 0.
#define database_run(self, sql, ...) database_finish(self, database_query(self, sql, ##__VA_ARGS__))

// Parameters count from 1, so `values` starts with a blank. Another ends it.
sqlite3_stmt *database_query_with(database *self, const char *sql, const sql_value *values);
bool database_next(database *self, sqlite3_stmt *rows);
sqlite3_stmt *database_first(database *self, sqlite3_stmt *rows);
int64_t database_finish(database *self, sqlite3_stmt *rows);
// Any number of statements, with no parameters.
void database_script(database *self, const char *sql);

static inline int64_t row_int(sqlite3_stmt *row, int column) { return sqlite3_column_int64(row, column); }
static inline double row_real(sqlite3_stmt *row, int column) { return sqlite3_column_double(row, column); }
static inline bool row_has(sqlite3_stmt *row, int column) { return sqlite3_column_type(row, column) != SQLITE_NULL; }
// "" for NULL.
const char *row_text(sqlite3_stmt *row, int column);

// Makes the connection's present error stick, for callers of SQLite's own functions.
void database_note_error(database *self);
bool database_ok(const database *self, failure *why);

// Forgets any earlier error.
void database_begin(database *self, database_access access);
// Commits, or rolls back after an error and reports it.
bool database_end(database *self, failure *why);
