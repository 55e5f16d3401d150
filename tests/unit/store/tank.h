// A small stored world in a folder of its own.
#pragma once

#include "common/history/database.h"
#include "common/random.h"
#include "server/store/folder.h"
#include "server/store/store.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    file_path folder;
    uint64_t archive_bytes; // for its next opening
    store *store;
    sim_world *world;
    store_opening opening;
    failure why;
} tank;

// Removes every tank's folder.
void tanks_remove(void);

// An empty folder, not yet opened.
tank tank_empty(void);
sim_world_def tank_world_def(uint64_t seed);
bool tank_try_open(tank *self, sim_world_def def);
// Opens the folder's world, or creates one.
void tank_open(tank *self);
// Opens it, and asserts how it came back.
void tank_resume(tank *self, store_recovery expected);
// Returns the world's hash.
uint64_t tank_close(tank *self);
// A closed tank with two checkpoints and commands between them.
tank tank_aged(uint64_t *hash);

// An input of any kind. Some are ones that a world refuses.
sim_input random_input(random_stream *dice, const sim_world *world);
// Steps it under commands that depend only on the tick. With no store, steps the bare world.
void tank_run(tank *self, int ticks);
void tank_save(tank *self);
void tank_checkpoint(tank *self);
// Waits until saving works.
void tank_await_saving(tank *self);
// A closed tank with a copy of a folder's files.
tank tank_copy_of(const char *folder);
// What a power cut would leave, just after a commit.
tank tank_crash_copy(tank *self);

// Runs one statement on a connection of its own, and returns its first value.
int64_t tank_sql(const tank *self, const char *sql);
// Covers the names and contents of its files, but for the lock and SQLite's shared memory.
uint64_t tank_files_hash(const tank *self);
file_path tank_newest_checkpoint(const tank *self);
// Writes into `to` if it exists, as `cp` does.
void file_copy(const char *from, const char *to);
void folder_remove(const char *folder);
void file_flip_byte(const char *file, uint64_t offset);

#define assert_mentions(text, part) cr_assert(strstr(text, part), "'%s' does not mention '%s'", text, part)
store_verdict assert_verifies(const tank *self);
void assert_crash_loses_nothing(tank *self);
void assert_refused_untouched(tank *self, const char *reason);
