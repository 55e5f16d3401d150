#include "server/store/recovery.h"

#include "common/log.h"
#include "common/resource_limits.h"
#include "server/store/replay.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

const char *const store_recovery_names[STORE_RECOVERY_COUNT] = {"none", "exact", "lossy"};

typedef struct {
    database *db;
    const store_def *def;
    batch *staged;
    store_opening *opening;
    recovery *result;

    world_position saved;
    buffer journal;    // since the checkpoint that was loaded
    file_path damaged; // empty, or a newer checkpoint that was passed over
} recovery_work;

__attribute__((format(printf, 2, 3))) static void warn(store_opening *opening, const char *format, ...) {
    size_t used = strlen(opening->warning);
    if (used > 0 && used + 1 < sizeof opening->warning) opening->warning[used++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(opening->warning + used, sizeof opening->warning - used, format, arguments);
    va_end(arguments);
}

// Past a container's limit no allocation fails: the kernel kills the process, so the cause must be logged beforehand.
static void warn_if_memory_is_short(int64_t fish) {
    // The peak of `shoald simulate --data`, measured from 300 to 400,000 fish. Viewers add to it.
    const double base_mb = 12, mb_per_fish = 610e-6;
    double needed_mb = base_mb + mb_per_fish * (double)fish, limit_mb = resource_limits_read("").memory_bytes / 1e6;
    if (needed_mb > limit_mb)
        log_warning("a world of %" PRId64 " fish needs at least %.0f MB, and the memory limit is %.0f MB: "
                    "raise it, or shoald will be killed when it runs out of memory",
                    fish, needed_mb, limit_mb);
}

static bool create(recovery_work *work, failure *why) {
    const store_def *def = work->def;
    warn_if_memory_is_short(def->new_world.fish);
    sim_world *world = work->opening->world = sim_create(&def->new_world, why);
    if (!world || !sim_use_engine(world, &def->engine, why)) return false;
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, def->new_world.seed);
    batch_add_values(work->staged, CHANGE_CREATION, position_of(world).tick, def->new_world.fish, NULL, seed);
    size_t count;
    const sim_record *records = sim_records(world, &count);
    for (size_t i = 0; i < count; i++) batch_add_record(work->staged, CHANGE_RECORD, &records[i]);
    work->opening->created = true;
    return true;
}

// Replaces the opening's world. After a failure, `file` says why.
static bool load(recovery_work *work, const checkpoint *listed, checkpoint_file *file) {
    sim_world **world = &work->opening->world;
    if (*world) sim_destroy(*world);
    checkpoint_file_open(file, work->def->folder, listed);
    *world = checkpoint_file_load(file);
    checkpoint_file_close(file);
    return *world && sim_use_engine(*world, &work->def->engine, &file->why);
}

static bool refuse_for(const checkpoint_file *file, failure *why) {
    return fail(why, file->why.code, "%s", file->why.message);
}

static bool load_newest_sound(recovery_work *work, failure *why) {
    checkpoint *usable = work->result->usable;
    size_t count = checkpoint_list_read(work->db, usable);
    if (count == 0) return fail(why, FAILURE_UNAVAILABLE, "%s lists no checkpoint: restore a backup", work->db->file);
    work->result->next_checkpoint_id = usable[0].id + 1;
    checkpoint_file newest, older;
    if (load(work, &usable[0], &newest)) return true;
    if (!newest.lost) return refuse_for(&newest, why);
    if (count > 1 && load(work, &usable[1], &older)) {
        warn(work->opening, "Resumed from the older checkpoint, because %s.", newest.why.message);
        work->damaged = newest.path;
        usable[0] = usable[1];
        usable[1] = (checkpoint){0};
        return true;
    }
    if (count > 1 && !older.lost) return refuse_for(&older, why);
    return fail(
        why, FAILURE_UNAVAILABLE,
        "no checkpoint can be read (%s). Rebuild the world in a new folder with `shoald fork`, or fill an empty "
        "folder from a backup with `shoald restore`",
        newest.why.message);
}

static bool has_lasting_effect(sim_input_kind kind) {
    return kind == SIM_INPUT_PLACE || kind == SIM_INPUT_REMOVE || kind == SIM_INPUT_PRESET || kind == SIM_INPUT_SET ||
           kind == SIM_INPUT_SCHEDULE || kind == SIM_INPUT_RENAME;
}

