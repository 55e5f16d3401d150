#include "server/store/recovery.h"

#include "server/store/folder.h"

#include <stdarg.h>
#include <string.h>

__attribute__((format(printf, 2, 3))) static void warn(store_opening *opening, const char *format, ...) {
    size_t used = strlen(opening->warning);
    if (used > 0 && used + 1 < sizeof opening->warning) opening->warning[used++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(opening->warning + used, sizeof opening->warning - used, format, arguments);
    va_end(arguments);
}

bool recovery_replay(const buffer *journal, sim_world *world, world_position target, failure *why) {
    if (!journal_replay(journal, world, target.tick, target.inputs, why)) return false;
    world_position reached = position_of(world);
    return position_equals(reached, target) ||
           fail(why, FAILURE_UNAVAILABLE, "replay gives %u animals and %u species by tick %llu, not %u and %u",
                reached.population, reached.species_total, (unsigned long long)target.tick, target.population,
                target.species_total);
}

bool recovery_compare_species(database *db, const sim_world *world, failure *why) {
    int64_t living = 0;
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = sim_species_in_slot(world, slot);
        if (!species || species->population == 0) continue;
        living++;
        if (!database_run(db, "SELECT 1 FROM species WHERE id = ?1 AND born_tick = ?2 AND extinct_tick IS NULL",
                          sql_int(species->id), sql_int(species->born_tick)))
            return fail(why, FAILURE_UNAVAILABLE, "species %u lives in the world but not in the history", species->id);
    }
    int64_t recorded = database_run(db, "SELECT count(*) FROM species WHERE extinct_tick IS NULL");
    return recorded == living ||
           fail(why, FAILURE_UNAVAILABLE, "the history has %lld living species and the world %lld", (long long)recorded,
                (long long)living);
}

static bool create(const store_def *def, batch *staged, store_opening *opening, failure *why) {
    sim_world *world = opening->world = sim_create(&def->new_world, why);
    if (!world || !sim_use_engine(world, &def->engine, why)) return false;
    char seed[24];
    snprintf(seed, sizeof seed, "%llu", (unsigned long long)def->new_world.seed);
    batch_add_note(staged, CHANGE_CREATION, position_of(world).tick, def->new_world.fish, NULL, seed);
    size_t count;
    const sim_record *records = sim_records(world, &count);
    for (size_t i = 0; i < count; i++) batch_add_record(staged, CHANGE_RECORD, &records[i]);
    opening->created = true;
    return true;
}

static sim_world *load(const char *folder, const checkpoint *wanted, failure *why) {
    FILE *stream = fopen(folder_checkpoint(folder, wanted->id).text, "rbe");
    sim_world *world = checkpoint_load(stream, wanted, why);
    if (stream) fclose(stream);
    return world;
}

// A damaged checkpoint is set aside only once an older one has proved sound, so that a refusal changes nothing.
static bool load_newest_sound(database *db, const char *folder, store_opening *opening, recovery *result,
                              failure *why) {
    checkpoint listed[CHECKPOINTS_KEPT];
    size_t count = checkpoint_list(db, listed), sound = 0;
    if (count == 0) return fail(why, FAILURE_UNAVAILABLE, "%s lists no checkpoint: restore a backup", db->file);
    failure faults[CHECKPOINTS_KEPT];
    while (sound < count && !(opening->world = load(folder, &listed[sound], &faults[sound]))) sound++;
    file_path newest = folder_checkpoint(folder, listed[0].id);
    if (sound == count)
        return fail(why, FAILURE_UNAVAILABLE,
                    "no checkpoint can be read (%s: %s). Fill an empty folder from a backup with `shoald restore`",
                    newest.text, faults[0].message);
    result->base = listed[sound];
    result->next_checkpoint_id = listed[0].id + 1;
    result->wants_checkpoint = sound > 0;
    if (sound == 0) return true;
    warn(opening, "Resumed from the older checkpoint, because %s is damaged: %s.", newest.text, faults[0].message);
    if (rename(newest.text, path_with(newest.text, ".damaged").text) == 0) warn(opening, "It is kept as *.damaged.");
    return true;
}

