// A broadcast and its mirrors, joined by their packets.
#include "common/memory.h"
#include "server/stream/relay/mirror.h"
#include "tests/rig/rig.h"

#include <criterion/criterion.h>
#include <string.h>

static rig *sea;
static broadcast *cast;
static mirror *copies[2];
static packet_writer update;

static void open_relay(void) {
    sea = rig_of(2000, 3);
    stream_set_relayed(sea->stream, true);
    cast = broadcast_create();
    for (size_t i = 0; i < COUNT_OF(copies); i++) copies[i] = mirror_create(NULL, NULL);
}

static void close_relay(void) {
    for (size_t i = 0; i < COUNT_OF(copies); i++) mirror_destroy(copies[i]);
    broadcast_destroy(cast);
    buffer_free(&update.out);
    rig_destroy(sea);
}

TestSuite(relay, .init = open_relay, .fini = close_relay);

static void publish(void) {
    rig_update(sea);
    packet_begin(&update);
    broadcast_write_update(cast, stream_source(sea->stream), &update);
}

static bool read_update(mirror *copy) {
    packet in;
    packet_open(&in, update.out.bytes, update.out.size);
    bool read = mirror_read_update(copy, &in);
    packet_close(&in);
    return read;
}

static void send_wants(mirror *copy) {
    packet_writer out = {0};
    packet_begin(&out);
    mirror_write_wants(copy, &out);
    packet in;
    packet_open(&in, out.out.bytes, out.out.size);
    broadcast_read_wants(cast, &in);
    cr_assert_not(in.broken);
    packet_close(&in);
    buffer_free(&out.out);
}

static bool are_same(const encoded *a, const encoded *b) {
    return a->version == b->version && a->bytes.size == b->bytes.size &&
           (!a->bytes.size || memcmp(a->bytes.bytes, b->bytes.bytes, a->bytes.size) == 0);
}

// Returns whether the mirror has the tile.
static bool compare_tile(const mirror *copy, tile_key key) {
    const tile_source *far = mirror_source(copy), *near = stream_source(sea->stream);
    const tile_piece *keyframe = far->keyframe(far->context, key), *latest = far->latest(far->context, key);
    if (!keyframe) return false;
    cr_assert(are_same(&keyframe->encoded, &near->keyframe(near->context, key)->encoded), "keyframe of %x", key);
    cr_assert(!latest->follows || are_same(&latest->encoded, &near->latest(near->context, key)->encoded), "%x", key);
    return true;
}

static void compare_bulletins(const mirror *copy) {
    const whole_sea *far = mirror_source(copy)->whole_sea, *near = stream_source(sea->stream)->whole_sea;
    cr_assert(far->tick == near->tick && far->width == near->width && far->height == near->height);
    for (size_t i = 0; i < WHOLE_SEA_TEXTS; i++) cr_assert(are_same(&far->texts[i], &near->texts[i]));
    cr_assert_arr_eq(far->crowds, near->crowds, sizeof *near->crowds * near->columns * near->rows);
}

Test(relay, a_mirror_gives_the_same_bytes_as_the_world_from_one_update_after_it_asks) {
    random_stream dice = {1};
    tile_key wanted[COUNT_OF(copies)][12] = {0};
    rig_watch(sea, rig_view(rig_centre(sea), 800, 0));
    for (int round = 0; round < 300; round++) {
        rig_meddle(sea, &dice);
        publish();
        for (size_t i = 0; i < COUNT_OF(copies); i++) {
            cr_assert(read_update(copies[i]));
            compare_bulletins(copies[i]);
            for (size_t j = 0; j < COUNT_OF(wanted[i]); j++) cr_assert(compare_tile(copies[i], wanted[i][j]) || !round);
            tile_layer layer = random_below(&dice, TILE_LAYERS);
            uint32_t level = layer > TILE_MIDDLE ? random_below(&dice, 3) : 0;
            tile_key *changed = &wanted[i][random_below(&dice, COUNT_OF(wanted[i]))];
            *changed = tile_at(layer, level, random_in_disc(&dice, rig_centre(sea), 700));
            compare_tile(copies[i], *changed);
            send_wants(copies[i]);
        }
    }
}

Test(relay, tiles_that_nobody_wants_or_that_are_not_in_the_sea_are_not_published) {
    const tile_source *far = mirror_source(copies[0]);
    const tile_key keys[] = {tile_at(TILE_NEAR, 0, rig_centre(sea)), tile_key_of(TILE_NEAR, 0, 200, 200),
                             tile_key_of(TILE_MIDDLE, 3, 0, 0), tile_key_of(TILE_FAR, 15, 1, 0)};
    for (int round = 0; round < 300; round++) {
        publish();
        cr_assert(read_update(copies[0]));
        for (size_t i = 0; i < COUNT_OF(keys) && round < 3; i++)
            cr_assert_eq(far->latest(far->context, keys[i]) != NULL, i == 0 && round > 0);
        send_wants(copies[0]);
    }
    cr_assert_eq(mirror_tile_count(copies[0]), 0);
    cr_assert_eq(stream_statistics_of(sea->stream).tiles, 0);
}

Test(relay, a_late_mirror_gets_the_whole_bulletin_and_a_missed_update_is_noticed) {
    publish();
    broadcast_repeat_bulletin(cast);
    for (int round = 0; round < 3; round++) {
        publish();
        cr_assert(read_update(copies[0]));
        compare_bulletins(copies[0]);
        compare_tile(copies[0], tile_at(TILE_NEAR, 0, rig_centre(sea)));
        send_wants(copies[0]);
    }
    publish();
    publish();
    cr_assert_not(read_update(copies[0]));
}

Test(relay, a_damaged_update_is_refused_or_harmless) {
    random_stream dice = {2};
    int refused = 0;
    for (int round = 0; round < 200; round++) {
        mirror *copy = mirror_create(NULL, NULL);
        const tile_source *far = mirror_source(copy);
        tile_key key = tile_at(round % TILE_LAYERS, 0, rig_centre(sea));
        far->latest(far->context, key);
        send_wants(copy);
        publish();
        update.out.bytes[random_below(&dice, (uint32_t)update.out.size) >> round % 8] ^= 1 + round;
        if (read_update(copy))
            far->keyframe(far->context, key);
        else
            refused++;
        mirror_destroy(copy);
    }
    cr_assert_gt(refused, 10);
}
