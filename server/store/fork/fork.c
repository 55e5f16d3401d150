#include "server/store/fork/fork.h"

#include "common/history/moment.h"
#include "common/history/tick_times.h"
#include "common/memory.h"
#include "server/store/archive/files.h"
#include "server/store/batch.h"
#include "server/store/database_copy.h"
#include "server/store/fork/history_cut.h"
#include "server/store/fork/new_folder.h"
#include "server/store/fork/past_world.h"
#include "server/store/fork/restock.h"
#include "server/store/schema.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

struct world_fork {
    fork_def def;
    new_folder folder;
    database db; // the copy, in a transaction; without a handle until it is made
    sim_world *world;
    batch changes;
};

static bool find_tick(saved_world *saved, const char *at, uint64_t *tick, failure *why) {
    int64_t last = (int64_t)saved->position.tick, now = time(NULL);
    history_moment when = {MOMENT_TICK, last}, start = when; // they differ for a whole day
    if (at && !(moment_read(at, (moment_context){.now = now, .is_end = true}, &when, why) &&
                moment_read(at, (moment_context){.now = now}, &start, why)))
        return fail(why, why->code, "--at: %s", why->message);
    int64_t found = when.form == MOMENT_TICK ? when.value : tick_at_time(&saved->db, when.value);
    utc_text instead;
    if (found > last && moment_may_be_time(when, &instead))
        return fail(why, FAILURE_BAD_REQUEST,
                    "--at: %s would be a tick, and the last saved is %" PRId64 " (did you mean '%s'?)", at, last,
                    instead.text);
    // Today ends in the future, and means the present.
    if (found > last || (start.form != MOMENT_TICK && start.value > now + 60))
        return fail(why, FAILURE_NOT_FOUND, "%s is out of reach: it is yet to come. The last saved tick is %" PRId64,
                    at, last);
    sqlite3_stmt *world = database_row(&saved->db, "SELECT first_tick, created_at FROM world");
    if (found < row_int(world, 0))
        return fail(why, FAILURE_NOT_FOUND, "%s is out of reach: the world was made at %s, at tick %" PRId64, at,
                    row_text(world, 1), row_int(world, 0));
    *tick = (uint64_t)found;
    return database_ok(&saved->db, why);
}

static bool copy_history(world_fork *self, database *source, failure *why) {
    if (!database_copy_begin(&self->db, folder_database(self->def.into).text, source, why)) return false;
    if (!database_end(&self->db, why) || !schema_upgrade(&self->db, why)) return false;
    database_begin(&self->db, DATABASE_WRITE);
    return true;
}

// The source is let go before the replay, since a reader keeps its server's log from being emptied.
static bool read_source(world_fork *self, past_world *past, int64_t *unix_time, failure *why) {
    saved_world saved;
    if (!saved_world_open(&saved, self->def.from, DATABASE_PEEK, why)) return false;
    bool read = find_tick(&saved, self->def.at, &past->tick, why) &&
                (self->def.restocks || past_world_load(past, &saved, self->def.from, past->tick, why)) &&
                schema_check_pages(&saved.db, false, why) && copy_history(self, &saved.db, why);
    if (read) *unix_time = time_at_tick(&saved.db, (int64_t)past->tick);
    return saved_world_close(&saved, read ? why : NULL) && read;
}

static void record_change(world_fork *self, const char *detail) {
    batch_add_happening(&self->changes, position_of(self->world).tick, "fork", SIM_SOURCE_OPERATOR, detail);
}

static bool restock(world_fork *self, uint64_t tick, failure *why) {
    history_cut(&self->db, (int64_t)tick, NULL);
    sqlite3_stmt *made = database_row(&self->db, "SELECT seed, fish FROM world");
    sim_world_def def = sim_default_world_def();
    def.seed = self->def.reseeds ? self->def.seed : strtoull(row_text(made, 0), NULL, 10);
    def.fish = self->def.fish ? self->def.fish : (uint32_t)row_int(made, 1);
    def.first_tick = tick;
    self->world = restock_from_history(&self->db, &def, why);
    if (!self->world) return false;
    char detail[96];
    snprintf(detail, sizeof detail, "restocked from the history, in a new sea of %u fish", def.fish);
    record_change(self, detail);
    return true;
}

static bool move(world_fork *self, failure *why) {
    sim_world *moved = sim_create_moved(self->world, self->def.fish, why);
    if (!moved) return false;
    char detail[96];
    snprintf(detail, sizeof detail, "moved from a sea of %u fish to one of %u", sim_summarise(self->world).fish,
             self->def.fish);
    sim_destroy(self->world);
    self->world = moved;
    record_change(self, detail);
    return true;
}

static bool replay(world_fork *self, past_world *past, failure *why) {
    if (!sim_use_engine(self->world, &self->def.engine, why) || !past_world_replay(past, &self->def.watcher, why))
        return false;
    int64_t born = database_run(&self->db, "SELECT max(id) FROM species WHERE born_tick <= ?1", sql_int(past->tick));
    if (database_ok(&self->db, why) && born != position_of(self->world).species_total)
        return fail(why, FAILURE_UNAVAILABLE,
                    "replay gives %u species by tick %" PRIu64 ", and the history has %" PRId64,
                    position_of(self->world).species_total, past->tick, born);
    history_cut(&self->db, (int64_t)past->tick, self->world);
    if (self->def.reseeds) sim_reseed(self->world, self->def.seed);
    return database_ok(&self->db, why) && (!self->def.fish || move(self, why));
}

