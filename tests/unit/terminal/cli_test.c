#include "client/terminal/cli/subcommand_list.h"
#include "client/terminal/net/proxy.h"
#include "client/terminal/text/output.h"
#include "client/terminal/text/text.h"
#include "client/terminal/watch/panes/prompt.h"
#include "common/memory.h"
#include "common/random.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <unistd.h>

// The arguments as JSON, or the refusal.
static const char *read_line(const char *text) {
    static failure result;
    word_list typed;
    cr_assert(words_split(text, &typed));
    invocation call;
    if (invocation_read(&call, &shoal_syntax, typed.count, typed.words, &result) &&
        invocation_check_complete(&call, &result)) {
        size_t size = json_dumpb(call.args, result.message, sizeof result.message - 1, JSON_COMPACT);
        result.message[size] = '\0';
    }
    invocation_release(&call);
    return result.message;
}

Test(arguments, become_the_servers_args) {
    cr_expect_str_eq(read_line("feed 50% 12.5 --amount=3"), "{\"x\":\"50%\",\"y\":12.5,\"amount\":3}");
    cr_expect_str_eq(read_line("--json feed --kind krill -5 1 --url u"), "{\"kind\":\"krill\",\"x\":-5,\"y\":1}");
    cr_expect_str_eq(read_line("name 7 -- --json"), "{\"species\":\"7\",\"text\":\"--json\"}");
    cr_expect_str_eq(read_line("name 'Old One' help"), "{\"species\":\"Old One\",\"text\":\"help\"}");
    cr_expect_str_eq(read_line("schedule famine 1h30m"), "{\"name\":\"famine\",\"every\":5400.0}");
    cr_expect_str_eq(read_line("--db old.db tree"), "{\"db\":\"old.db\"}");
    cr_expect_str_eq(read_line("event --list"), "{\"list\":true}");
}

Test(arguments, a_word_of_one_command_serves_for_the_others) {
    static const char *const same[][2] = {
        {"species --living", "species --alive"},
        {"tree --alive --since 1h --until now --root shark", "tree --living --from 1h --to now shark"},
        {"events --from 1h", "events --since 1h"},
        {"--limit 3 Species", "species --limit 3"},
        {"predator 1 2 --amount 3", "predator 1 2 --count 3"},
        {"export --format CSV --species 3", "export --format csv --root 3"},
        {"schedule famine '2 hours'", "schedule famine 7200"},
        {"watch shark", "watch --follow shark"},
    };
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        char *clean = memory_text_copy(read_line(same[i][1]));
        cr_expect_eq(clean[0], '{', "%s", clean);
        cr_expect_str_eq(read_line(same[i][0]), clean);
        free(clean);
    }
}

