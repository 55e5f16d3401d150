#include "common/memory.h"
#include "common/random.h"
#include "server/net/address.h"
#include "server/net/origin.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <stdio.h>

static ip_address address_of(const char *text) {
    ip_address address;
    cr_assert_eq(inet_pton(AF_INET6, text, &address), 1);
    return address;
}

Test(address, the_client_is_the_first_that_no_trusted_proxy_vouches_past) {
    static const struct {
        const char *direct, *forwarded_for, *client;
    } cases[] = {
        {"::ffff:127.0.0.1", NULL, "127.0.0.1"},
        {"::ffff:127.0.0.1", "", "127.0.0.1"},
        {"::ffff:192.0.2.1", "127.0.0.1", "192.0.2.1"},
        {"::ffff:127.0.0.1", "127.0.0.1, 192.0.2.1", "192.0.2.1"},
        {"::1", "192.0.2.9,192.0.2.1:4711 , 172.31.0.2", "192.0.2.1"},
        {"::1", "192.0.2.9, 172.32.0.2", "172.32.0.2"},
        {"::1", "::FFFF:c000:201", "192.0.2.1"},
        {"::1", "[2001:DB8:0:1:2::3]:443", "2001:db8:0:1::/64"},
        {"::1", "127.0.0.1, unknown", "an unknown address"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char name[ADDRESS_NAME_SIZE];
        address_name_client(address_of(cases[i].direct), cases[i].forwarded_for, "127.0.0.1, ::1 172.16.0.0/12", name);
        cr_assert_str_eq(name, cases[i].client);
    }
}

Test(address, a_range_holds_just_the_addresses_that_share_its_prefix) {
    random_stream dice = random_keyed(1, 0, 0, 0);
    for (int turn = 0; turn < 2000; turn++) {
        uint32_t first = 0;
        for (int i = 0; i < 4; i++) first = first << 8 | (uint32_t)random_between(&dice, 0, 255.9f);
        int prefix = turn % 33, flipped_bit = (int)random_between(&dice, 0, 31.9f);
        struct sockaddr_in other = {AF_INET, .sin_addr = {htonl(first ^ 0x80000000u >> flipped_bit)}};
        char range[32];
        snprintf(range, sizeof range, "%s/%d", inet_ntoa((struct in_addr){htonl(first)}), prefix);
        cr_assert(address_check_ranges(range, NULL));
        cr_assert_eq(address_is_in_ranges(address_of_socket((struct sockaddr *)&other), range), flipped_bit >= prefix);
    }
    cr_assert_not(address_is_in_ranges(address_of("2001:db8::1"), "0.0.0.0/0"));
    const char *wrong[] = {"caddy", "10.0.0", "10.0.0.0/33", "10.0.0.0/", "10.0.0.0/ 8", "10.0.0.0/8x", "::/129", "*"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) cr_assert_not(address_check_ranges(wrong[i], NULL), "%s", wrong[i]);
}

Test(origin, only_the_whole_of_a_listed_site_is_trusted) {
    const char *list = "https://a.example/hall?x=1,HTTP://b.example:8080/  https://C.example.:443";
    const char *trusted[] = {"https://a.example", "https://A.example:443", "http://b.example:8080",
                             "https://c.example"};
    const char *others[] = {"https://a.exam",
                            "https://a.example.evil",
                            "https://a.example@evil.example",
                            "https://a.example:80",
                            "http://a.example",
                            "http://b.example",
                            "null",
                            "https:",
                            "https://",
                            ""};
    for (size_t i = 0; i < COUNT_OF(trusted); i++) cr_assert(origin_is_listed(trusted[i], list), "%s", trusted[i]);
    for (size_t i = 0; i < COUNT_OF(others); i++) cr_assert_not(origin_is_listed(others[i], list), "%s", others[i]);
    cr_assert(origin_is_listed("null", "https://a.example, *"));
    cr_assert(origin_is_at_host("http://museum_pc:7460", "MUSEUM_PC:7460"));
}
