#include "server/store/fork/past_world.h"

#include "server/store/archive/journal_file.h"
#include "server/store/archive/moments.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    past_world *past;
    saved_world *saved;
    archive_place archive;
    const kept_moment *moments;
    size_t count;
    bool met_damage;
    failure damage; // the first
} search;

static void add_note(past_world *self, const char *text) {
    size_t used = strlen(self->note);
    snprintf(self->note + used, sizeof self->note - used, "%s%s", used ? " " : "", text);
}

static bool load(search *self, checkpoint_file *file) {
    past_world *past = self->past;
    past->world = checkpoint_file_load(file);
    if (!past->world && !self->met_damage) self->damage = file->why;
    self->met_damage |= !past->world;
    if (!past->world) return false;
    char text[640];
    snprintf(text, sizeof text, "It starts from further back, because %s.", self->damage.message);
    if (self->met_damage) add_note(past, text);
    past->last_input = file->listed.inputs;
    bool is_all =
        file->listed.tick == self->saved->position.tick && file->listed.inputs == self->saved->position.inputs;
    if (checkpoint_has_current_rules(&file->listed) || is_all) return true;
    snprintf(text, sizeof text,
             "The rules of the simulation have changed since tick %" PRIu64
             ", so it cannot be replayed: this is the nearest kept moment, tick %" PRIu64 ".",
             past->tick, file->listed.tick);
    if (past->tick != file->listed.tick) add_note(past, text);
    past->tick = file->listed.tick;
    return true;
}

static void read_present_journal(search *self, const checkpoint *start) {
    past_world *past = self->past;
    journal_read(&self->saved->db, past->last_input, &past->journal);
    past->last_input = self->saved->position.inputs;
    if (past->tick == self->saved->position.tick && checkpoint_is_current(start))
        past->fingerprint = position_read_fingerprint(&self->saved->db);
}

static bool start_from_checkpoint(search *self) {
    for (checkpoint_file *file = self->saved->checkpoints;
         file < self->saved->checkpoints + self->saved->checkpoint_count; file++) {
        if (file->listed.tick > self->past->tick || !load(self, file)) continue;
        if (checkpoint_has_current_rules(&file->listed)) read_present_journal(self, &file->listed);
        return true;
    }
    return false;
}

static bool read_journal_file(search *self, int64_t id, failure *why) {
    checkpoint_file file;
    buffer packed = {0};
    bool sound = archived_open(self->archive, ARCHIVED_JOURNAL, id, &file);
    if (sound) packed.size = fread(buffer_reserve(&packed, file.listed.bytes), 1, file.listed.bytes, file.stream);
    buffer_append(&self->past->journal_files, &packed, sizeof packed);
    checkpoint_file_close(&file);
    return sound ||
           fail(why, FAILURE_UNAVAILABLE,
                "tick %" PRIu64 " cannot be replayed, because %s. `shoal moments` lists the ticks that need no replay",
                self->past->tick, file.why.message);
}

static bool read_archived_journal(search *self, const kept_moment *start, const kept_moment *last, failure *why) {
    database *db = self->archive.db;
    // A moment's own tick may have later inputs, but is worth having without them.
    bool is_needed = self->past->tick > start->saved.tick;
    sqlite3_stmt *rows =
        database_query(db, "SELECT id FROM journal_files WHERE moment_id BETWEEN ?1 AND ?2 ORDER BY id",
                       sql_int(start->saved.id), sql_int(last->saved.id));
    while (database_next(db, rows)) {
        if (read_journal_file(self, row_int(rows, 0), why)) continue;
        self->past->journal_files.size -= sizeof(buffer);
        if (!is_needed) add_note(self->past, "It lacks any command of that very tick, because a journal file is lost.");
        return !is_needed;
    }
    self->past->last_input = last->last_input;
    if (last->last_tick == MOMENT_OPEN) read_present_journal(self, &start->saved);
    return true;
}

static bool load_moment(search *self, const kept_moment *kept) {
    checkpoint_file file;
    checkpoint_file_open_at(&file, archived_path(self->archive.folder, ARCHIVED_MOMENT, kept->saved.id).text,
                            &kept->saved);
    bool loaded = load(self, &file);
    checkpoint_file_close(&file);
    return loaded;
}

