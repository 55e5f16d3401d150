#include "server/store/archive/archive.h"

#include "common/clock.h"
#include "common/log.h"
#include "server/store/archive/clips.h"
#include "server/store/archive/journal_file.h"
#include "server/store/archive/thinning.h"

#include <sys/statvfs.h>
#include <xxhash.h>

enum { MEASURE_SECONDS = 1, REVIEW_SECONDS = 60, MOST_WAITING_INPUTS = 20000, SPARE_BYTES = 100000000 };
// Shares of the room. The journal also gets what the moments leave.
static const double most_for_clips = 0.15, least_for_journal = 0.05;

// One transaction's work.
typedef struct {
    archive_place place;
    uint64_t room;
} visit;

static uint64_t less(uint64_t from, uint64_t amount) { return from > amount ? from - amount : 0; }

// It leaves the world enough for its checkpoints and for a backup.
static uint64_t room_on_disk(const archive *self, uint64_t checkpoint_bytes) {
    const char *folder = self->folder->path;
    if (archive_is_away(folder)) return self->budget;
    struct statvfs disk;
    if (statvfs(folder_archive(folder).text, &disk) != 0 && statvfs(folder, &disk) != 0) return self->budget;
    uint64_t spare = SPARE_BYTES + 3 * checkpoint_bytes + file_size(self->folder->db.file);
    uint64_t room = less(self->bytes + (uint64_t)disk.f_bavail * disk.f_frsize, spare);
    return room < self->budget ? room : self->budget;
}

static uint64_t total_bytes(database *db) {
    return archived_total(db, ARCHIVED_MOMENT) + archived_total(db, ARCHIVED_JOURNAL) +
           archived_total(db, ARCHIVED_CLIP);
}

static void thin_moments(archive_place place, uint64_t room) {
    buffer read = {0};
    moments_read(place.db, &read);
    kept_moment *all = (kept_moment *)read.bytes;
    size_t count = read.size / sizeof *all;
    for (size_t i = moments_thin(all, count, room); i < count; i++) moment_remove(place, all[i].saved.id);
    buffer_free(&read);
}

static void thin(const visit *self) {
    database *db = self->place.db;
    clips_thin(self->place, (uint64_t)(most_for_clips * (double)self->room));
    uint64_t room = less(self->room, archived_total(db, ARCHIVED_CLIP));
    uint64_t journal = archived_total(db, ARCHIVED_JOURNAL),
             assured = (uint64_t)(least_for_journal * (double)self->room);
    thin_moments(self->place, less(room, journal < assured ? journal : assured));
    room = less(room, archived_total(db, ARCHIVED_MOMENT));
    while (archived_total(db, ARCHIVED_JOURNAL) > room)
        moment_drop_journal(self->place, database_run(db, "SELECT min(moment_id) FROM journal_files"));
}

// A journal file is missed only by the fork that needs it, since there may be tens of thousands to look for.
static void forget_lost(archive_place place) {
    if (archive_is_away(place.folder)) {
        log_warning("%s/archive is a link that leads nowhere, so nothing more is archived until its disk is back",
                    place.folder);
        return;
    }
    buffer moments = {0}, clips = {0};
    archived_find_lost(place, ARCHIVED_MOMENT, &moments);
    archived_find_lost(place, ARCHIVED_CLIP, &clips);
    size_t moment_count = moments.size / sizeof(int64_t), clip_count = clips.size / sizeof(int64_t);
    for (size_t i = 0; i < moment_count; i++) moment_remove(place, ((const int64_t *)moments.bytes)[i]);
    for (size_t i = 0; i < clip_count; i++) archived_remove(place, ARCHIVED_CLIP, ((const int64_t *)clips.bytes)[i]);
    if (moment_count + clip_count > 0)
        log_warning("the archive goes on without %zu of its moments and %zu of its clips, whose files are gone",
                    moment_count, clip_count);
    buffer_free(&moments);
    buffer_free(&clips);
}

// A file is listed, and room made, before it is written. False if there is none for it.
static bool make_room(const visit *self, archived_kind kind, int64_t id) {
    thin(self);
    return archived_is_listed(self->place.db, kind, id);
}

static bool warn_unless(bool done, const failure *why) {
    if (!done) log_warning("the archive misses something: %s", why->message);
    return done;
}

static bool write_listed(const visit *self, archived_kind kind, int64_t id, const buffer *contents) {
    failure why;
    return make_room(self, kind, id) && warn_unless(archived_write(self->place.folder, kind, id, contents, &why), &why);
}

