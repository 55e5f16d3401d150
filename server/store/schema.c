#include "server/store/schema.h"

#include "common/memory.h"
#include "server/store/folder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// A released migration never changes: add one, and raise DATABASE_VERSION. docs/history.md explains each column.
static const char *const shoal_migrations[] = {
    "CREATE TABLE world (\n"
    "  id INTEGER PRIMARY KEY CHECK (id = 1), seed TEXT NOT NULL, fish INTEGER NOT NULL,\n"
    "  first_tick INTEGER NOT NULL, created_at TEXT NOT NULL, tick INTEGER NOT NULL, saved_at TEXT NOT NULL,\n"
    "  inputs INTEGER NOT NULL DEFAULT 0, population INTEGER NOT NULL DEFAULT 0,\n"
    "  species_total INTEGER NOT NULL DEFAULT 0);\n"

    "CREATE TABLE species (\n"
    "  id INTEGER PRIMARY KEY, name TEXT NOT NULL,\n"
    "  parent_a INTEGER REFERENCES species, parent_b INTEGER REFERENCES species,\n"
    "  trophic_tier INTEGER NOT NULL, rarity TEXT NOT NULL, born_tick INTEGER NOT NULL, born_at TEXT NOT NULL,\n"
    "  extinct_tick INTEGER, extinct_at TEXT, extinction_cause TEXT,\n"
    "  population INTEGER NOT NULL, peak_population INTEGER NOT NULL, generations INTEGER NOT NULL,\n"
    "  diet TEXT NOT NULL, defence TEXT NOT NULL, formation TEXT NOT NULL, gift TEXT NOT NULL,\n"
    "  hue REAL NOT NULL, saturation REAL NOT NULL, name_key TEXT NOT NULL UNIQUE);\n"
    "CREATE INDEX species_by_parent_a ON species (parent_a);\n"
    "CREATE INDEX species_by_parent_b ON species (parent_b);\n"
    "CREATE INDEX species_by_born_tick ON species (born_tick);\n"
    "CREATE INDEX species_by_born_at ON species (born_at);\n"
    "CREATE INDEX species_by_extinct_tick ON species (extinct_tick);\n"
    "CREATE INDEX species_by_extinct_at ON species (extinct_at);\n"

    "CREATE TABLE species_details (\n"
    "  species_id INTEGER PRIMARY KEY REFERENCES species, birth_x REAL, birth_y REAL, size REAL,\n"
    "  signature_trait TEXT NOT NULL, births INTEGER NOT NULL,\n"
    "  genome TEXT NOT NULL, traits TEXT NOT NULL, food_preference TEXT NOT NULL, deaths TEXT NOT NULL);\n"
    "CREATE TABLE vocabulary (\n"
    "  list TEXT, position INTEGER, name TEXT NOT NULL, PRIMARY KEY (list, position)) WITHOUT ROWID;\n"
    "CREATE VIEW genes AS SELECT species_id, name AS gene, value FROM species_details, json_each(genome)\n"
    "  CROSS JOIN vocabulary ON list = 'genome' AND position = key;\n"
    "CREATE VIEW traits AS SELECT species_id, name AS trait, value FROM species_details, json_each(traits)\n"
    "  CROSS JOIN vocabulary ON list = 'traits' AND position = key;\n"
    "CREATE VIEW food_preferences AS SELECT species_id, name AS food, value\n"
    "  FROM species_details, json_each(food_preference)\n"
    "  CROSS JOIN vocabulary ON list = 'food_preference' AND position = key;\n"
    "CREATE VIEW deaths AS SELECT species_id, name AS cause, value AS count FROM species_details, json_each(deaths)\n"
    "  CROSS JOIN vocabulary ON list = 'deaths' AND position = key;\n"

    "CREATE TABLE census (\n"
    "  tick INTEGER, species_id INTEGER REFERENCES species, population INTEGER NOT NULL,\n"
    "  PRIMARY KEY (tick, species_id)) WITHOUT ROWID;\n"

    "CREATE TABLE events (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, tick INTEGER NOT NULL, at TEXT NOT NULL,\n"
    "  kind TEXT NOT NULL, source TEXT NOT NULL, detail TEXT NOT NULL, x REAL, y REAL,\n"
    "  species_id INTEGER REFERENCES species, count INTEGER NOT NULL DEFAULT 1);\n"
    "CREATE INDEX events_by_tick ON events (tick);\n"
    "CREATE INDEX events_by_at ON events (at);\n"

    "CREATE TABLE journal (\n"
    "  number INTEGER PRIMARY KEY, tick INTEGER NOT NULL, kind TEXT NOT NULL, source TEXT NOT NULL,\n"
    "  actor INTEGER, placed INTEGER, x REAL, y REAL, size REAL, amount REAL, subject INTEGER, name TEXT);\n"
    "CREATE TABLE checkpoints (\n"
    "  id INTEGER PRIMARY KEY, tick INTEGER NOT NULL, inputs INTEGER NOT NULL, rules INTEGER NOT NULL,\n"
    "  bytes INTEGER NOT NULL, checksum INTEGER NOT NULL, at TEXT NOT NULL);\n"
    "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;\n"
    "CREATE TABLE command_results (key TEXT PRIMARY KEY, unix_time INTEGER NOT NULL, result TEXT NOT NULL);\n",

    "ALTER TABLE world ADD fingerprint INTEGER;\n"
    "ALTER TABLE checkpoints ADD state_version INTEGER NOT NULL DEFAULT 1;\n"
    "ALTER TABLE journal ADD payload_version INTEGER;\n"
    "ALTER TABLE journal ADD payload BLOB;\n",

    "ALTER TABLE species ADD origin TEXT NOT NULL DEFAULT 'founder';\n"
    "UPDATE species SET origin = iif(parent_b IS NULL, 'split', 'hybrid') WHERE parent_a IS NOT NULL;\n"
    "ALTER TABLE species ADD extinction_species_id INTEGER REFERENCES species;\n"
    "ALTER TABLE species ADD extinction_food TEXT;\n"

    "ALTER TABLE species_details ADD further_genome TEXT;\n"
    "ALTER TABLE species_details ADD first_hue REAL;\n"
    "ALTER TABLE species_details ADD first_saturation REAL;\n"
    "ALTER TABLE species_details ADD first_tier INTEGER;\n"
    "ALTER TABLE species_details ADD first_diet TEXT;\n"
    "CREATE VIEW further_genes AS SELECT species_id, name AS gene, value\n"
    "  FROM species_details, json_each(further_genome)\n"
    "  CROSS JOIN vocabulary ON list = 'further_genome' AND position = key;\n"

    "CREATE TABLE species_samples (\n"
    "  tick INTEGER NOT NULL, species_id INTEGER NOT NULL REFERENCES species, size REAL NOT NULL, hue REAL NOT NULL,\n"
    "  saturation REAL NOT NULL, parasite_burden REAL NOT NULL, genome TEXT NOT NULL, further_genome TEXT NOT NULL,\n"
    "  traits TEXT NOT NULL, trait_spreads TEXT NOT NULL, food_preference TEXT NOT NULL, UNIQUE (species_id, tick));\n"
    "CREATE INDEX species_samples_by_tick ON species_samples (tick);\n"
    // Spreads have a fixed width, since SQLite 3.40 refuses json_extract in a view whose schema is not trusted.
    "CREATE VIEW trait_history AS SELECT tick, species_id, name AS trait, value + 0.0 AS mean,\n"
    "  substr(trait_spreads, 2 + 8 * key, 7) + 0.0 AS spread FROM species_samples, json_each(traits)\n"
    "  CROSS JOIN vocabulary ON list = 'traits' AND position = key;\n"
    "CREATE VIEW gene_history AS SELECT tick, species_id, name AS gene, value + 0.0 AS mean\n"
    "  FROM species_samples, json_each(genome) CROSS JOIN vocabulary ON list = 'genome' AND position = key\n"
    "  UNION ALL SELECT tick, species_id, name, value + 0.0 FROM species_samples, json_each(further_genome)\n"
    "  CROSS JOIN vocabulary ON list = 'further_genome' AND position = key;\n"

    // `eaten` is the id of a prey, or -1 less the position of a food.
    "CREATE TABLE meal_totals (\n"
    "  species_id INTEGER REFERENCES species, eaten INTEGER, count INTEGER NOT NULL,\n"
    "  PRIMARY KEY (species_id, eaten)) WITHOUT ROWID;\n"
    "CREATE INDEX meal_totals_by_prey ON meal_totals (eaten) WHERE eaten > 0;\n"
    "CREATE TABLE meals (\n"
    "  tick INTEGER, species_id INTEGER REFERENCES species, eaten INTEGER, minutes INTEGER NOT NULL,\n"
    "  count INTEGER NOT NULL, PRIMARY KEY (tick, species_id, eaten)) WITHOUT ROWID;\n"
    "CREATE VIEW diets AS SELECT species_id, name AS food, iif(eaten > 0, eaten, NULL) AS prey_id, count\n"
    "  FROM meal_totals LEFT JOIN vocabulary ON list = 'food_preference' AND position = -1 - eaten;\n"
    "CREATE VIEW diet_history AS SELECT tick, minutes, species_id, name AS food,\n"
    "  iif(eaten > 0, eaten, NULL) AS prey_id, count\n"
    "  FROM meals LEFT JOIN vocabulary ON list = 'food_preference' AND position = -1 - eaten;\n",

    // The archive's files. server/store/archive/moments.h explains a moment's columns.
    "CREATE TABLE moments (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, tick INTEGER NOT NULL, inputs INTEGER NOT NULL, rules INTEGER NOT NULL,\n"
    "  state_version INTEGER NOT NULL, bytes INTEGER NOT NULL, checksum INTEGER NOT NULL, at TEXT NOT NULL,\n"
    "  follows INTEGER NOT NULL, last_tick INTEGER, last_input INTEGER NOT NULL);\n"
    "CREATE TABLE journal_files (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, moment_id INTEGER NOT NULL REFERENCES moments,\n"
    "  bytes INTEGER NOT NULL, checksum INTEGER NOT NULL);\n"
    "CREATE INDEX journal_files_by_moment ON journal_files (moment_id);\n"
    "CREATE TABLE clips (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, tick INTEGER NOT NULL, at TEXT NOT NULL, kind TEXT NOT NULL,\n"
    "  species_id INTEGER REFERENCES species, event TEXT, first_tick INTEGER NOT NULL, last_tick INTEGER NOT NULL,\n"
    "  x REAL NOT NULL, y REAL NOT NULL, merit REAL NOT NULL, bytes INTEGER NOT NULL, checksum INTEGER NOT NULL);\n"
    // What a species' name or a kept setting was until that tick, so that a fork can undo the change.
    "CREATE TABLE replaced_values (\n"
    "  id INTEGER PRIMARY KEY, tick INTEGER NOT NULL, species_id INTEGER, setting TEXT, value TEXT);\n"

    "CREATE TABLE creatures (\n"
    "  id INTEGER PRIMARY KEY, asked_tick INTEGER NOT NULL, source TEXT NOT NULL, round INTEGER NOT NULL,\n"
    "  model_id INTEGER NOT NULL REFERENCES species, genome TEXT NOT NULL, further_genome TEXT NOT NULL,\n"
    "  formation TEXT NOT NULL, defence TEXT NOT NULL, x_share REAL NOT NULL, y_share REAL NOT NULL,\n"
    "  generated_name TEXT NOT NULL, typed_name TEXT, naming TEXT NOT NULL, reviewed_tick INTEGER,\n"
    "  species_id INTEGER REFERENCES species, released_tick INTEGER);\n"
    "CREATE INDEX creatures_queued ON creatures (round, id) WHERE species_id IS NULL;\n"
    "CREATE INDEX creatures_with_waiting_names ON creatures (id) WHERE naming = 'waiting';\n"

    "ALTER TABLE events ADD actor TEXT;\n"
    // Only ever added to, so that an id is a follower's place in it. `other_id` and `food` explain an extinction.
    "CREATE TABLE news (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, tick INTEGER NOT NULL, at TEXT NOT NULL, kind TEXT NOT NULL,\n"
    "  species_id INTEGER, detail TEXT, source TEXT, other_id INTEGER, food TEXT);\n"
    "INSERT INTO news " DATABASE_NEWS_BEFORE_FORMAT_4 ";\n"
    "CREATE INDEX news_by_tick ON news (tick);\n"
    "CREATE INDEX news_by_at ON news (at);\n"

    "CREATE TABLE programme (\n"
    "  id INTEGER PRIMARY KEY, times TEXT NOT NULL, command TEXT NOT NULL, added_tick INTEGER NOT NULL,\n"
    "  removed_tick INTEGER);\n"
    "CREATE TABLE programme_firings (\n"
    "  id INTEGER PRIMARY KEY, entry_id INTEGER NOT NULL REFERENCES programme, local_time INTEGER NOT NULL);\n"
    "CREATE INDEX programme_firings_by_entry ON programme_firings (entry_id);\n"

    // A row for each hour of the local clock in which a server ran, so two for the hour that summer's end repeats.
    "CREATE TABLE attendance (\n"
    "  at TEXT PRIMARY KEY, day TEXT NOT NULL, hour INTEGER NOT NULL, visits INTEGER NOT NULL,\n"
    "  visit_seconds INTEGER NOT NULL, actions INTEGER NOT NULL, up_seconds INTEGER NOT NULL) WITHOUT ROWID;\n"
    "CREATE VIEW visits AS SELECT day, hour, sum(visits) AS visits, max(0, sum(visit_seconds)) AS seconds,\n"
    "  sum(actions) AS actions FROM attendance WHERE visits OR visit_seconds > 0 OR actions GROUP BY day, hour;\n"
    "CREATE VIEW uptime AS SELECT day, hour, sum(up_seconds) AS seconds FROM attendance GROUP BY day, hour;\n",
};
_Static_assert(COUNT_OF(shoal_migrations) == DATABASE_VERSION, "each format has its migration");

