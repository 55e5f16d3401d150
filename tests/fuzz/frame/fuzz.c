// Any bytes, as one connection's frames: each is two bytes of length, the high one first, and then that many.
#include "protocol/frame/decoder.h"

#include <stdlib.h>
#include <string.h>

static bool is_finite(vec2 point) { return isfinite(point.x) && isfinite(point.y); }

// Whatever was read, a client must be able to index by slots and draw at positions.
static void check(const scene *seen) {
    for (size_t i = 0; i < seen->animal_count; i++) {
        scene_animal it = seen->animals[i];
        if (it.slot >= LOOK_SLOTS || it.mood > SCENE_REST || !is_finite(it.position) || !is_finite(it.velocity))
            abort();
    }
    for (size_t i = 0; i < seen->cluster_count; i++) {
        if (seen->clusters[i].slot >= LOOK_SLOTS || !is_finite(seen->clusters[i].position)) abort();
    }
    for (size_t slot = 0; slot < LOOK_SLOTS; slot++) {
        const species_look *look = &seen->species[slot];
        if (look->rarity >= LOOK_RARITIES || !memchr(look->name, 0, sizeof look->name)) abort();
    }
    for (size_t i = 0; i < seen->object_count; i++) {
        if (!is_finite(seen->objects[i].shape.a) || !is_finite(seen->objects[i].shape.b)) abort();
    }
    for (size_t i = 0; i < seen->sight_count; i++) {
        scene_sight it = seen->sights[i];
        if (it.slot >= LOOK_SLOTS || it.hunter_slot >= LOOK_SLOTS || !is_finite(it.position)) abort();
    }
    if (seen->land.landmark_count > SCENE_MAX_LANDMARKS || !isfinite(scene_bed_at(&seen->land, 1e9f))) abort();
    if (seen->event_count > SCENE_MAX_EVENTS || !isfinite(seen->daylight)) abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    frame_decoder *decoder = frame_decoder_create();
    frame_decoder_look_at(decoder, (rect){0, 0, 4000, 4000});
    for (size_t at = 0; at + 2 <= size;) {
        size_t length = min_u((uint32_t)(bytes[at] << 8 | bytes[at + 1]), (uint32_t)(size - at - 2));
        failure why = {0};
        frame_is_frame(bytes + at + 2, length);
        if (!frame_decoder_read(decoder, bytes + at + 2, length, &why) && !*why.message) abort();
        check(frame_decoder_scene(decoder));
        at += 2 + length;
    }
    frame_decoder_destroy(decoder);
    return 0;
}
