// What is to happen later: the programme, by the wall clock, and the schedules, by the world's.
#include "client/terminal/commands/commands.h"
#include "client/terminal/text/fields.h"
#include "client/terminal/text/table.h"
#include "client/terminal/text/text.h"
#include "common/memory.h"
#include "common/words.h"

#include <string.h>

static void print_schedules(const json_t *schedules) {
    static const table_column columns[] = {
        {"EVENT", false}, {"EVERY", true}, {"NEXT IN", true}, {"STRENGTH", true}, {"PLACE", false}};
    if (json_array_size(schedules) == 0) {
        output_print(STYLE_PLAIN, "No event is scheduled.\n");
        return;
    }
    table rows = table_of(columns, COUNT_OF(columns));
    const json_t *plan = NULL;
    FOR_EACH_ITEM(plan, schedules) {
        table_add(&rows, STYLE_ACCENT, "%s", field_text(plan, "name"));
        table_add(&rows, STYLE_PLAIN, "%s", text_duration(field_number(plan, "every")).text);
        table_add(&rows, STYLE_PLAIN, "%s", text_duration(field_number(plan, "in_seconds")).text);
        table_add(&rows, STYLE_PLAIN, "%g", field_number(plan, "strength"));
        if (json_is_number(json_object_get(plan, "x")))
            table_add(&rows, STYLE_PLAIN, "%.0f, %.0f", field_number(plan, "x"), field_number(plan, "y"));
        else
            table_add(&rows, STYLE_DIM, "anywhere");
    }
    table_finish(&rows);
}

bool run_schedule(invocation *call, failure *why) {
    if (!invocation_has(call, "list")) return run_on_server(call, why);
    json_t *result = send_other_command(call, COMMAND_SCHEDULES, json_object(), why);
    return show_answer(call, take_part(take_part(result, "data"), "schedules"), print_schedules);
}

static void print_entries(const json_t *entries) {
    static const table_column columns[] = {
        {"ID", true}, {"WHEN", false}, {"NEXT", false}, {"LAST FIRED", false}, {"COMMAND", false}};
    if (json_array_size(entries) == 0) {
        output_print(STYLE_PLAIN, "The programme is empty.\n");
        return;
    }
    table rows = table_of(columns, COUNT_OF(columns));
    const json_t *entry = NULL;
    FOR_EACH_ITEM(entry, entries) {
        const char *next = field_text(entry, "next"), *problem = field_text(entry, "problem");
        table_add(&rows, STYLE_DIM, "%.0f", field_number(entry, "id"));
        table_add(&rows, STYLE_PLAIN, "%s", field_text(entry, "when"));
        if (strchr(next, 'T'))
            table_add(&rows, STYLE_PLAIN, "%.10s %s %s", next, strchr(next, 'T') + 1, field_text(entry, "zone"));
        else
            table_add(&rows, STYLE_DIM, "over");
        const char *last = field_text(entry, "last");
        if (strchr(last, 'T'))
            table_add(&rows, STYLE_DIM, "%.10s %s", last, strchr(last, 'T') + 1);
        else
            table_add(&rows, *next ? STYLE_DIM : STYLE_BAD, *next ? "not yet" : "missed");
        if (*problem)
            table_add(&rows, STYLE_BAD, "%s (failed last time: %s)", field_text(entry, "command"), problem);
        else
            table_add(&rows, STYLE_ACCENT, "%s", field_text(entry, "command"));
    }
    table_finish(&rows);
}

static bool is_action(const invocation *call, const char *action) {
    return invocation_has(call, "action") && strcmp(invocation_text(call, "action"), action) == 0;
}

static bool check_usage(invocation *call, failure *why) {
    if (is_action(call, "add"))
        return invocation_has(call, "command") ||
               fail(why, FAILURE_BAD_REQUEST,
                    "programme add needs a time and a command, such as 'sat 11:00' event eclipse");
    if (is_action(call, "remove"))
        return (invocation_has(call, "when") && !invocation_has(call, "command")) ||
               fail(why, FAILURE_BAD_REQUEST, "programme remove needs one entry's id, which `shoal programme` lists");
    return !invocation_has(call, "when") || fail(why, FAILURE_BAD_REQUEST, "programme list takes no arguments");
}

// A time that was typed without quotes runs on as far as the command's name. A command in quotes is a line already.
static json_t *entry_of(const invocation *call) {
    const json_t *words = json_object_get(call->args, "command");
    size_t first = 0, count = json_array_size(words);
    while (first < count && !command_find(json_string_value(json_array_get(words, first)), NULL)) first++;
    if (first == count) first = strchr(json_string_value(json_array_get(words, count - 1)), ' ') ? count - 1 : 0;
    buffer when = {0}, line = {0};
    buffer_printf(&when, "%s", invocation_text(call, "when"));
    for (size_t i = 0; i < count; i++) {
        const char *word = json_string_value(json_array_get(words, i));
        if (i < first && strcmp(word, "shoal") != 0) buffer_printf(&when, " %s", word);
        if (i >= first && first == count - 1) buffer_printf(&line, "%s", word);
        if (i >= first && first < count - 1) words_append(&line, word);
    }
    json_t *args = json_pack("{s:s, s:s}", "when", when.bytes, "command", line.bytes);
    buffer_free(&when);
    buffer_free(&line);
    return args;
}

static bool run_programme(invocation *call, failure *why) {
    if (is_action(call, "add"))
        return show_answer(call, send_other_command(call, COMMAND_PROGRAMME_ADD, entry_of(call), why), print_result);
    if (is_action(call, "remove")) {
        json_t *args = json_pack("{s:s}", "id", invocation_text(call, "when"));
        return show_answer(call, send_other_command(call, COMMAND_PROGRAMME_REMOVE, args, why), print_result);
    }
    json_t *result = send_other_command(call, COMMAND_PROGRAMME, json_object(), why);
    return show_answer(call, take_part(take_part(result, "data"), "entries"), print_entries);
}

const subcommand programme_subcommand = {
    .syntax = {.name = "programme",
               .help = "List, add or remove commands that run by the wall clock",
               .details =
                   "`programme add WHEN COMMAND...` runs any command that changes the sea or its settings at the "
                   "server's local time: 'daily 15:00', 'tue-fri 11:00, 15:00', '2027-05-01 10:00', or every "
                   "year with '31 dec 12:00'. `programme remove ID` ends it. Anyone may list the entries.",
               .example = "programme add \"sat 11:00\" event lightning-storm",
               .parameters = {{.name = "action",
                               .help = "what to do",
                               .positional = true,
                               .choices = (const char *const[]){"list", "add", "remove", NULL}},
                              {.name = "when",
                               .value = "WHEN|ID",
                               .help = "the times to add, or the entry to remove",
                               .positional = true},
                              {.name = "command",
                               .value = "COMMAND...",
                               .help = "the words that would follow `shoal`",
                               .positional = true,
                               .takes_rest = true}}},
    .run = run_programme,
    .subject = TOPIC_RUNNING,
    .expand = check_usage,
};
