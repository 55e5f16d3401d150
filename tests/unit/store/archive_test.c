// The archive within its budget, and the world without it.
#include "common/memory.h"
#include "server/store/archive/thinning.h"
#include "tests/unit/store/forking.h"

#include <stdlib.h>
#include <unistd.h>

TestSuite(archive, .fini = tanks_remove);

enum { MINUTE = 60 * SIM_TICKS_PER_SECOND, DAY = 24 * 60 * MINUTE, WEEK_SECONDS = 7 * 86400 };
// What the default budget leaves them when clips and the journal take all that they may.
static const uint64_t default_room = 4000000000;

typedef struct {
    kept_moment kept[1024];
    size_t count, most;
    uint64_t longest_replay; // in the last day, in ticks
    int64_t longest_gap;     // in seconds
} invented_past;

static void measure_past(invented_past *self, uint64_t room) {
    uint64_t bytes = 0, now = self->kept[self->count - 1].saved.tick;
    for (const kept_moment *each = self->kept; each < self->kept + self->count; each++) {
        bytes += each->saved.bytes;
        if (each == self->kept) continue;
        uint64_t replay = each->saved.tick - each[-1].saved.tick;
        if (each->saved.tick + DAY > now && replay > self->longest_replay) self->longest_replay = replay;
        if (each->unix_time - each[-1].unix_time > self->longest_gap)
            self->longest_gap = each->unix_time - each[-1].unix_time;
    }
    if (bytes > room) cr_assert_fail("%llu bytes are kept", (unsigned long long)bytes);
    if (self->count > self->most) self->most = self->count;
}

// A checkpoint of 100,000 fish is 9 to 18 MB, as their number goes.
static invented_past *live_a_year(double night_speed, uint64_t room) {
    invented_past *self = memory_zeroed(1, sizeof *self);
    random_stream dice = random_keyed(1, 0, 0, 0);
    for (int64_t id = 1, seconds = 0; seconds < 53 * WEEK_SECONDS; id++) {
        uint64_t tick = (uint64_t)(id - 1) * MOMENT_TICKS + random_below(&dice, 30);
        self->kept[self->count++] =
            (kept_moment){{id, tick, .bytes = 9000000 + random_below(&dice, 9000000)}, .unix_time = seconds};
        self->count = moments_thin(self->kept, self->count, room);
        measure_past(self, room);
        seconds += (int64_t)(540 / (seconds % 86400 < 10 * 3600 ? 1 : night_speed));
    }
    return self;
}

Test(archive, over_a_year_the_last_day_is_ten_minutes_from_a_moment_and_every_week_has_one) {
    const double night_speeds[] = {1, 0.1};
    for (size_t i = 0; i < COUNT_OF(night_speeds); i++) {
        invented_past *year = live_a_year(night_speeds[i], default_room);
        cr_log_info("at most %zu moments, %.2f minutes of replay and %.2f days between two", year->most,
                    (double)year->longest_replay / MINUTE, (double)year->longest_gap / 86400);
        cr_assert_leq(year->longest_replay, 10 * MINUTE);
        cr_assert_leq(year->longest_gap, WEEK_SECONDS);
        cr_assert_eq(year->kept[0].saved.id, 1);
        free(year);
    }
}

Test(archive, a_small_budget_keeps_the_first_moment_and_the_newest_and_spreads_the_rest) {
    invented_past *year = live_a_year(1, 300000000);
    cr_assert(year->kept[0].saved.id == 1 && year->kept[year->count - 1].unix_time > 53 * WEEK_SECONDS - 600);
    cr_assert_gt(year->count, 15);
    cr_assert_lt(year->longest_gap, 20 * WEEK_SECONDS);
    free(year);
}

static uint64_t bytes_on_disk(const tank *self) {
    file_path folder = path_with(self->folder.text, "/archive/");
    uint64_t bytes = 0;
    DIR *listing = opendir(folder.text);
    for (struct dirent *entry; listing && (entry = readdir(listing));)
        if (entry->d_type == DT_REG) bytes += file_size(path_with(folder.text, entry->d_name).text);
    if (listing) closedir(listing);
    return bytes;
}

static void keep_clip(tank *self, float merit, size_t bytes) {
    uint64_t tick = sim_summarise(self->world).tick;
    store_clip clip = {"attack", .tick = tick, .first_tick = tick, .last_tick = tick, .merit = merit};
    memset(buffer_reserve(&clip.recording, bytes), (int)merit, bytes);
    clip.recording.size = bytes;
    store_keep_clip(self->store, &clip);
    tank_step(self, 1);
    tank_settle(self);
}