static bool get_world(world_fork *self, fork_report *report, failure *why) {
    past_world past = {0};
    *report = (fork_report){0};
    bool got = read_source(self, &past, &report->unix_time, why);
    self->world = past.world;
    report->first_tick = past.world ? position_of(past.world).tick : past.tick;
    report->tick = past.tick;
    snprintf(report->note, sizeof report->note, "%s", past.note);
    got = got && (self->def.restocks ? restock(self, past.tick, why) : replay(self, &past, why));
    past_world_free(&past);
    char detail[48];
    snprintf(detail, sizeof detail, "reseeded with %" PRIu64, self->def.seed);
    if (got && self->def.reseeds) record_change(self, detail);
    return got;
}

world_fork *fork_begin(const fork_def *def, fork_report *report, failure *why) {
    new_folder folder;
    if (!new_folder_claim(&folder, def->into, def->from, why)) return NULL;
    world_fork *self = memory_zeroed(1, sizeof *self);
    *self = (world_fork){.def = *def, .folder = folder};
    if (get_world(self, report, why)) return self;
    fork_end(self, false, NULL);
    return NULL;
}

const sim_world *fork_world(const world_fork *self) { return self->world; }

bool fork_apply(world_fork *self, const sim_input *input, bool recorded, failure *why) {
    if (!sim_apply(self->world, input, NULL, why)) return false;
    size_t count;
    const sim_record *records = sim_records(self->world, &count);
    for (size_t i = 0; recorded && i < count; i++) batch_add_record(&self->changes, CHANGE_RECORD, &records[i]);
    return true;
}

char *fork_kept_setting(world_fork *self, const char *key) {
    sqlite3_stmt *row = database_row(&self->db, "SELECT value FROM settings WHERE key = ?1", sql_text(key));
    return row ? memory_text_copy(row_text(row, 0)) : NULL;
}

void fork_keep_setting(world_fork *self, const char *key, const char *value) {
    setting_row_write(&self->db, key, value);
}

bool fork_add_file(world_fork *self, file_path file, const buffer *contents, failure *why) {
    self->folder.extra_file = file;
    return file_write(file.text, contents->bytes, contents->size, why);
}

// One whose file is lost is left behind.
static bool copy_clips(world_fork *self, failure *why) {
    database *db = &self->db;
    if (!self->def.keeps_clips) database_run(db, "DELETE FROM clips");
    for (int64_t id = 0; (id = database_run(db, "SELECT min(id) FROM clips WHERE id > ?1", sql_int(id)));) {
        checkpoint_file file;
        bool sound = archived_open((archive_place){db, self->def.from}, ARCHIVED_CLIP, id, &file);
        bool copied = sound && archived_copy(self->def.into, ARCHIVED_CLIP, id, file.stream, why);
        checkpoint_file_close(&file);
        if (sound && !copied) return false;
        if (!sound) database_run(db, "DELETE FROM clips WHERE id = ?1", sql_int(id));
    }
    return true;
}

static bool write_checkpoint(world_fork *self, checkpoint *written, failure *why) {
    sim_snapshot *snapshot = sim_snapshot_take(self->world, NULL);
    size_t count;
    const sim_column *columns = sim_snapshot_columns(snapshot, &count);
    checkpoint_writer *file =
        checkpoint_write_begin(folder_checkpoint(self->def.into, written->id).text, columns, count, why);
    while (file && checkpoint_write_more(file)) continue;
    bool done = file && checkpoint_write_end(file, written, why);
    sim_snapshot_destroy(snapshot);
    return done;
}

static bool save(world_fork *self, failure *why) {
    database *db = &self->db;
    sim_summary summary = sim_summarise(self->world);
    checkpoint first = {1, summary.tick, summary.inputs, SIM_RULES_VERSION, .state_version = SIM_STATE_VERSION};
    if (!copy_clips(self, why) || !write_checkpoint(self, &first, why)) return false;
    utc_text now = utc_text_of(time(NULL));
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, summary.seed);
    database_script(db,
                    "DELETE FROM journal; DELETE FROM command_results; DELETE FROM journal_files; DELETE FROM moments");
    database_run(db, "UPDATE world SET seed = ?1, fish = ?2, tick = ?3", sql_text(seed), sql_int(summary.fish),
                 sql_int(summary.tick));
    checkpoint_list_write(db, &first, 0, now.text);
    batch_add_progress(&self->changes, self->world);
    self->changes.position = position_of(self->world);
    self->changes.fingerprint = sim_fingerprint(self->world);
    batch_write(&self->changes, db, now.text);
    return true;
}

bool fork_end(world_fork *self, bool complete, failure *why) {
    complete = complete && save(self, why);
    if (self->db.handle)
        complete = database_copy_end(&self->db, folder_database(self->def.into).text, complete, complete ? why : NULL);
    new_folder_release(&self->folder, complete);
    sim_destroy(self->world);
    batch_free(&self->changes);
    free(self);
    return complete;
}
