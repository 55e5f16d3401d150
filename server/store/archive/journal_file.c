#include "server/store/archive/journal_file.h"

#include "common/memory.h"

#include <stdio.h>
#include <zstd.h>

enum { ENTRIES_AT_ONCE = 2048, COMPRESSION_LEVEL = 3, MOST_UNPACKED_BYTES = 1 << 30 };

static void begin_stretch(database *stretch, database *db) {
    database_open_memory(stretch, "a journal file");
    sqlite3_stmt *table = database_row(db, "SELECT sql FROM sqlite_schema WHERE name = 'journal'");
    database_script(stretch, row_text(table, 0));
    sqlite3_reset(table);
    char format[48];
    snprintf(format, sizeof format, "PRAGMA user_version = %d", DATABASE_VERSION);
    database_script(stretch, format);
}

static uint64_t copy_entries(database *from, uint64_t after, uint64_t last, database *to) {
    uint64_t copied = 0;
    buffer entries = {0};
    for (; after < last; after += ENTRIES_AT_ONCE, entries.size = 0) {
        journal_read_span(from, after, last - after < ENTRIES_AT_ONCE ? last : after + ENTRIES_AT_ONCE, &entries);
        for (size_t i = 0; i < entries.size / sizeof(journal_entry); i++, copied++)
            journal_write(to, (const journal_entry *)entries.bytes + i);
    }
    buffer_free(&entries);
    return copied;
}

bool journal_file_pack(database *db, uint64_t after, uint64_t last, buffer *packed) {
    database stretch;
    begin_stretch(&stretch, db);
    database_begin(&stretch, DATABASE_WRITE);
    bool complete = copy_entries(db, after, last, &stretch) == last - after;
    complete &= database_end(&stretch, NULL);
    sqlite3_int64 size = 0;
    void *image = complete ? memory_required(sqlite3_serialize(stretch.handle, "main", &size, 0)) : NULL;
    database_close(&stretch);
    if (!complete) return false;
    size_t bound = ZSTD_compressBound(size);
    size_t written = ZSTD_compress(buffer_reserve(packed, bound), bound, image, size, COMPRESSION_LEVEL);
    sqlite3_free(image);
    if (ZSTD_isError(written)) memory_exhausted(); // nothing else can fail with room for the worst case
    packed->size += written;
    return true;
}

bool journal_file_unpack(const buffer *packed, buffer *entries, failure *why) {
    unsigned long long size = ZSTD_getFrameContentSize(packed->bytes, packed->size);
    if (size == 0 || size > MOST_UNPACKED_BYTES) return fail(why, FAILURE_UNAVAILABLE, "a journal file is malformed");
    void *image = memory_required(sqlite3_malloc64(size));
    bool whole = ZSTD_decompress(image, size, packed->bytes, packed->size) == size;
    database stretch;
    database_open_memory(&stretch, "a journal file");
    sqlite3_deserialize(stretch.handle, "main", image, (sqlite3_int64)size, (sqlite3_int64)size,
                        SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_READONLY);
    if (whole) journal_read(&stretch, 0, entries);
    whole = whole ? database_ok(&stretch, why) : fail(why, FAILURE_UNAVAILABLE, "a journal file does not decompress");
    database_close(&stretch);
    return whole;
}
