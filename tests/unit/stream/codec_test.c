#include "common/memory.h"
#include "common/random.h"
#include "protocol/frame/decoder.h"

#include <criterion/criterion.h>

static uint32_t any_width(random_stream *dice) {
    uint32_t shift = 1 + random_below(dice, 31);
    return (uint32_t)random_bits(dice) >> shift;
}

Test(bits, codes_are_as_documented) {
    buffer bytes = {0};
    bit_writer out = {.out = &bytes};
    bits_write_gamma(&out, 0);                      // 1
    bits_write_gamma(&out, 4);                      // 00101
    bits_write_rice(&out, bits_from_signed(-5), 2); // 00101
    bits_write_rice(&out, 9, 0);                    // 00000000 010
    bits_finish(&out);
    cr_assert_eq(bytes.size, 3);
    cr_assert_arr_eq(bytes.bytes, ((uint8_t[]){0x94, 0xa0, 0x08}), 3);
    buffer_free(&bytes);
}

Test(bits, every_code_reads_back) {
    buffer bytes = {0};
    bit_writer out = {.out = &bytes};
    random_stream dice = {1};
    for (uint32_t i = 0; i < 5000; i++) {
        uint32_t value = any_width(&dice);
        bits_write(&out, value, bits_width(value));
        bits_write_gamma(&out, value);
        bits_write_rice(&out, bits_from_signed(-(int32_t)(value / 2)), i % 25);
    }
    bits_finish(&out);
    bit_reader in = {bytes.bytes, bytes.size, 0};
    dice = (random_stream){1};
    for (uint32_t i = 0; i < 5000; i++) {
        uint32_t value = any_width(&dice);
        cr_assert_eq(bits_read(&in, bits_width(value)), value);
        cr_assert_eq(bits_read_gamma(&in), value);
        cr_assert_eq(bits_to_signed(bits_read_rice(&in, i % 25)), -(int32_t)(value / 2));
    }
    cr_assert(bits_sound(&in) && bits_left(&in) < 8);
    bits_read(&in, 8);
    cr_assert_not(bits_sound(&in));
    buffer_free(&bytes);
}

// Members leave, arrive, jump and change at random, far more wildly than in any world.
static void churn(roster *present, random_stream *dice) {
    const roster_format *format = present->format;
    float turnover = random_unit(dice) * 0.3f;
    for (uint32_t i = present->count; i-- > 0;) {
        if (random_chance(dice, turnover)) present->members[i] = present->members[--present->count];
    }
    for (uint32_t arrivals = random_below(dice, 20); arrivals > 0; arrivals--) {
        roster_reserve(present, present->count + 1);
        present->members[present->count++] = (roster_member){.id = (uint32_t)random_bits(dice)};
    }
    for (uint32_t i = 0; i < present->count; i++) {
        roster_member *member = &present->members[i];
        if (random_chance(dice, turnover)) member->x = (int32_t)random_below(dice, 1u << format->position_bits);
        if (random_chance(dice, turnover)) member->y = (int32_t)random_below(dice, 1u << format->position_bits);
        if (format->coasts) member->dx = (int32_t)random_below(dice, 12000) - 6000;
        uint32_t field = random_below(dice, 4 * format->field_count);
        if (field < format->field_count)
            member->fields[field] = (uint16_t)random_below(dice, 1u << format->field_bits[field]);
    }
}

static void assert_same(const roster *a, const roster *b) {
    cr_assert_eq(a->count, b->count);
    if (a->count) cr_assert_arr_eq(a->members, b->members, a->count * sizeof *a->members);
}

static bit_reader reader_of(bit_writer *out) {
    bits_finish(out);
    size_t size = out->out->size;
    out->out->size = 0;
    return (bit_reader){out->out->bytes, size, 0};
}

