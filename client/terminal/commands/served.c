#include "client/terminal/commands/commands.h"
#include "client/terminal/net/request.h"
#include "client/terminal/text/fields.h"
#include "client/terminal/text/table.h"
#include "client/terminal/text/text.h"
#include "common/memory.h"

#include <string.h>

bool show_answer(const invocation *call, json_t *answer, void (*print)(const json_t *answer)) {
    if (!answer) return false;
    if (call->json)
        output_json(answer);
    else
        print(answer);
    json_decref(answer);
    return true;
}

json_t *take_part(json_t *answer, const char *key) {
    if (!answer) return NULL;
    json_t *part = json_incref(json_object_get(answer, key));
    json_decref(answer);
    return part ? part : json_array();
}

json_t *send_command(const invocation *call, failure *why) {
    return request_command(call, call->command->syntax.name, call->args, why);
}

json_t *send_other_command(const invocation *call, command_id id, json_t *args, failure *why) {
    json_t *result = args ? request_command(call, commands[id].name, args, why) : NULL;
    if (!args) fail(why, FAILURE_BAD_REQUEST, "its arguments must be UTF-8 text");
    json_decref(args);
    return result;
}

void print_result(const json_t *result) { output_print(STYLE_PLAIN, "%s\n", field_text(result, "text")); }

bool run_on_server(invocation *call, failure *why) { return show_answer(call, send_command(call, why), print_result); }

static void print_event_kinds(const json_t *kinds) {
    static const table_column columns[] = {
        {"EVENT", false}, {"WHERE", false}, {"LASTS", true}, {"WHAT HAPPENS", false}};
    table rows = table_of(columns, COUNT_OF(columns));
    const json_t *kind = NULL;
    FOR_EACH_ITEM(kind, kinds) {
        table_add(&rows, STYLE_ACCENT, "%s", field_text(kind, "name"));
        table_add(&rows, STYLE_PLAIN, "%s", field_is_set(kind, "global") ? "all" : "X Y");
        table_add(&rows, STYLE_PLAIN, "%s", text_duration(field_number(kind, "seconds")).text);
        table_add(&rows, STYLE_PLAIN, "%s", field_text(kind, "help"));
    }
    table_finish(&rows);
}

bool run_event(invocation *call, failure *why) {
    if (!invocation_has(call, "list")) return run_on_server(call, why);
    return show_answer(call, take_part(request_json(call, "/api/catalog", why), "events"), print_event_kinds);
}

static void print_settings(const json_t *settings) {
    static const table_column columns[] = {{"SETTING", false}, {"VALUE", false}, {"FROM", false}, {"MEANING", false}};
    table rows = table_of(columns, COUNT_OF(columns));
    const json_t *setting = NULL;
    FOR_EACH_ITEM(setting, settings) {
        bool changed = strcmp(field_text(setting, "source"), "default") != 0;
        table_add(&rows, STYLE_ACCENT, "%s", field_text(setting, "key"));
        table_add(&rows, changed ? STYLE_BOLD : STYLE_PLAIN, "%s", field_text(setting, "text"));
        table_add(&rows, changed ? STYLE_BOLD : STYLE_DIM, "%s", field_text(setting, "source"));
        table_add(&rows, STYLE_PLAIN, "%s", field_text(setting, "help"));
    }
    table_finish(&rows);
}

bool run_get(invocation *call, failure *why) {
    return show_answer(call, take_part(take_part(send_command(call, why), "data"), "settings"), print_settings);
}

static void print_offspring(const json_t *children) {
    static const table_column columns[] = {{"OFFSPRING", false}, {"RARITY", false}, {"DIET", false},
                                           {"DEFENCE", false},   {"LENGTH", true},  {"DIVERGENCE", true}};
    table rows = table_of(columns, COUNT_OF(columns));
    const json_t *child = NULL;
    FOR_EACH_ITEM(child, children) {
        table_add(&rows, STYLE_ACCENT, "%s", field_text(child, "name"));
        table_add(&rows, STYLE_PLAIN, "%s", field_text(child, "rarity"));
        table_add(&rows, STYLE_PLAIN, "%s", field_text(child, "diet"));
        table_add(&rows, STYLE_PLAIN, "%s", field_text(child, "defence"));
        table_add(&rows, STYLE_PLAIN, "%.0f", field_number(json_object_get(child, "traits"), "size"));
        table_add(&rows, STYLE_PLAIN, "%.3f", field_number(child, "divergence"));
    }
    table_finish(&rows);
}

bool run_cross(invocation *call, failure *why) {
    return show_answer(call, take_part(take_part(send_command(call, why), "data"), "children"), print_offspring);
}

static void print_objects(const json_t *objects) {
    static const table_column columns[] = {{"ID", true}, {"KIND", false}, {"X", true}, {"Y", true}, {"RADIUS", true}};
    table rows = table_of(columns, COUNT_OF(columns));
    const json_t *object = NULL;
    FOR_EACH_ITEM(object, objects) {
        table_add(&rows, STYLE_PLAIN, "%.0f", field_number(object, "id"));
        table_add(&rows, STYLE_ACCENT, "%s", field_text(object, "kind"));
        table_add(&rows, STYLE_PLAIN, "%.0f", field_number(object, "x"));
        table_add(&rows, STYLE_PLAIN, "%.0f", field_number(object, "y"));
        table_add(&rows, STYLE_PLAIN, "%.0f", field_number(object, "radius"));
    }
    table_finish(&rows);
}

static bool run_objects(invocation *call, failure *why) {
    buffer path = {0};
    buffer_printf(&path, "/api/objects%s", invocation_has(call, "kind") ? "?kind=" : "");
    if (invocation_has(call, "kind")) request_append_encoded(&path, invocation_text(call, "kind"));
    json_t *answer = request_json(call, (const char *)path.bytes, why);
    buffer_free(&path);
    return show_answer(call, take_part(answer, "objects"), print_objects);
}

const subcommand objects_subcommand = {
    .syntax =
        {.name = "objects",
         .help = "List the objects in the water, with their ids",
         .example = "objects net",
         .parameters = {{.name = "kind", .help = "only those of this kind", .positional = true, .catalog = "objects"}}},
    .run = run_objects,
    .subject = TOPIC_LOOKING,
};
