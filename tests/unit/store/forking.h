// Tanks with an archive, and forks of them.
#pragma once

#include "server/store/archive/archive.h"
#include "server/store/fork/fork.h"
#include "tests/unit/store/tank.h"

// Its second moment comes after this many ticks.
enum { TICKS_TO_MOMENT = 400, FIRST_TICK = MOMENT_TICKS - TICKS_TO_MOMENT };

tank tank_with_archive(uint64_t archive_bytes);
// Blocks until the archive has dealt with all that has happened so far.
void tank_settle(tank *self);
// Steps it with no commands.
void tank_step(tank *self, uint64_t ticks);

typedef struct {
    bool made;
    tank tank; // closed; `why` has any refusal
    fork_report report;
    uint64_t hash;
} forked;

// `def` needs neither its folders nor a watcher.
forked tank_try_fork(const tank *from, fork_def def);
forked tank_try_fork_at(const tank *from, uint64_t tick);
// Asserts that it is made, has that hash, and verifies.
forked assert_forks_to(const tank *from, uint64_t tick, uint64_t hash);