// The world goes on from its checkpoint with the operator's lasting changes, and the history keeps every row: species
// that the world lacks are closed, and those that it still has live again.
static void recover_lossily(recovery_work *work, const failure *reason) {
    store_opening *opening = work->opening;
    uint64_t tick = work->saved.tick, checkpoint_tick = position_of(opening->world).tick;
    sim_skip_ahead(opening->world, tick, work->saved.species_total + 1);
    const journal_entry *entries = (const journal_entry *)work->journal.bytes;
    for (size_t i = 0; i < work->journal.size / sizeof *entries; i++)
        if (has_lasting_effect(entries[i].input.kind)) sim_apply(opening->world, &entries[i].input, NULL, NULL);
    batch_add_values(work->staged, CHANGE_LOSSY, tick, 0, NULL, NULL);
    batch_add_progress(work->staged, opening->world);

    opening->recovery = STORE_RECOVERY_LOSSY;
    opening->lost_ticks = tick > checkpoint_tick ? tick - checkpoint_tick : 0;
    char detail[96];
    snprintf(detail, sizeof detail, "the %" PRIu64 " ticks since the last checkpoint could not be replayed",
             opening->lost_ticks);
    batch_add_happening(work->staged, tick, "recovery", SIM_SOURCE_SERVER, detail);
    warn(opening, "The world goes on from tick %" PRIu64 "'s state, because %s: %s.", checkpoint_tick, detail,
         reason->message);
}

static bool replays_exactly(recovery_work *work, const checkpoint *base, failure *reason) {
    uint64_t fingerprint = checkpoint_is_current(base) ? position_read_fingerprint(work->db) : NO_FINGERPRINT;
    return replay_to(&work->journal, work->opening->world, work->saved, fingerprint, reason) &&
           replay_compare_species(work->db, work->opening->world, reason);
}

static bool resume(recovery_work *work, failure *why) {
    warn_if_memory_is_short(database_run(work->db, "SELECT fish FROM world"));
    if (!load_newest_sound(work, why)) return false;
    recovery *result = work->result;
    const checkpoint base = result->usable[0];
    journal_read(work->db, base.inputs, &work->journal);
    bool behind = base.tick != work->saved.tick || base.inputs != work->saved.inputs;
    failure reason;
    if (behind && !checkpoint_has_current_rules(&base)) {
        fail(&reason, FAILURE_UNAVAILABLE, "the rules of the simulation have changed");
        recover_lossily(work, &reason);
    } else if (replays_exactly(work, &base, &reason)) {
        work->opening->recovery = STORE_RECOVERY_EXACT;
        work->opening->replayed_ticks = work->saved.tick - base.tick;
    } else {
        checkpoint_file file;
        if (!load(work, &base, &file)) return refuse_for(&file, why);
        recover_lossily(work, &reason);
    }
    assert(position_of(work->opening->world).tick >= work->saved.tick);
    assert(position_of(work->opening->world).species_total >= work->saved.species_total);

    // A checkpoint stands for the rules of all the journal after it, so new rules need a new one before any commit.
    if (work->opening->recovery == STORE_RECOVERY_LOSSY || !checkpoint_has_current_rules(&base))
        memset(result->usable, 0, sizeof result->usable);
    result->wants_checkpoint = behind || *work->damaged.text || !checkpoint_is_current(&result->usable[0]);
    return true;
}

bool recovery_run(database *db, const store_def *def, batch *staged, store_opening *opening, recovery *result,
                  failure *why) {
    *result = (recovery){.next_checkpoint_id = 1, .wants_checkpoint = true};
    recovery_work work = {.db = db, .def = def, .staged = staged, .opening = opening, .result = result};
    database_begin(db, DATABASE_READ);
    bool recovered;
    if (position_read(db, &work.saved))
        recovered = resume(&work, why);
    else if (folder_newest_checkpoint(def->folder) > 1) // the first may be from a creation that was cut short
        recovered = fail(why, FAILURE_UNAVAILABLE,
                         "%s holds no world, but there are checkpoints beside it: "
                         "restore a backup into an empty folder",
                         db->file);
    else
        recovered = create(&work, why);
    buffer_free(&work.journal);
    if (!database_end(db, why) || !recovered) return false;
    if (*work.damaged.text && rename(work.damaged.text, path_with(work.damaged.text, ".damaged").text) == 0)
        warn(opening, "The damaged checkpoint is kept as *.damaged.");
    return true;
}
