#include "common/memory.h"
#include "server/store/folder.h"
#include "server/store/recovery.h"
#include "server/store/saved_world.h"
#include "server/store/schema.h"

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

static sim_world *load(const saved_world *saved, size_t index, const char *folder, failure *why) {
    sim_world *world = checkpoint_load(saved->files[index], &saved->checkpoints[index], why);
    if (!world)
        fail(why, FAILURE_UNAVAILABLE, "%s is damaged: %s",
             folder_checkpoint(folder, saved->checkpoints[index].id).text, why->message);
    return world;
}

static bool meets_newest(const saved_world *saved, const buffer *journal, sim_world *world, const char *folder,
                         failure *why) {
    sim_world *newest = load(saved, 0, folder, why);
    if (!newest) return false;
    uint64_t hash = sim_hash(newest);
    world_position target = position_of(newest);
    sim_destroy(newest);
    return recovery_replay(journal, world, target, why) &&
           (sim_hash(world) == hash ||
            fail(why, FAILURE_UNAVAILABLE, "replay from the older checkpoint differs from the newer, at tick %llu",
                 (unsigned long long)target.tick));
}

static bool check_replay(saved_world *saved, const char *folder, const sim_engine *engine, store_verdict *verdict,
                         failure *why) {
    size_t oldest = saved->checkpoint_count - 1;
    const checkpoint *first = &saved->checkpoints[oldest];
    if (first->rules != SIM_RULES_VERSION)
        return fail(why, FAILURE_UNAVAILABLE,
                    "the world was saved under other rules of the simulation, so this release cannot replay it: "
                    "start and stop shoald once, then verify");
    sim_world *world = load(saved, oldest, folder, why);
    if (!world) return false;
    buffer journal = {0};
    journal_read(&saved->db, first->inputs, &journal);
    bool exact =
        sim_use_engine(world, engine, why) && (oldest == 0 || meets_newest(saved, &journal, world, folder, why)) &&
        recovery_replay(&journal, world, saved->position, why) && recovery_compare_species(&saved->db, world, why);
    *verdict = (store_verdict){.checkpoints = saved->checkpoint_count,
                               .first_tick = first->tick,
                               .last_tick = saved->position.tick,
                               .inputs = saved->position.inputs - first->inputs,
                               .species = saved->position.species_total,
                               .hash = sim_hash(world)};
    buffer_free(&journal);
    sim_destroy(world);
    return exact;
}

bool store_verify(const char *folder, const sim_engine *engine, store_verdict *verdict, failure *why) {
    saved_world saved;
    if (!saved_world_open(&saved, folder, why)) return false;
    bool sound = check_history(&saved.db, why) && check_replay(&saved, folder, engine, verdict, why);
    return saved_world_close(&saved, why) && sound;
}