// Places in SQLite's file header.
enum { PAGE_SIZE_AT = 16, JOURNAL_KIND_AT = 18, PAGE_COUNT_AT = 28, USER_VERSION_AT = 60, APPLICATION_ID_AT = 68 };
enum { HEADER_SIZE = 100, JOURNAL_KIND_LOG = 2 };

int64_t schema_format(database *db) { return database_run(db, "PRAGMA user_version"); }

bool schema_migrate(database *db, const char *const *migrations, size_t count, failure *why) {
    size_t version = (size_t)schema_format(db);
    if (version >= count) return database_ok(db, why);
    database_begin(db, DATABASE_WRITE);
    while (version < count) database_script(db, migrations[version++]);
    char marks[96];
    snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %zu", DATABASE_APPLICATION_ID,
             count);
    database_script(db, marks);
    return database_end(db, why);
}

bool schema_upgrade(database *db, failure *why) {
    return schema_migrate(db, shoal_migrations, COUNT_OF(shoal_migrations), why);
}

bool schema_check_pages(database *db, bool thorough, failure *why) {
    sqlite3_stmt *row = database_row(db, thorough ? "PRAGMA integrity_check(1)" : "PRAGMA quick_check(1)");
    const char *finding = row_text(row, 0), *heading_end = strrchr(finding, '\n');
    bool sound = database_ok(db, why) &&
                 (strcmp(finding, "ok") == 0 || fail(why, FAILURE_UNAVAILABLE, "%s is damaged (%s): use a backup",
                                                     db->file, heading_end ? heading_end + 1 : finding));
    sqlite3_reset(row);
    return sound;
}

