#include "common/history/names.h"

#include "common/memory.h"
#include "common/name.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

// Moves past one character, or past one byte that starts none, for which it returns -1.
static int32_t next_character(const char **text) {
    if ((uint8_t) * *text < 0x80) return *(*text)++;
    int32_t character;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)*text, (utf8proc_ssize_t)strnlen(*text, 4), &character);
    *text += length > 0 ? length : 1;
    return length > 0 ? character : -1;
}

static bool steers_text(int32_t character) {
    if (character < 0x7f) return character < 0x20;
    utf8proc_category_t category = utf8proc_category(character);
    bool joins_emoji = character == 0x200c || character == 0x200d || character >= 0xe0020;
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP ||
           (category == UTF8PROC_CATEGORY_CF && !joins_emoji);
}

char *text_as_printable(const char *text) {
    buffer copy = {0};
    buffer_reserve(&copy, strlen(text) + 1);
    while (*text) {
        const char *start = text;
        if (steers_text(next_character(&text)))
            buffer_append(&copy, "\uFFFD", strlen("\uFFFD"));
        else
            buffer_append(&copy, start, (size_t)(text - start));
    }
    buffer_append(&copy, "", 1);
    return (char *)copy.bytes;
}

char *name_key(const char *name) {
    char *key = (char *)utf8proc_NFKC_Casefold((const uint8_t *)name);
    return key ? key : memory_text_copy(name);
}

static bool is_all_digits(const char *text) { return *text && !text[strspn(text, "0123456789")]; }

static const char *fault_of_key(const char *key) {
    if (!*key) return "be empty";
    if (key[0] == ' ' || key[strlen(key) - 1] == ' ') return "start or end with a space";
    if (is_all_digits(key)) return "be all digits, which would read as an id";
    if (strchr("=+-@", key[0])) return "start with =, +, - or @, which spreadsheets take for a formula";
    return NULL;
}

bool name_check(const char *name, size_t most_bytes, failure *why) {
    if (strlen(name) > most_bytes)
        return fail(why, FAILURE_BAD_REQUEST, "a name has at most %zu bytes, and this has %zu", most_bytes,
                    strlen(name));
    for (const char *at = name; *at;) {
        int32_t character = next_character(&at);
        if (character < 0) return fail(why, FAILURE_BAD_REQUEST, "a name must be UTF-8 text");
        if (steers_text(character))
            return fail(why, FAILURE_BAD_REQUEST, "a name cannot hold the control character U+%04X", character);
    }
    char *key = name_key(name);
    const char *fault = fault_of_key(key);
    free(key);
    return !fault || fail(why, FAILURE_BAD_REQUEST, "a name cannot %s", fault);
}

const char *species_name(database *db, int64_t id) {
    return row_text(database_row(db, "SELECT name FROM species WHERE id = ?1", sql_int(id)), 0);
}

int64_t name_owner(database *db, const char *name) {
    char *key = name_key(name);
    int64_t id = database_run(db, "SELECT id FROM species WHERE name_key = ?1", sql_text(key));
    free(key);
    return id;
}

#define NEARBY_NAMES                                                                                      \
    "SELECT id, name FROM species WHERE extinct_tick IS NULL"                                             \
    " UNION SELECT * FROM (SELECT id, name FROM species WHERE name_key >= ?1 ORDER BY name_key LIMIT 32)" \
    " UNION SELECT * FROM (SELECT id, name FROM species WHERE name_key < ?1 ORDER BY name_key DESC LIMIT 32)"

// A name of plain letters folds to its own key. Any other has to be read.
#define NAMES_THAT_FOLD "SELECT id, name FROM species WHERE name_key = ?1 OR name_key GLOB '*[^a-z]*'"

// The one species of `rows` with the same name. If there are two, it returns -1 and says so.
static int64_t find_same_name(database *db, sqlite3_stmt *rows, const char *name, failure *why) {
    int64_t found = 0;
    while (database_next(db, rows)) {
        if (!name_same(name, row_text(rows, 1))) continue;
        if (found) {
            fail(why, FAILURE_NOT_FOUND, "'%s' could be species %lld or %lld; give the id", name, (long long)found,
                 (long long)row_int(rows, 0));
            return -1;
        }
        found = row_int(rows, 0);
    }
    return found;
}

static void refuse_unknown(database *db, sqlite3_stmt *rows, const char *name, failure *why) {
    char nearest[128] = "", candidate[sizeof nearest];
    spelling guess = spelling_of(name);
    while (database_next(db, rows)) {
        snprintf(candidate, sizeof candidate, "%s", row_text(rows, 1));
        spelling_consider(&guess, candidate);
        if (guess.nearest == candidate) guess.nearest = memcpy(nearest, candidate, sizeof nearest);
    }
    fail(why, FAILURE_NOT_FOUND, "no species is called '%s'%s", name, spelling_hint(&guess));
}

static int64_t check_id(database *db, int64_t id, const char *typed, failure *why) {
    if (database_run(db, "SELECT id FROM species WHERE id = ?1", sql_int(id))) return id;
    fail(why, FAILURE_NOT_FOUND, "no species has the id %s: the newest is %lld", typed,
         (long long)database_run(db, "SELECT max(id) FROM species"));
    return 0;
}

static int64_t resolve(database *db, const char *typed, bool among_all, failure *why) {
    int64_t id = is_all_digits(typed) ? 0 : name_owner(db, typed);
    if (id) return id;
    if (name_read_id(typed, &id)) return check_id(db, id, typed, why);
    char *folded = name_fold(typed);
    sql_value key = sql_text(folded);
    id = find_same_name(db, database_query(db, among_all ? NAMES_THAT_FOLD : NEARBY_NAMES, key), typed, why);
    if (!id) refuse_unknown(db, database_query(db, NEARBY_NAMES, key), typed, why);
    free(folded);
    return id > 0 ? id : 0;
}

int64_t species_resolve(database *db, const char *id_or_name, failure *why) {
    return resolve(db, id_or_name, false, why);
}

int64_t species_resolve_among_all(database *db, const char *id_or_name, failure *why) {
    return resolve(db, id_or_name, true, why);
}