Test(proxy, no_proxy_takes_domains_ports_and_ranges) {
    static const struct {
        const char *list, *url;
        bool bypassed;
    } cases[] = {
        {"*", "sea.example", true},
        {"other.example, .Example", "sea.example", true},
        {"*.example", "a.sea.example", true},
        {"example", "anexample", false},
        {"sea.example:7460", "sea.example", true},
        {"sea.example:80", "sea.example", false},
        {"192.0.2.0/25", "192.0.2.127", true},
        {"192.0.2.0/25", "192.0.2.128", false},
        {"2001:db8::/32", "[2001:db8::5]", true},
        {"[2001:db8::5]", "[2001:db8::5]:81", true},
        {"", "sea.example", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        endpoint server;
        cr_assert(endpoint_parse(&server, cases[i].url, NULL));
        cr_expect_eq(proxy_is_bypassed(cases[i].list, &server), cases[i].bypassed, "%s, %s", cases[i].list,
                     cases[i].url);
    }
}

Test(arguments, refusals_name_the_cause) {
    static const char *const cases[][2] = {
        {"", "name a command"},
        {"predatr 1 1", "did you mean 'predator'"},
        {"feed 1", "needs Y"},
        {"event famine 1", "needs Y"},
        {"watch 50%", "needs Y"},
        {"watch shark 5", "x must be"},
        {"species --search --json", "--search needs a value"},
        {"feed 1 2 3", "'3' is one argument too many"},
        {"feed 1 2 --amuont 3", "did you mean '--amount'"},
        {"feed 1 2 --amount", "--amount needs a value"},
        {"feed 1 2 --amount 1.5", "whole number"},
        {"feed nan 2", "'nan' is not a number"},
        {"feed 101% 2", "0% to 100%"},
        {"--db old.db feed 1 2", "feed takes no --db"},
        {"status --json=yes", "takes no value"},
        {"event famine --list", "takes no other"},
        {"schedule famine soon", "such as 90m"},
        {"export --format newik", "did you mean 'newick'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect(strstr(read_line(cases[i][0]), cases[i][1]), "%s: %s", cases[i][0], read_line(cases[i][0]));
}

Test(arguments, every_example_is_valid) {
    for (size_t i = 0; subcommand_at(i); i++) {
        const char *example = subcommand_at(i)->syntax.example;
        if (!example) continue;
        char line[PROMPT_SIZE];
        snprintf(line, sizeof line, "%.*s", (int)strcspn(example, ">"), example);
        cr_expect_eq(read_line(line)[0], '{', "%s: %s", line, read_line(line));
    }
}

Test(endpoint, reads_urls) {
    static const struct {
        const char *url, *host, *prefix;
        int port;
        bool secure, loopback;
    } cases[] = {
        {"http://127.0.0.1:81/", "127.0.0.1", "", 81, false, true},
        {"localhost", "localhost", "", 7460, false, true},
        {"ws://[::1]:9/ws", "::1", "", 9, false, true},
        {"WSS://sea.example/tank/ws", "sea.example", "/tank", 443, true, false},
        {"https://sea.example/tank/?kiosk#x=1", "sea.example", "/tank", 443, true, false},
        {"http://127.0.0.1.example", "127.0.0.1.example", "", 80, false, false},
    };
    endpoint server;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert(endpoint_parse(&server, cases[i].url, NULL), "%s", cases[i].url);
        cr_expect_str_eq(server.host, cases[i].host);
        cr_expect_str_eq(server.prefix, cases[i].prefix);
        cr_expect(server.port == cases[i].port && server.secure == cases[i].secure &&
                      server.loopback == cases[i].loopback,
                  "%s", cases[i].url);
    }
    static const char *const bad[] = {"http://",    "ftp://a",           "a:0",           "a:65536", "a:1x", "[::1",
                                      "http://a b", "http://a/\r\nX: y", "http://me:pw@a"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) cr_expect_not(endpoint_parse(&server, bad[i], NULL), "%s", bad[i]);
}

Test(endpoint, the_data_folders_token_stays_on_this_machine) {
    char folder[] = "/tmp/shoal-token-XXXXXX", path[64];
    cr_assert(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/operator.token", folder);
    FILE *file = fopen(path, "w");
    fputs("secret\r\n", file);
    fclose(file);
    setenv("SHOAL_DATA", folder, true);
    unsetenv("SHOAL_TOKEN");

    endpoint server;
    cr_expect(endpoint_find(&server, &(invocation){.url = "127.0.0.1"}, NULL));
    cr_expect_str_eq(server.token, "secret");
    cr_expect(endpoint_find(&server, &(invocation){.url = "sea.example"}, NULL));
    cr_expect_str_empty(server.token);
    setenv("SHOAL_TOKEN", "variable", true);
    cr_expect(endpoint_find(&server, &(invocation){.url = "127.0.0.1"}, NULL));
    cr_expect_str_eq(server.token, "variable");
    cr_expect(endpoint_find(&server, &(invocation){.url = "sea.example", .token_file = path}, NULL));
    cr_expect_str_eq(server.token, "secret");
    unlink(path);
    rmdir(folder);
}

Test(text, no_bytes_can_steer_the_terminal) {
    for (uint64_t seed = 0; seed < 2000; seed++) {
        random_stream random = random_keyed(seed, 0, 0, 0);
        char bytes[24] = {0};
        for (size_t i = 0; i + 1 < sizeof bytes; i++)
            bytes[i] = (char)(random_chance(&random, 0.2f) ? 0xc2 : 1 + random_below(&random, 255));
        buffer safe = {0};
        text_append_safe(&safe, bytes);
        for (size_t i = 0; i < safe.size; i++) {
            bool is_c1 = safe.bytes[i] == 0xc2 && safe.bytes[i + 1] < 0xa0;
            if (safe.bytes[i] < ' ' || safe.bytes[i] == 127 || is_c1) cr_assert_fail("seed %d", (int)seed);
        }
        json_t *valid = json_string((const char *)safe.bytes);
        if (!valid) cr_assert_fail("seed %d is not UTF-8", (int)seed);
        json_decref(valid);
        buffer_free(&safe);
    }
}

Test(text, is_measured_and_formatted) {
    cr_expect_eq(text_width("Cafe\u0301 魚🐟"), 9);
    cr_expect_str_eq(text_count(-1234567).text, "-1,234,567");
    cr_expect_str_eq(text_count(999).text, "999");
    cr_expect_str_eq(text_duration(3 * 86400 + 7300).text, "3d 2h");
    cr_expect_str_eq(text_duration(0).text, "0s");
    cr_expect_str_eq(text_bytes(999999).text, "1.0 MB");
    for (int index = 16; index < 256; index++) cr_expect_eq(output_palette_index(output_palette_colour(index)), index);
}
