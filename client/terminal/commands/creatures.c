// How the commands about visitors' creatures are typed and printed.
#include "client/terminal/commands/commands.h"
#include "client/terminal/text/fields.h"
#include "client/terminal/text/table.h"
#include "common/memory.h"

#include <string.h>

enum { METER_CELLS = 20, GENES_ON_A_LINE = 3 };

static void print_meter(const char *name, double rating) {
    output_print(STYLE_PLAIN, "  %-9s", name);
    for (int cell = 0; cell < METER_CELLS; cell++) {
        bool is_filled = cell + 0.5 < rating * METER_CELLS;
        output_print(is_filled ? STYLE_ACCENT : STYLE_DIM, is_filled ? "#" : ".");
    }
    output_print(STYLE_PLAIN, " %3.0f%%\n", 100 * rating);
}

static void print_design(const json_t *result) {
    const json_t *data = json_object_get(result, "data"), *value = NULL;
    const char *name = NULL;
    output_print(STYLE_BOLD, "%s\n\n", field_text(result, "text"));
    json_object_foreach(json_object_get(data, "ratings"), name, value) print_meter(name, json_number_value(value));
    size_t printed = 0;
    json_object_foreach(json_object_get(data, "genes"), name, value) {
        output_print(STYLE_DIM, printed++ % GENES_ON_A_LINE ? "    %-16s" : "\n  %-16s", name);
        output_print(STYLE_PLAIN, "%.2f", json_number_value(value));
    }
    output_print(STYLE_PLAIN, "\n\nNames that need no approval:");
    FOR_EACH_ITEM(value, json_object_get(data, "names")) output_print(STYLE_ACCENT, " %s", json_string_value(value));
    output_print(STYLE_PLAIN, "\n");
}

static void print_founder(const json_t *result) {
    for (const char *line = field_text(json_object_get(result, "data"), "founder_file"); *line;) {
        int length = (int)strcspn(line, "\n");
        output_print(STYLE_PLAIN, "%.*s\n", length, line);
        line += length + (line[length] != '\0');
    }
}

bool run_design(invocation *call, failure *why) {
    return show_answer(call, send_command(call, why), invocation_has(call, "founder") ? print_founder : print_design);
}

static void print_names(const json_t *result) {
    static const table_column columns[] = {{"CREATURE", true}, {"TYPED", false}, {"SHOWN AS", false}};
    const json_t *names = json_object_get(json_object_get(result, "data"), "names"), *each = NULL;
    if (json_array_size(names) == 0) {
        output_print(STYLE_PLAIN, "No name waits for approval.\n");
        return;
    }
    table rows = table_of(columns, COUNT_OF(columns));
    FOR_EACH_ITEM(each, names) {
        table_add(&rows, STYLE_PLAIN, "%.0f", field_number(each, "creature"));
        table_add(&rows, STYLE_ACCENT, "%s", field_text(each, "typed"));
        table_add(&rows, STYLE_PLAIN, "%s", field_text(each, "shown_as"));
    }
    table_finish(&rows);
}

bool run_names(invocation *call, failure *why) { return show_answer(call, send_command(call, why), print_names); }
