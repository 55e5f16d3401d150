#include "common/memory.h"
#include "protocol/commands.h"

#include <criterion/criterion.h>
#include <string.h>

Test(commands, every_row_is_whole_and_lists_its_positional_arguments_first) {
    for (const command *row = commands; row < commands + COMMAND_COUNT; row++) {
        cr_assert_eq(command_find(row->name, NULL), row);
        cr_assert_not_null(row->help);
        for (const command_argument *argument = row->arguments; argument->name; argument++) {
            cr_assert_not_null(argument->help);
            cr_assert(argument == row->arguments || argument[-1].form <= argument->form, "%s", row->name);
        }
    }
}

Test(commands, arguments_are_checked_against_the_table) {
    static const struct {
        command_id id;
        const char *args, *refusal;
    } cases[] = {
        {COMMAND_FEED, "{\"x\": 1.5, \"y\": \"100%\", \"amount\": 3.0, \"kind\": null}", NULL},
        {COMMAND_FEED, "{\"x\": 1}", "feed needs y"},
        {COMMAND_FEED, "{\"x\": \"101%\", \"y\": 1}", "0% to 100%"},
        {COMMAND_FEED, "{\"x\": 1, \"y\": 1, \"amount\": 2.5}", "whole number from 1 to 1000"},
        {COMMAND_FEED, "{\"x\": 1, \"y\": 1, \"amuont\": 2}", "did you mean 'amount'"},
        {COMMAND_FEED, "[1, 1]", "must be a map"},
        {COMMAND_EVENT, "{\"name\": \"tsunami\", \"y\": 1}", "both x and y"},
        {COMMAND_NAME, "{\"species\": 0, \"text\": \"Bob\"}", "id or the name"},
        {COMMAND_SET, "{\"key\": \"a.b\", \"value\": []}", "number, a boolean or text"},
        {COMMAND_PAUSE, "null", NULL},
        {COMMAND_FEED, "{\"x\": \"1,000\", \"y\": 1}", "1,000"},
        {COMMAND_FEED, "{\"x\": \"2x\", \"y\": 1}", "0% to 100%"},
        {COMMAND_FEED, "{\"x\": 1, \"X\": 2, \"y\": 1}", "x twice"},
        {COMMAND_REMOVE, "{\"id\": \"s16\"}", "whole number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *args = json_loads(cases[i].args, JSON_DECODE_ANY, NULL);
        failure why = {0};
        json_t *read = command_read_arguments(&commands[cases[i].id], args, &why);
        cr_assert_eq(read != NULL, !cases[i].refusal, "%s", cases[i].args);
        json_decref(read);
        cr_assert(!cases[i].refusal || strstr(why.message, cases[i].refusal), "it said: %s", why.message);
        json_decref(args);
    }
}

Test(commands, a_percentage_is_a_place_inside_the_world) {
    const command_argument *x = &commands[COMMAND_FEED].arguments[0];
    const char *words[] = {"0%", "12.5%", "100%", "30"};
    const double units[] = {0, 250, 1999, 30};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        json_t *value = command_parse_argument(x, words[i], NULL);
        cr_assert_eq(command_coordinate(value, 2000), units[i]);
        json_decref(value);
    }
    cr_assert_null(command_parse_argument(x, "nan", NULL));
    cr_assert_null(command_parse_argument(x, "0x10", NULL));
}
