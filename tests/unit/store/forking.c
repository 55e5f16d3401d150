#include "tests/unit/store/forking.h"

#include <inttypes.h>

tank tank_with_archive(uint64_t archive_bytes) {
    tank self = tank_empty();
    self.archive_bytes = archive_bytes;
    sim_world_def def = tank_world_def(1);
    def.first_tick = FIRST_TICK;
    cr_assert(tank_try_open(&self, def), "%s", self.why.message);
    return self;
}

// The writer tends the archive after a checkpoint, and before its next commit.
void tank_settle(tank *self) {
    tank_checkpoint(self);
    store_keep_result(self->store, "settling", "");
    tank_save(self);
}

void tank_step(tank *self, uint64_t ticks) {
    for (; ticks > 0; ticks--) {
        sim_step(self->world);
        store_record_tick(self->store, self->world);
    }
}

static bool always(void *context, const sim_world *world) {
    (void)context, (void)world;
    return true;
}

forked tank_try_fork(const tank *from, fork_def def) {
    forked result = {.tank = tank_empty()};
    def.from = from->folder.text;
    def.into = result.tank.folder.text;
    def.watcher.go_on = always;
    world_fork *made = fork_begin(&def, &result.report, &result.tank.why);
    if (made) result.hash = sim_hash(fork_world(made));
    result.made = made && fork_end(made, true, &result.tank.why);
    return result;
}

forked tank_try_fork_at(const tank *from, uint64_t tick) {
    char at[24];
    snprintf(at, sizeof at, "%" PRIu64, tick);
    return tank_try_fork(from, (fork_def){.at = at, .keeps_clips = true});
}

forked assert_forks_to(const tank *from, uint64_t tick, uint64_t hash) {
    forked result = tank_try_fork_at(from, tick);
    cr_assert(result.made, "at tick %" PRIu64 ": %s", tick, result.tank.why.message);
    cr_assert_eq(result.hash, hash, "at tick %" PRIu64, tick);
    cr_assert_eq(assert_verifies(&result.tank).hash, hash);
    return result;
}
