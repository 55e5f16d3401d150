#include "server/store/verify.h"

#include "common/memory.h"
#include "server/store/replay.h"
#include "server/store/saved_world.h"
#include "server/store/schema.h"

#include <inttypes.h>
#include <string.h>

// Each query finds a row that breaks its rule.
static const struct {
    const char *fault, *query;
} invariants[] = {
    {"has a parent that is missing or was not born before it",
     "SELECT s.id FROM species s LEFT JOIN species a ON a.id = s.parent_a LEFT JOIN species b ON b.id = s.parent_b"
     " WHERE (s.parent_a IS NOT NULL AND (a.id < s.id AND a.born_tick <= s.born_tick) IS NOT TRUE)"
     " OR (s.parent_b IS NOT NULL AND (b.id < s.id AND b.born_tick <= s.born_tick) IS NOT TRUE)"},
    {"is extinct with members, or alive with none",
     "SELECT id FROM species WHERE (extinct_tick IS NOT NULL) <> (population = 0)"},
    {"has an extinction with no cause, or before its birth",
     "SELECT id FROM species WHERE extinct_tick < born_tick OR (extinct_tick IS NULL) <> (extinction_cause IS NULL)"},
    {"has no genome", "SELECT id FROM species WHERE id NOT IN (SELECT species_id FROM species_details)"},
    {"is beyond the world's count", "SELECT id FROM species WHERE id > (SELECT species_total FROM world)"},
    {"is missing", "SELECT id - 1 FROM species WHERE id > 1 AND id - 1 NOT IN (SELECT id FROM species)"
                   " UNION ALL SELECT species_total FROM world WHERE species_total NOT IN (SELECT id FROM species)"},
    {"is in the census but not among the species",
     "SELECT species_id FROM census WHERE species_id NOT IN (SELECT id FROM species)"},
    {"has an origin that does not fit its parents",
     "SELECT id FROM species WHERE origin <> 'visitor'"
     " AND origin <> iif(parent_a IS NULL, 'founder', iif(parent_b IS NULL, 'split', 'hybrid'))"},
    {"is said to have been ended by a species that is missing, or lives in spite of it",
     "SELECT id FROM species WHERE extinction_species_id NOT IN (SELECT id FROM species)"
     " OR (extinct_tick IS NULL AND coalesce(extinction_species_id, extinction_food) IS NOT NULL)"},
    {"has a history of traits but is not among the species",
     "SELECT species_id FROM species_samples WHERE species_id NOT IN (SELECT id FROM species)"},
    {"is in a diet but not among the species",
     "SELECT species_id FROM meal_totals WHERE species_id NOT IN (SELECT id FROM species)"
     " UNION ALL SELECT eaten FROM meal_totals WHERE eaten > 0 AND eaten NOT IN (SELECT id FROM species)"},
};

static bool check_history(database *db, failure *why) {
    if (!schema_check_pages(db, true, why)) return false;
    for (size_t i = 0; i < COUNT_OF(invariants); i++) {
        int64_t species = database_run(db, invariants[i].query);
        if (species)
            return fail(why, FAILURE_UNAVAILABLE, "in %s, species %lld %s", db->file, (long long)species,
                        invariants[i].fault);
    }
    return database_ok(db, why);
}

typedef struct {
    saved_world saved;
    buffer journal; // since the older checkpoint
    const sim_engine *engine;
    store_verdict *verdict;
} verification;

static void note_not_compared(verification *self, const checkpoint *from, uint64_t to_tick, const char *what) {
    char *text = self->verdict->not_compared;
    size_t used = strlen(text);
    snprintf(text + used, sizeof self->verdict->not_compared - used, "%sTicks %" PRIu64 " to %" PRIu64 " were %s.",
             used ? " " : "", from->tick, to_tick, what);
}

#define OTHER_RULES "not replayed, because they were saved under other rules of the simulation"
#define COUNTS_ONLY "compared only by their counts, because an older release saved them"

