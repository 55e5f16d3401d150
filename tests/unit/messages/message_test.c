#include "common/random.h"
#include "protocol/message.h"

#include <criterion/criterion.h>
#include <string.h>

#define READ(literal, why) message_from_msgpack((const uint8_t *)(literal), sizeof(literal) - 1, why)
#define ASSERT_REFUSED(literal, words)                                     \
    do {                                                                   \
        failure why;                                                       \
        cr_assert_null(READ(literal, &why));                               \
        cr_assert(strstr(why.message, words), "it said: %s", why.message); \
    } while (0)

static json_t *random_value(random_stream *dice, int depth) {
    uint32_t kind = random_below(dice, depth < 3 ? 7 : 5), length = random_below(dice, 20);
    if (kind == 0) return json_null();
    if (kind == 1) return json_boolean(length % 2);
    if (kind == 2) return json_integer((json_int_t)random_bits(dice) >> (3 * length));
    if (kind == 3) return json_real(random_between(dice, -1e6f, 1e6f));
    if (kind == 4) return json_sprintf("é%*s", (int)(length * length), "");
    json_t *container = kind == 5 ? json_array() : json_object();
    for (uint32_t i = 0; i < length; i++) {
        json_t *member = random_value(dice, depth + 1);
        if (kind == 5)
            json_array_append_new(container, member);
        else
            json_object_set_new(container, (char[]){(char)('a' + i), 0}, member);
    }
    return container;
}

Test(message, any_value_survives_msgpack_and_no_shorter_part_of_it_is_accepted) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        random_stream dice = random_keyed(seed, 0, 0, 0);
        json_t *value = random_value(&dice, 0);
        buffer packed = {0};
        message_to_msgpack(value, &packed);
        json_t *read = message_from_msgpack(packed.bytes, packed.size, NULL);
        cr_assert(json_equal(value, read), "seed %d", (int)seed);
        cr_assert_null(message_from_msgpack(packed.bytes, random_below(&dice, (uint32_t)packed.size), NULL));
        json_decref(read);
        json_decref(value);
        buffer_free(&packed);
    }
}

Test(message, a_number_may_come_in_any_form) {
    json_t *read = READ("\x9b\x07\xcc\x07\xcd\0\x07\xce\0\0\0\x07\xcf\0\0\0\0\0\0\0\x07\xd0\x07\xd1\0\x07\xd2\0\0\0\x07"
                        "\xd3\0\0\0\0\0\0\0\x07\xca\x40\xe0\0\0\xcb\x40\x1c\0\0\0\0\0\0",
                        NULL);
    cr_assert_eq(json_array_size(read), 11);
    for (size_t i = 0; i < 11; i++) cr_assert_eq(json_number_value(json_array_get(read, i)), 7);
    json_decref(read);
}

Test(message, bins_extensions_and_keys_that_are_not_text_are_passed_over) {
    json_t *read = READ("\x84\xa1x\xc4\x02..\xa1y\xd5\x01..\xa1z\xc7\x01\x05.\x01\x02", NULL);
    json_t *expected = json_pack("{s:n, s:n, s:n}", "x", "y", "z");
    cr_assert(json_equal(read, expected));
    json_decref(read);
    json_decref(expected);
}

Test(message, hostile_msgpack_is_refused_with_its_reason) {
    ASSERT_REFUSED("", "empty");
    ASSERT_REFUSED("\xdd\xff\xff\xff\xff", "cut short");
    ASSERT_REFUSED("\xdf\xff\xff\xff\xff\x01", "cut short");
    ASSERT_REFUSED("\xdb\xff\xff\xff\xff", "cut short");
    ASSERT_REFUSED("\x80\x00", "exactly one");
    ASSERT_REFUSED("\xc1", "not msgpack");
    ASSERT_REFUSED("\x91\x91\x91\x91\x91\x91\x91\x91\x91\x00", "nested");
    ASSERT_REFUSED("\x81\xa1x\xca\x7f\xc0\0\0", "finite");
    ASSERT_REFUSED("\x91\xa2\xc3\x28", "UTF-8");
    ASSERT_REFUSED("\x81\xa2x\0\x01", "NUL");
}

Test(message, json_has_the_same_depth_limit) {
    const char *deepest = "[[[[[[[[0]]]]]]]]", *deeper = "[[[[[[[[[0]]]]]]]]]";
    json_t *read = message_from_json((const uint8_t *)deepest, strlen(deepest), NULL);
    cr_assert_not_null(read);
    json_decref(read);
    cr_assert_null(message_from_json((const uint8_t *)deeper, strlen(deeper), NULL));
}

Test(message, an_error_reads_back_as_the_failure_that_it_was) {
    failure sent, received;
    fail(&sent, FAILURE_STORAGE_FULL, "no room");
    json_t *message = message_refusal(&sent);
    cr_assert(message_read_error(message, &received));
    cr_assert_eq(received.code, FAILURE_STORAGE_FULL);
    cr_assert_str_eq(received.message, "no room");
    json_decref(message);
}