static uint32_t big_endian(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) value = value << 8 | bytes[i];
    return value;
}

// Judges the file by SQLite's header alone, because merely opening a database can write to it.
static bool check_header(const char *file, bool *seems_short, failure *why) {
    static const char magic[] = "SQLite format 3";
    uint8_t header[HEADER_SIZE] = {0};
    FILE *stream = fopen(file, "rbe");
    if (!stream) return file_failure(why, "read", file);
    size_t size = fread(header, 1, sizeof header, stream);
    bool read = !ferror(stream) || file_failure(why, "read", file);
    fclose(stream);
    if (!read) return false;
    if (memcmp(header, magic, size < sizeof magic ? size : sizeof magic) != 0)
        return database_check_marks(file, 0, 0, why);
    if (size == sizeof header && !database_check_marks(file, big_endian(header + APPLICATION_ID_AT, 4),
                                                       big_endian(header + USER_VERSION_AT, 4), why))
        return false;
    uint64_t promised = (uint64_t)big_endian(header + PAGE_SIZE_AT, 2) * big_endian(header + PAGE_COUNT_AT, 4);
    *seems_short = file_size(file) < promised;
    bool has_log = file_size(path_with(file, "-wal").text) > 0;
    // A crash while the log is being copied back also leaves the file short, and then the log has the rest.
    if (size < sizeof header || (*seems_short && !has_log))
        return fail(why, FAILURE_UNAVAILABLE, "%s is truncated: move the data folder aside and restore a backup", file);
    // SQLite would lay the log's pages over it all the same.
    if (has_log && header[JOURNAL_KIND_AT] != JOURNAL_KIND_LOG)
        return fail(why, FAILURE_UNAVAILABLE,
                    "%s was replaced, and the log beside it is another database's: fill an empty folder from a backup "
                    "with `shoald restore`",
                    file);
    return true;
}