static bool lasts(sim_input_kind kind) {
    return kind == SIM_INPUT_PLACE || kind == SIM_INPUT_REMOVE || kind == SIM_INPUT_PRESET || kind == SIM_INPUT_SET ||
           kind == SIM_INPUT_SCHEDULE || kind == SIM_INPUT_RENAME;
}

// Where replay cannot be exact, the world goes on from its checkpoint with the operator's lasting changes, and the
// history keeps every row: species that the world lacks are closed, and those that it still has live again.
static void skip_ahead(const buffer *journal, sim_world *world, world_position saved, batch *staged) {
    sim_skip_ahead(world, saved.tick, saved.species_total + 1);
    const journal_entry *entries = (const journal_entry *)journal->bytes;
    for (size_t i = 0; i < journal->size / sizeof *entries; i++)
        if (lasts(entries[i].input.kind)) sim_apply(world, &entries[i].input, NULL, NULL);
    batch_add_note(staged, CHANGE_LOSS, saved.tick, 0, NULL, NULL);
    batch_add_progress(staged, world);
}

static bool catch_up(database *db, const store_def *def, const buffer *journal, world_position saved, batch *staged,
                     store_opening *opening, recovery *result, failure *why) {
    const checkpoint base = result->base;
    bool behind = base.tick != saved.tick || base.inputs != saved.inputs;
    failure reason;
    if (base.rules != SIM_RULES_VERSION) {
        fail(&reason, FAILURE_UNAVAILABLE, "the rules of the simulation have changed");
    } else if (recovery_replay(journal, opening->world, saved, &reason) &&
               recovery_compare_species(db, opening->world, &reason)) {
        opening->replayed_ticks = saved.tick - base.tick;
        result->wants_checkpoint |= behind;
        return true;
    } else {
        sim_destroy(opening->world);
        opening->world = load(def->folder, &base, why);
        if (!opening->world || !sim_use_engine(opening->world, &def->engine, why)) return false;
    }
    skip_ahead(journal, opening->world, saved, staged);
    result->base = (checkpoint){0};
    result->wants_checkpoint = true;
    if (!behind && base.rules != SIM_RULES_VERSION) return true; // an upgrade after a clean stop loses nothing
    char detail[96];
    snprintf(detail, sizeof detail, "the %llu ticks since the last checkpoint could not be replayed",
             (unsigned long long)(saved.tick - base.tick));
    batch_add_happening(staged, saved.tick, "recovery", SIM_SOURCE_SERVER, detail);
    warn(opening, "The world goes on from tick %llu's state, because %s: %s.", (unsigned long long)base.tick, detail,
         reason.message);
    return true;
}

static bool resume(database *db, const store_def *def, world_position saved, batch *staged, store_opening *opening,
                   recovery *result, failure *why) {
    if (!load_newest_sound(db, def->folder, opening, result, why) || !sim_use_engine(opening->world, &def->engine, why))
        return false;
    buffer journal = {0};
    journal_read(db, result->base.inputs, &journal);
    bool resumed = catch_up(db, def, &journal, saved, staged, opening, result, why);
    buffer_free(&journal);
    return resumed;
}

bool recovery_run(database *db, const store_def *def, batch *staged, store_opening *opening, recovery *result,
                  failure *why) {
    *result = (recovery){.next_checkpoint_id = 1, .wants_checkpoint = true};
    database_begin(db, DATABASE_READ);
    world_position saved;
    bool recovered;
    if (position_read(db, &saved))
        recovered = resume(db, def, saved, staged, opening, result, why);
    else if (folder_newest_checkpoint(def->folder) > 1) // the first may be from a creation that was cut short
        recovered = fail(why, FAILURE_UNAVAILABLE,
                         "%s holds no world, but there are checkpoints beside it: "
                         "restore a backup into an empty folder",
                         db->file);
    else
        recovered = create(def, staged, opening, why);
    return database_end(db, why) && recovered;
}