Test(archive, the_most_notable_clips_are_kept_and_go_with_a_fork_if_they_are_its_past) {
    enum { BUDGET = 4000000, CLIP_BYTES = 190000 };
    tank self = tank_with_archive(BUDGET);
    const float merits[] = {2, 12, 1, 6, 3, 1};
    for (size_t i = 0; i < COUNT_OF(merits); i++) keep_clip(&self, merits[i], CLIP_BYTES);
    tank_close(&self);
    cr_assert_eq(tank_sql(&self, "SELECT group_concat(id, '') FROM clips"), 245);

    int recording = store_open_recording(self.folder.text, 4, &self.why);
    uint8_t byte = 0;
    cr_assert(pread(recording, &byte, 1, CLIP_BYTES - 1) == 1 && byte == 6);
    close(recording);
    cr_assert(store_open_recording(self.folder.text, 1, &self.why) < 0 && self.why.code == FAILURE_NOT_FOUND);

    forked made = tank_try_fork_at(&self, FIRST_TICK + 3);
    cr_assert_eq(tank_sql(&made.tank, "SELECT group_concat(id, '') FROM clips"), 24);
    cr_assert_eq(bytes_on_disk(&made.tank), 2 * CLIP_BYTES);
    file_flip_byte(path_with(self.folder.text, "/archive/clip-00000004.msgpack").text, 5);
    cr_assert_lt(store_open_recording(self.folder.text, 4, &self.why), 0);
    assert_mentions(self.why.message, "lost or damaged");
}

Test(archive, a_lower_budget_thins_it_at_the_next_start_and_none_empties_it) {
    tank self = tank_with_archive(100 << 20);
    tank_run(&self, TICKS_TO_MOMENT + 10);
    tank_close(&self);
    cr_assert_eq(tank_sql(&self, "SELECT count(*) FROM moments"), 2);
    const uint64_t budgets[] = {bytes_on_disk(&self) * 3 / 4, 1000, 0};
    for (size_t i = 0; i < COUNT_OF(budgets); i++) {
        self.archive_bytes = budgets[i];
        tank_resume(&self, STORE_RECOVERY_EXACT);
        tank_run(&self, 20);
        tank_close(&self);
        cr_assert_leq(bytes_on_disk(&self), budgets[i]);
        cr_assert_eq(tank_sql(&self, "SELECT count(*) FROM moments"), i == 0);
    }
    cr_assert_gt(tank_sql(&self, "SELECT min(number) FROM journal"),
                 tank_sql(&self, "SELECT min(inputs) FROM checkpoints"));
}

Test(archive, the_world_is_saved_while_the_archive_cannot_be_written_and_it_starts_again_afterwards) {
    tank self = tank_with_archive(100 << 20);
    tank_run(&self, 50);
    tank_settle(&self);
    file_path folder = path_with(self.folder.text, "/archive");
    folder_remove(folder.text);
    file_copy(folder_lock_file(self.folder.text).text, folder.text);
    tank_run(&self, TICKS_TO_MOMENT);
    keep_clip(&self, 1, 100);
    cr_assert(store_accepts(self.store, NULL));
    cr_assert_eq(tank_sql(&self, "SELECT count(*) FROM clips"), 0);

    remove(folder.text);
    tank_run(&self, 50);
    tank_settle(&self);
    tank_step(&self, 1);
    uint64_t tick = sim_summarise(self.world).tick, hash = sim_hash(self.world);
    tank_step(&self, 1);
    tank_close(&self);
    tank_resume(&self, STORE_RECOVERY_EXACT);
    tank_run(&self, 50);
    tank_close(&self);
    cr_assert_eq(tank_sql(&self, "SELECT count(*) FROM moments"), 1, "what is lost is no longer listed");
    assert_forks_to(&self, tick, hash);
}

Test(archive, a_lossy_recovery_parts_the_journal_and_both_sides_stay_within_reach) {
    tank self = tank_with_archive(100 << 20);
    tank_run(&self, 50);
    tank_step(&self, 1);
    uint64_t before = sim_summarise(self.world).tick, hash_before = sim_hash(self.world);
    tank_step(&self, 1);
    tank_settle(&self);
    tank_run(&self, 50);
    tank crashed = tank_crash_copy(&self);
    tank_close(&self);
    tank_sql(&crashed, "UPDATE world SET fingerprint = 1");
    crashed.archive_bytes = self.archive_bytes;
    tank_resume(&crashed, STORE_RECOVERY_LOSSY);
    tank_run(&crashed, 50);
    tank_step(&crashed, 1);
    uint64_t after = sim_summarise(crashed.world).tick, hash_after = sim_hash(crashed.world);
    for (int i = 0; i < 2; i++) {
        tank_step(&crashed, 5);
        tank_settle(&crashed);
    }
    tank_close(&crashed);
    cr_assert_eq(tank_sql(&crashed, "SELECT group_concat(follows + 1, '') FROM moments"), 11);
    assert_forks_to(&crashed, before, hash_before);
    assert_forks_to(&crashed, after, hash_after);
}

Test(archive, a_paused_world_whose_viewers_go_on_pointing_keeps_its_database_small) {
    enum { INPUTS = 21000 };
    tank self = tank_with_archive(100 << 20);
    for (int i = 0; i < INPUTS; i++)
        store_apply(self.store, self.world,
                    &(sim_input){.kind = SIM_INPUT_FOCUS, .position = {(float)(i % 700), 9}, .size = 50}, NULL, NULL);
    tank_step(&self, 1);
    uint64_t hash = sim_hash(self.world);
    for (int i = 0; i < 3; i++) {
        tank_step(&self, 1);
        tank_settle(&self);
    }
    tank_close(&self);
    cr_assert_eq(tank_sql(&self, "SELECT count(*) FROM journal"), 0);
    assert_forks_to(&self, FIRST_TICK + 1, hash);
}