static bool refuse_unreached(const search *self, const kept_moment *before, const kept_moment *after, failure *why) {
    uint64_t tick = self->past->tick;
    if (self->met_damage)
        return fail(why, FAILURE_UNAVAILABLE,
                    "tick %" PRIu64 " is out of reach, because %s. Choose another time, or rebuild the sea from its "
                    "history with --restock",
                    tick, self->damage.message);
    uint64_t next = self->saved->checkpoints[self->saved->checkpoint_count - 1].listed.tick;
    if (after && after->saved.tick < next) next = after->saved.tick;
    if (!before)
        return fail(why, FAILURE_NOT_FOUND,
                    "tick %" PRIu64 " is out of reach: the oldest that is kept is %" PRIu64 ". See `shoal moments`",
                    tick, next);
    return fail(why, FAILURE_NOT_FOUND,
                "tick %" PRIu64 " is out of reach: the nearest that are kept are %" PRId64 " and %" PRIu64
                ". See `shoal moments`",
                tick, before->last_tick, next);
}

static bool start_from_moment(search *self, failure *why) {
    size_t end = 0;
    while (end < self->count && self->moments[end].saved.tick <= self->past->tick) end++;
    const kept_moment *last = end ? &self->moments[end - 1] : NULL,
                      *after = end < self->count ? &self->moments[end] : NULL;
    bool leads_there = last && (last->last_tick == MOMENT_OPEN || (uint64_t)last->last_tick >= self->past->tick);
    for (size_t i = end; i-- > 0;) {
        const kept_moment *start = &self->moments[i];
        if (!checkpoint_has_current_rules(&start->saved)) {
            if (load_moment(self, start)) return true;
        } else if (!leads_there) {
            break;
        } else if (load_moment(self, start)) {
            return read_archived_journal(self, start, last, why);
        }
        leads_there &= start->follows;
    }
    return refuse_unreached(self, last, after, why);
}

bool past_world_load(past_world *self, saved_world *saved, const char *folder, uint64_t tick, failure *why) {
    *self = (past_world){.tick = tick};
    buffer moments = {0};
    moments_read(&saved->db, &moments);
    search work = {self,
                   saved,
                   {&saved->db, folder},
                   (const kept_moment *)moments.bytes,
                   .count = moments.size / sizeof(kept_moment)};
    bool loaded = start_from_checkpoint(&work) || start_from_moment(&work, why);
    buffer_free(&moments);
    return database_ok(&saved->db, why) && loaded;
}

// Sets `passed` at the first entry of a later tick.
static bool replay_entries(past_world *self, const buffer *entries, bool *passed, const replay_watcher *watcher,
                           failure *why) {
    const journal_entry *all = (const journal_entry *)entries->bytes;
    for (size_t i = 0; i < entries->size / sizeof *all && !*passed; i++) {
        *passed = all[i].tick > self->tick && all[i].number == position_of(self->world).inputs + 1;
        if (!*passed && !replay_entry(&all[i], self->world, watcher, why)) return false;
    }
    return true;
}

bool past_world_replay(past_world *self, const replay_watcher *watcher, failure *why) {
    bool passed = false, sound = true;
    const buffer *files = (const buffer *)self->journal_files.bytes;
    for (size_t i = 0; i < self->journal_files.size / sizeof *files && sound && !passed; i++) {
        buffer entries = {0};
        sound = journal_file_unpack(&files[i], &entries, why) && replay_entries(self, &entries, &passed, watcher, why);
        buffer_free(&entries);
    }
    if (!sound || !replay_entries(self, &self->journal, &passed, watcher, why)) return false;
    uint64_t inputs = position_of(self->world).inputs;
    if (!passed && inputs < self->last_input)
        return fail(why, FAILURE_UNAVAILABLE, "the journal lacks input %" PRIu64, inputs + 1);
    return replay_step_to(self->world, self->tick, watcher, why) &&
           (self->fingerprint == NO_FINGERPRINT || sim_fingerprint(self->world) == self->fingerprint ||
            fail(why, FAILURE_UNAVAILABLE, "replay gives another world at tick %" PRIu64 " than the one that was saved",
                 self->tick));
}

void past_world_free(past_world *self) {
    buffer *files = (buffer *)self->journal_files.bytes;
    for (size_t i = 0; i < self->journal_files.size / sizeof *files; i++) buffer_free(&files[i]);
    buffer_free(&self->journal_files);
    buffer_free(&self->journal);
}