static sim_world *load(verification *self, checkpoint_file *file, failure *why) {
    sim_world *world = checkpoint_file_load(file);
    if (!world) *why = file->why;
    if (!world || sim_use_engine(world, self->engine, why)) return world;
    sim_destroy(world);
    return NULL;
}

static bool replays_to_newer(verification *self, const checkpoint *older, sim_world *world, const sim_world *newer,
                             failure *why) {
    world_position target = position_of(newer);
    if (!checkpoint_has_current_rules(older)) {
        note_not_compared(self, older, target.tick, OTHER_RULES);
        return true;
    }
    self->verdict->first_tick = older->tick;
    self->verdict->inputs += target.inputs - older->inputs;
    if (!replay_to(&self->journal, world, target, NO_FINGERPRINT, why)) return false;
    if (sim_hash(world) == sim_hash(newer)) return true;
    if (checkpoint_is_current(older))
        return fail(why, FAILURE_UNAVAILABLE,
                    "replay from the older checkpoint differs from the newer, at tick %" PRIu64, target.tick);
    // What an upgrade of the state adds begins at each checkpoint, so the two may rightly differ.
    note_not_compared(self, older, target.tick, COUNTS_ONLY);
    return true;
}

static bool check_older(verification *self, const sim_world *newer, failure *why) {
    if (self->saved.checkpoint_count < 2) return true;
    checkpoint_file *older = &self->saved.checkpoints[1];
    sim_world *world = load(self, older, why);
    if (!world) return false;
    bool sound = replays_to_newer(self, &older->listed, world, newer, why);
    sim_destroy(world);
    return sound;
}

// Does what recovery would.
static bool replays_to_last_commit(verification *self, sim_world *world, failure *why) {
    const checkpoint *newest = &self->saved.checkpoints[0].listed;
    world_position target = self->saved.position;
    bool behind = newest->tick != target.tick || newest->inputs != target.inputs;
    if (behind && !checkpoint_has_current_rules(newest)) {
        note_not_compared(self, newest, target.tick, OTHER_RULES ", so the next start will recover lossily");
        self->verdict->recovery = STORE_RECOVERY_LOSSY;
        return true;
    }
    uint64_t fingerprint = checkpoint_is_current(newest) ? position_read_fingerprint(&self->saved.db) : NO_FINGERPRINT;
    if (behind && fingerprint == NO_FINGERPRINT) note_not_compared(self, newest, target.tick, COUNTS_ONLY);
    self->verdict->inputs += target.inputs - newest->inputs;
    return replay_to(&self->journal, world, target, fingerprint, why) &&
           replay_compare_species(&self->saved.db, world, why);
}

static bool check_replay(verification *self, failure *why) {
    saved_world *saved = &self->saved;
    uint64_t first_input = saved->checkpoints[saved->checkpoint_count - 1].listed.inputs;
    journal_read(&saved->db, first_input, &self->journal);
    if (!journal_check_complete(&self->journal, first_input, saved->position.inputs, why)) return false;
    sim_world *world = load(self, &saved->checkpoints[0], why);
    if (!world) return false;
    *self->verdict = (store_verdict){.checkpoints = saved->checkpoint_count,
                                     .first_tick = position_of(world).tick,
                                     .species = saved->position.species_total,
                                     .recovery = STORE_RECOVERY_EXACT};
    bool sound = check_older(self, world, why) && replays_to_last_commit(self, world, why);
    self->verdict->last_tick = position_of(world).tick;
    self->verdict->hash = sim_hash(world);
    sim_destroy(world);
    return sound;
}

bool store_verify(const char *folder, const sim_engine *engine, store_verdict *verdict, failure *why) {
    verification self = {.engine = engine, .verdict = verdict};
    if (!saved_world_open(&self.saved, folder, DATABASE_READ, why)) return false;
    bool sound = check_history(&self.saved.db, why) && check_replay(&self, why);
    buffer_free(&self.journal);
    return saved_world_close(&self.saved, why) && sound;
}