Test(roster, a_follower_and_a_joiner_hold_what_the_encoder_does) {
    static const uint32_t gaps[] = {3, 3, 3, 0, 1, 4, 12, 65535};
    const roster_format *formats[] = {roster_format_at(TILE_NEAR, 0), roster_format_at(TILE_MIDDLE, 1),
                                      roster_format_at(TILE_SCENERY, 0)};
    buffer bytes = {0}, scratch = {0};
    bit_writer out = {.out = &bytes};
    random_stream dice = {7};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        roster encoder = {.format = formats[i], .span = 3}, follower = encoder, joiner = encoder;
        roster present = {.format = formats[i], .span = 256};
        for (int update = 0; update < 300; update++) {
            churn(&present, &dice);
            uint32_t elapsed = gaps[random_below(&dice, COUNT_OF(gaps))];
            roster_write_delta(&encoder, &present, elapsed, &scratch, &out);
            bit_reader in = reader_of(&out);
            cr_assert(roster_read_delta(&follower, elapsed, &in));
            cr_assert_eq(follower.count, present.count);
            assert_same(&follower, &encoder);

            roster_write_keyframe(&encoder, &out);
            in = reader_of(&out);
            cr_assert(roster_read_keyframe(&joiner, &in));
            assert_same(&joiner, &encoder);
            in = (bit_reader){in.bytes, random_below(&dice, (uint32_t)in.size), 0};
            cr_assert_not(roster_read_keyframe(&joiner, &in), "a cut keyframe was accepted");
        }
        roster *all[] = {&encoder, &follower, &joiner, &present};
        for (size_t j = 0; j < COUNT_OF(all); j++) roster_free(all[j]);
    }
    buffer_free(&bytes);
    buffer_free(&scratch);
}

// clang-format off
#define FRAME(keys, seq, rest) keys "\xa4type\xa5" "frame\xa3seq" seq "\xa4tick\x00" rest
#define CASE(bytes, complaint) {bytes, sizeof(bytes) - 1, complaint}
static const struct { const char *bytes; size_t size; const char *complaint; } frames[] = {
    CASE(FRAME("\x83", "\x01", ""), NULL),
    CASE(FRAME("\x83", "\xca\x3f\x80\x00\x00", ""), NULL),
    CASE(FRAME("\x84", "\x01", "\xa6" "future\xc0"), NULL),
    CASE(FRAME("\x83", "\x02", ""), "frame 2 came after frame 0"),
    CASE(FRAME("\x83", "\xff", ""), "'seq'"),
    CASE(FRAME("\x84", "\x01", "\xa5tiles\x92\x00\xc4\x04\x00\x00\x5d\x80"), "'tiles'"), // a delta with no keyframe
    CASE(FRAME("\x84", "\x01", "\xa5tiles\x92\x00\xc4\x09\x80\x00\x00\x01\x80\x00\x3f\xff\xff"), "'tiles'"), // 131,070 fish
    CASE(FRAME("\x84", "\x01", "\xa4" "drop\x91\xce\x00\x40\x00\x00"), "'drop'"),
    CASE(FRAME("\x84", "\x01", "\xa7species\x91\x80"), "'species'"),
    CASE(FRAME("\x84", "\x01", "\xa5" "clock\x01"), "'clock'"),
    CASE(FRAME("\x84", "\x01", "\xa5tiles\xdd\xff\xff\xff\xff"), ""),
};
// clang-format on

Test(decoder, takes_any_sound_frame_and_names_the_fault_of_others) {
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        frame_decoder *decoder = frame_decoder_create();
        failure why = {0};
        cr_assert(frame_is_frame((const uint8_t *)frames[i].bytes, frames[i].size));
        bool taken = frame_decoder_read(decoder, (const uint8_t *)frames[i].bytes, frames[i].size, &why);
        cr_assert_eq(taken, !frames[i].complaint, "case %zu: %s", i, why.message);
        cr_assert(taken || strstr(why.message, frames[i].complaint), "case %zu: %s", i, why.message);
        cr_assert_eq(frame_decoder_scene(decoder)->animal_count, 0);
        frame_decoder_destroy(decoder);
    }
    cr_assert_not(frame_is_frame((const uint8_t *)"\x81\xa4type\xa7welcome", 14));
}