// Moves the open moment's journal on to that input. If that fails, the moment is no longer open.
static void extend_journal(const visit *self, const kept_moment *open, uint64_t last_input) {
    if (last_input <= open->last_input) return;
    database *db = self->place.db;
    buffer packed = {0};
    bool extended = journal_file_pack(db, open->last_input, last_input, &packed);
    if (extended) {
        database_run(db, "UPDATE moments SET last_input = ?2 WHERE id = ?1", sql_int(open->saved.id),
                     sql_int(last_input));
        int64_t id = database_run(db, "INSERT INTO journal_files VALUES (NULL, ?1, ?2, ?3) RETURNING id",
                                  sql_int(open->saved.id), sql_int(packed.size),
                                  sql_int(XXH3_64bits(packed.bytes, packed.size)));
        extended = write_listed(self, ARCHIVED_JOURNAL, id, &packed);
    }
    if (!extended) archive_note_break(db, self->place.folder);
    buffer_free(&packed);
}

// False if no moment was open.
static bool close_open_moment(database *db, uint64_t tick) {
    return database_run(db, "UPDATE moments SET last_tick = ?1 WHERE last_tick IS NULL RETURNING 1", sql_int(tick));
}

static void add_moment(const visit *self, const checkpoint *newest) {
    int64_t id = moment_add(self->place.db, newest, close_open_moment(self->place.db, newest->tick));
    if (!make_room(self, ARCHIVED_MOMENT, id)) return;
    checkpoint_file file;
    bool copied = checkpoint_file_open(&file, self->place.folder, newest) && checkpoint_file_check(&file) &&
                  archived_copy(self->place.folder, ARCHIVED_MOMENT, id, file.stream, &file.why);
    checkpoint_file_close(&file);
    if (!warn_unless(copied, &file.why)) moment_remove(self->place, id);
}

static void take_checkpoint(const visit *self, const checkpoint *newest) {
    kept_moment open;
    bool is_open = moments_find_open(self->place.db, &open);
    // Recovery may have gone back to the older checkpoint, which the open moment is ahead of.
    if (is_open && (newest->tick < open.saved.tick || newest->inputs < open.last_input)) return;
    bool due = !is_open || archive_wants_moment(open.saved.tick, newest->tick);
    if (is_open && (due || newest->inputs - open.last_input >= MOST_WAITING_INPUTS))
        extend_journal(self, &open, newest->inputs);
    if (due) add_moment(self, newest);
}

static void take_clip(const visit *self, const store_clip *clip) {
    int64_t id = clip_add(self->place.db, clip);
    if (!write_listed(self, ARCHIVED_CLIP, id, &clip->recording)) archived_remove(self->place, ARCHIVED_CLIP, id);
}

static visit begin_visit(archive *self, uint64_t checkpoint_bytes) {
    archive_place place = {&self->folder->db, self->folder->path};
    database_begin(place.db, DATABASE_WRITE);
    if (!self->swept) archived_remove_strays(place);
    if (!self->swept || clock_seconds() - self->reviewed_at >= REVIEW_SECONDS) {
        self->reviewed_at = clock_seconds();
        forget_lost(place);
    }
    self->bytes = total_bytes(place.db);
    return (visit){place, room_on_disk(self, checkpoint_bytes)};
}

static void end_visit(archive *self) {
    uint64_t bytes = total_bytes(&self->folder->db);
    self->swept = locked_folder_commit(self->folder, &(failure){0});
    if (self->swept) self->bytes = bytes;
}

static bool is_short_of_room(archive *self, uint64_t checkpoint_bytes) {
    if (clock_seconds() - self->measured_at < MEASURE_SECONDS) return false;
    self->measured_at = clock_seconds();
    return !self->swept || self->bytes > room_on_disk(self, checkpoint_bytes);
}

void archive_tend(archive *self, const checkpoint *newest, const store_clip *clips, size_t clip_count) {
    bool is_new = newest->id && newest->id != self->checkpoint_seen, is_short = is_short_of_room(self, newest->bytes);
    if (!is_new && !is_short && clip_count == 0 && clock_seconds() - self->reviewed_at < REVIEW_SECONDS) return;
    if (!self->budget && self->swept) return;
    visit work = begin_visit(self, newest->bytes);
    if (self->bytes > work.room && work.room < self->budget)
        log_warning("the disk is nearly full, so the archive shrinks from %.0f MB to %.0f MB",
                    (double)self->bytes / 1e6, (double)work.room / 1e6);
    if (self->bytes > work.room) thin(&work);
    if (is_new && work.room) take_checkpoint(&work, newest);
    for (size_t i = 0; i < clip_count; i++) take_clip(&work, &clips[i]);
    self->checkpoint_seen = newest->id;
    end_visit(self);
}

void archive_finish_journal(archive *self) {
    visit work = begin_visit(self, 0);
    kept_moment open;
    world_position saved;
    if (moments_find_open(work.place.db, &open) && position_read(work.place.db, &saved)) {
        extend_journal(&work, &open, saved.inputs);
        close_open_moment(work.place.db, saved.tick);
    }
    end_visit(self);
}

void archive_note_break(database *db, const char *folder) {
    kept_moment open;
    if (moments_find_open(db, &open)) moment_drop_journal((archive_place){db, folder}, open.saved.id);
}

uint64_t archive_last_input(database *db) {
    kept_moment open;
    return moments_find_open(db, &open) ? open.last_input : INT64_MAX;
}