// SQLite would open what it may not write for reading only, and then fail every commit.
static bool check_permissions(const char *file, failure *why) {
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        file_path part = path_with(file, suffixes[i]);
        if (access(part.text, R_OK) != 0 && errno != ENOENT) return file_failure(why, "read", part.text);
        if (access(part.text, W_OK) != 0 && errno != ENOENT) return file_failure(why, "write", part.text);
    }
    return true;
}

// Made under another name, so that a shoal.db without its marks and tables never exists.
static bool create_file(const char *file, failure *why) {
    file_path partial = path_with(file, PARTIAL_SUFFIX);
    unlink(partial.text);
    database db;
    if (!database_open(&db, partial.text, DATABASE_WRITE, why)) return false;
    database_script(&db, "PRAGMA journal_mode = MEMORY");
    bool made = schema_upgrade(&db, why);
    database_close(&db);
    return file_finish_partial(file, made, why);
}

// What the header cannot tell, because the log may hold newer pages.
static bool check_with_log(database *db, bool seems_short, failure *why) {
    int64_t format = schema_format(db);
    return database_ok(db, why) && database_check_marks(db->file, DATABASE_APPLICATION_ID, format, why) &&
           (!seems_short || schema_check_pages(db, false, why));
}

bool schema_open(database *db, const char *file, failure *why) {
    bool seems_short = false;
    if (access(file, F_OK) != 0 && errno == ENOENT && !create_file(file, why)) return false;
    if (!check_permissions(file, why) || !check_header(file, &seems_short, why) ||
        !database_open(db, file, DATABASE_WRITE, why))
        return false;
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    if (check_with_log(db, seems_short, why)) return true;
    database_close(db);
    return false;
}

bool schema_prepare_for_writing(database *db, failure *why) {
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    // Keeping the log's files after closing keeps their room, so that a full disk does not prevent the next start.
    sqlite3_file_control(db->handle, "main", SQLITE_FCNTL_PERSIST_WAL, &(int){1});
    // Anything less than FULL can lose an answered command in a power cut.
    database_script(db, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST;"
                        "PRAGMA journal_size_limit = 16777216;" DATABASE_SMALL_CACHE);
    return database_ok(db, why) && schema_upgrade(db, why);
}

// Through SQLite's own descriptor, because closing another would drop its locks.
bool schema_file_uses_log(database *db) {
    sqlite3_file *file;
    uint8_t kind;
    sqlite3_file_control(db->handle, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    return file->pMethods->xRead(file, &kind, 1, JOURNAL_KIND_AT) == SQLITE_OK && kind == JOURNAL_KIND_LOG;
}
