#include "server/store/archive/clips.h"

#include "common/history/moment.h"

#include <fcntl.h>
#include <inttypes.h>
#include <time.h>
#include <xxhash.h>

enum { MOST_CLIPS = 2000, DAY_TICKS = 86400 * SIM_TICKS_PER_SECOND };

int64_t clip_add(database *db, const store_clip *clip) {
    utc_text now = utc_text_of(time(NULL));
    const buffer *recording = &clip->recording;
    return database_run(
        db,
        "INSERT INTO clips (tick, at, kind, species_id, event, first_tick, last_tick, x, y, merit, bytes, checksum)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, round(?8), round(?9), round(?10, 2), ?11, ?12) RETURNING id",
        sql_int(clip->tick), sql_text(now.text), sql_text(clip->kind), sql_id(clip->species), sql_text(clip->event),
        sql_int(clip->first_tick), sql_int(clip->last_tick), sql_real(clip->position.x), sql_real(clip->position.y),
        sql_real(clip->merit), sql_int(recording->size), sql_int(XXH3_64bits(recording->bytes, recording->size)));
}

// A birth gains merit if its species becomes great: 8 for one that reaches a tenth of the sea.
static void review_births(database *db) {
    database_run(db, "UPDATE clips SET merit = earned FROM (SELECT species.id AS born,"
                     " round(min(16.0, 80.0 * peak_population / fish), 2) AS earned FROM species, world"
                     " WHERE species.id IN (SELECT species_id FROM clips WHERE kind = 'birth'))"
                     " WHERE kind = 'birth' AND species_id = born AND earned > merit");
}

// Twice the merit lasts four times as long.
void clips_thin(archive_place place, uint64_t room) {
    review_births(place.db);
    buffer excess = {0};
    uint64_t used = 0, count = 0;
    sqlite3_stmt *rows =
        database_query(place.db,
                       "SELECT clips.id, bytes FROM clips, world"
                       " ORDER BY (abs(world.tick - clips.tick) + ?1) / (merit * merit), clips.id DESC",
                       sql_int(DAY_TICKS / 4));
    while (database_next(place.db, rows)) {
        used += archived_room(row_int(rows, 1));
        if (used > room || ++count > MOST_CLIPS) buffer_append(&excess, &(int64_t){row_int(rows, 0)}, sizeof(int64_t));
    }
    for (size_t i = 0; i < excess.size / sizeof(int64_t); i++)
        archived_remove(place, ARCHIVED_CLIP, ((const int64_t *)excess.bytes)[i]);
    buffer_free(&excess);
}

static int open_recording(archive_place place, int64_t id, failure *why) {
    if (!archived_is_listed(place.db, ARCHIVED_CLIP, id)) {
        if (database_ok(place.db, why)) fail(why, FAILURE_NOT_FOUND, "there is no clip %" PRId64 ", or no longer", id);
        return -1;
    }
    checkpoint_file file;
    int descriptor =
        archived_open(place, ARCHIVED_CLIP, id, &file) ? fcntl(fileno(file.stream), F_DUPFD_CLOEXEC, 0) : -1;
    // Anyone may ask, so the answer names no path.
    if (descriptor < 0)
        fail(why, file.lost ? FAILURE_NOT_FOUND : FAILURE_UNAVAILABLE, "the recording of clip %" PRId64 " %s", id,
             file.lost ? "is lost or damaged" : "cannot be read");
    checkpoint_file_close(&file);
    return descriptor;
}

int store_open_recording(const char *folder, int64_t id, failure *why) {
    database db;
    if (!database_open_shoal(&db, folder_database(folder).text, why)) return -1;
    int descriptor = open_recording((archive_place){&db, folder}, id, why);
    database_close(&db);
    return descriptor;
}
