// Records one viewer's stream, for the TypeScript decoder's tests and benchmarks. The output is a run of msgpack
// maps: `frame`, the message's bytes, and what the C decoder made of it, each list as a bin of doubles, row by row.
#include "protocol/frame/record.h"
#include "tests/rig/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: stream_record wander FISH SEED UPDATES              a viewer and a world that are meddled with\n"
    "       stream_record still FISH SEED UPDATES WIDTH BUDGET  a fixed view of the middle of a settled world\n";

enum { SETTLING_TICKS = 1800, GLANCE_FRAMES = 24 };

#define ADD_ROW(rows, ...) buffer_append(rows, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}))

static void pack_bytes(msgpack_packer *packer, const char *key, const uint8_t *bytes, size_t size) {
    record_pack_text(packer, key);
    msgpack_pack_bin_with_body(packer, bytes, size);
}

static void pack_rows(msgpack_packer *packer, const char *key, buffer *rows) {
    pack_bytes(packer, key, rows->bytes, rows->size);
    buffer_free(rows);
}

static void pack_things(msgpack_packer *packer, const scene *seen) {
    buffer rows = {0};
    for (size_t i = 0; i < seen->animal_count; i++) {
        scene_animal it = seen->animals[i];
        ADD_ROW(&rows, it.id, it.position.x, it.position.y, it.velocity.x, it.velocity.y, it.age, it.near, it.slot,
                it.length, it.tint, it.mood);
    }
    pack_rows(packer, "animals", &rows);
    for (size_t i = 0; i < seen->cluster_count; i++) {
        scene_cluster it = seen->clusters[i];
        ADD_ROW(&rows, it.slot, it.count, it.position.x, it.position.y, it.velocity.x, it.velocity.y, it.spread.x,
                it.spread.y, it.age);
    }
    pack_rows(packer, "clusters", &rows);
    for (size_t i = 0; i < seen->food_count; i++) {
        scene_food it = seen->food[i];
        ADD_ROW(&rows, it.id, it.position.x, it.position.y, it.kind, it.bites);
    }
    pack_rows(packer, "food", &rows);
    for (size_t i = 0; i < seen->object_count; i++) {
        scene_object it = seen->objects[i];
        ADD_ROW(&rows, it.id, it.shape.a.x, it.shape.a.y, it.shape.b.x, it.shape.b.y, it.shape.radius, it.level,
                it.kind);
    }
    pack_rows(packer, "objects", &rows);
}

static void pack_notices(msgpack_packer *packer, const scene *seen) {
    buffer rows = {0};
    ADD_ROW(&rows, (double)seen->tick, seen->speed, seen->daylight, seen->time_of_day, seen->time_of_year);
    pack_rows(packer, "clock", &rows);
    for (size_t slot = 0; slot < LOOK_SLOTS; slot++) {
        const species_look *it = &seen->species[slot];
        ADD_ROW(&rows, it->id, seen->populations[slot], it->hue, it->genes[slot % LOOK_GENES]);
    }
    pack_rows(packer, "species", &rows);
    for (size_t i = 0; i < seen->event_count; i++) {
        const scene_event *it = &seen->events[i];
        ADD_ROW(&rows, it->id, it->position.x, it->position.y, it->radius, (double)it->end_tick);
    }
    pack_rows(packer, "events", &rows);
    pack_bytes(packer, "overview", (const uint8_t *)seen->overview, sizeof seen->overview);
}

static void pack_land(msgpack_packer *packer, const scene *seen) {
    buffer rows = {0};
    for (uint32_t i = 0; i < seen->land.count; i++) ADD_ROW(&rows, seen->land.y[i], seen->land.beds[i]);
    pack_rows(packer, "land", &rows);
    pack_bytes(packer, "plankton", (const uint8_t *)seen->plankton, sizeof seen->plankton);
    pack_bytes(packer, "krill", (const uint8_t *)seen->krill, sizeof seen->krill);
}

// What the scene becomes if its viewer suddenly looks at the whole sea.
static void pack_glance(msgpack_packer *packer, frame_decoder *decoder) {
    frame_decoder_look_at(decoder, (rect){0, 0, INFINITY, INFINITY});
    record_pack_text(packer, "glance");
    msgpack_pack_map(packer, 4);
    pack_things(packer, frame_decoder_scene(decoder));
    frame_decoder_look_at(decoder, (rect){0});
}

static void record_frame(watcher *who) {
    if (!who->frame.bytes) return;
    buffer out = {0};
    msgpack_packer packer = record_packer(&out);
    bool glances = who->frames % GLANCE_FRAMES == 0;
    msgpack_pack_map(&packer, glances ? 13 : 9);
    pack_bytes(&packer, "frame", who->frame.bytes, who->frame.size);
    pack_things(&packer, frame_decoder_scene(who->decoder));
    pack_notices(&packer, frame_decoder_scene(who->decoder));
    if (glances) {
        pack_land(&packer, frame_decoder_scene(who->decoder));
        pack_glance(&packer, who->decoder);
    }
    fwrite(out.bytes, 1, out.size, stdout);
    buffer_free(&out);
}

int main(int argc, char **argv) {
    bool wander = argc == 5 && !strcmp(argv[1], "wander");
    if (!wander && (argc != 7 || strcmp(argv[1], "still") != 0)) {
        fputs(usage, stderr);
        return 2;
    }
    uint64_t numbers[5] = {0};
    for (int i = 2; i < argc; i++) numbers[i - 2] = strtoull(argv[i], NULL, 10);
    sim_world_def def = sim_default_world_def();
    def.fish = (uint32_t)numbers[0];
    def.seed = numbers[1];
    // Both cross 2^32 within the recording, and so do the low bits of them that the wire carries.
    if (wander) def.first_tick = (1ull << 32) - 200;
    if (wander) def.first_animal_id = (1ull << 32) - def.fish / 2;

    rig *sea = rig_create(&def);
    for (int tick = 0; tick < SETTLING_TICKS && !wander; tick++) sim_step(sea->world);
    watcher *who = rig_watch(sea, rig_view(rig_centre(sea), wander ? 1920 : (double)numbers[3], (double)numbers[4]));
    // A second watcher keeps tiles moving while the first is stalled, so that it has keyframes to catch up with.
    if (wander) rig_watch(sea, rig_whole_sea(sea, 4e6));
    random_stream dice = {def.seed};
    for (uint64_t update = 0; update < numbers[2]; update++) {
        if (wander) rig_meddle(sea, &dice);
        rig_update(sea);
        record_frame(who);
    }
    rig_destroy(sea);
    return 0;
}
