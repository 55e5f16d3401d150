#include "server/store/replay.h"

#include <inttypes.h>

bool replay_step_to(sim_world *world, uint64_t tick, const replay_watcher *watcher, failure *why) {
    for (uint64_t now = position_of(world).tick; now < tick; now++) {
        sim_step(world);
        if (watcher && !watcher->go_on(watcher->context, world))
            return fail(why, FAILURE_UNAVAILABLE, "interrupted at tick %" PRIu64, now + 1);
    }
    return true;
}

bool replay_entry(const journal_entry *entry, sim_world *world, const replay_watcher *watcher, failure *why) {
    world_position now = position_of(world);
    if (entry->number <= now.inputs) return true;
    if (entry->number > now.inputs + 1)
        return fail(why, FAILURE_UNAVAILABLE, "the journal lacks input %" PRIu64, now.inputs + 1);
    if (entry->tick < now.tick)
        return fail(why, FAILURE_UNAVAILABLE, "input %" PRIu64 " of the journal is out of order", entry->number);
    return replay_step_to(world, entry->tick, watcher, why) &&
           (sim_apply(world, &entry->input, NULL, why) ||
            fail(why, FAILURE_UNAVAILABLE, "input %" PRIu64 " of the journal is refused on replay: %s", entry->number,
                 why->message));
}

static bool apply_entries(const buffer *journal, sim_world *world, world_position target, failure *why) {
    const journal_entry *all = (const journal_entry *)journal->bytes;
    if (!journal_check_complete(journal, position_of(world).inputs, target.inputs, why)) return false;
    for (size_t i = 0; i < journal->size / sizeof *all && all[i].number <= target.inputs; i++) {
        if (all[i].tick > target.tick)
            return fail(why, FAILURE_UNAVAILABLE, "input %" PRIu64 " of the journal is out of order", all[i].number);
        if (!replay_entry(&all[i], world, NULL, why)) return false;
    }
    return replay_step_to(world, target.tick, NULL, why);
}

bool replay_to(const buffer *journal, sim_world *world, world_position target, uint64_t fingerprint, failure *why) {
    if (!apply_entries(journal, world, target, why)) return false;
    world_position reached = position_of(world);
    if (!position_equals(reached, target))
        return fail(why, FAILURE_UNAVAILABLE,
                    "replay gives %u animals and %u species by tick %" PRIu64 ", not %u and %u", reached.population,
                    reached.species_total, target.tick, target.population, target.species_total);
    return fingerprint == NO_FINGERPRINT || sim_fingerprint(world) == fingerprint ||
           fail(why, FAILURE_UNAVAILABLE, "replay gives the right counts by tick %" PRIu64 ", but another fingerprint",
                target.tick);
}

bool replay_compare_species(database *db, const sim_world *world, failure *why) {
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
