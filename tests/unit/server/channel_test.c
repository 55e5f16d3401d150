#include "server/bus/channel.h"

#include <criterion/criterion.h>
#include <string.h>

Test(channel, fragments_add_up_to_their_letter_and_a_gap_is_noticed) {
    packet_writer out = {0};
    packet_begin(&out);
    packet_put_text(&out, "not UTF-8: \xff");
    packet_put_text(&out, NULL);
    packet_put_whole(&out, 300);
    channel_reader reader = {.id = 7};
    packet in;
    fragment first = {.id = 7, .body = {out.out.bytes, 9}};
    fragment last = {.id = 7, .seq = 1, .last = true, .body = {out.out.bytes + 9, out.out.size - 9}};
    cr_assert_eq(channel_receive(&reader, &first, &in), CHANNEL_WAITING);
    cr_assert_eq(channel_receive(&reader, &last, &in), CHANNEL_PACKET);
    cr_assert_str_eq(packet_take_text(&in), "not UTF-8: \xff");
    cr_assert(!packet_take_text(&in) && !in.broken);
    cr_assert(packet_take_whole(&in, 299) == 0 && in.broken);
    packet_close(&in);

    first.seq = 3;
    cr_assert_eq(channel_receive(&reader, &first, &in), CHANNEL_BROKEN);
    buffer_free(&reader.gathered);
    buffer_free(&out.out);
}

Test(channel, a_strangers_message_is_no_fragment) {
    static const char *const messages[] = {"", "hello", "\xdd\xff\xff\xff\xff", "\x94\x01\x01\x01\x01", "\x81\x01\x01"};
    for (size_t i = 0; i < sizeof messages / sizeof *messages; i++) {
        bus_message message = {.bytes = (const uint8_t *)messages[i], .size = strlen(messages[i])};
        cr_assert_not(fragment_read(&message, &(fragment){0}), "message %zu", i);
    }
}
