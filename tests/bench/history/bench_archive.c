// What the archive and clips cost, as shares of the processor time of the ticks in the same run.
//
//   bench_archive FOLDER [FISH [MINUTES]]
//
// The world has default settings and 16 viewers' foci, each of which the journal takes once a second.
#include "common/clock.h"
#include "server/app/clips/recorder.h"

#include <stdio.h>
#include <stdlib.h>

enum { VIEWERS = 16, MINUTE = 60 * SIM_TICKS_PER_SECOND };
static const double most_share = 0.03;

static void point_viewers(store *disk, sim_world *world) {
    sim_summary sea = sim_summarise(world);
    for (uint32_t viewer = 0; viewer < VIEWERS; viewer++) {
        vec2 place = {sea.width * (float)((sea.tick + UINT64_C(997) * viewer) % 20000) / 20000, sea.height / 3};
        sim_input focus = {.kind = SIM_INPUT_FOCUS, .actor = viewer + 1, .position = place, .size = 1100};
        store_apply(disk, world, &focus, NULL, NULL);
    }
}

int main(int count, char **arguments) {
    if (count < 2 || count > 4) {
        fputs("usage: bench_archive FOLDER [FISH [MINUTES]]\n", stderr);
        return 2;
    }
    store_def def = {arguments[1], sim_default_world_def(), .checkpoint_seconds = 3600, .archive_bytes = 5000000000};
    if (count > 2) def.new_world.fish = (uint32_t)strtoul(arguments[2], NULL, 10);
    uint64_t ticks = (count > 3 ? strtoull(arguments[3], NULL, 10) : 20) * MINUTE;
    store_opening opening;
    failure why;
    store *disk = store_open(&def, &opening, &why);
    if (!disk) {
        fprintf(stderr, "bench_archive: %s\n", why.message);
        return 1;
    }
    sim_world *world = opening.world;
    recorder *clips = recorder_create(disk);
    double stepping = 0, recording = 0, longest = 0, others_before = clock_processor_seconds() - clock_thread_seconds();
    for (uint64_t tick = 1; tick <= ticks; tick++) {
        if (tick % SIM_TICKS_PER_SECOND == 0) point_viewers(disk, world);
        double began = clock_thread_seconds();
        sim_step(world);
        stepping += clock_thread_seconds() - began;
        store_record_tick(disk, world);
        if (tick % MINUTE == 0) store_checkpoint(disk, world); // as a server does at the usual speed
        began = clock_thread_seconds();
        recorder_watch(clips, world);
        recording += clock_thread_seconds() - began;
        longest = fmax(longest, clock_thread_seconds() - began);
    }
    recorder_destroy(clips);
    uint64_t bytes = store_health_of(disk).archive_bytes;
    if (!store_close(disk, world, &why)) return 1;
    double writing = clock_processor_seconds() - clock_thread_seconds() - others_before;
    printf("%u fish for %llu minutes: the ticks took %.1f s, and the archive holds %.1f MB\n",
           sim_summarise(world).fish, (unsigned long long)(ticks / MINUTE), stepping, (double)bytes / 1e6);
    printf("choosing and recording clips              %5.2f%%; at most %.1f ms in one tick\n",
           100 * recording / stepping, 1e3 * longest);
    printf("the writer, with commits and checkpoints  %5.2f%%\n", 100 * writing / stepping);
    bool holds = recording + writing < most_share * stepping;
    printf("both                                      %5.2f%%; under %.0f%% %s\n",
           100 * (recording + writing) / stepping, 100 * most_share, holds ? "ok" : "MISSED");
    sim_destroy(world);
    return !holds;
}
