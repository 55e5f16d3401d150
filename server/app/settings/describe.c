// Settings for people and for programs to read.
#include "server/app/settings/settings.h"

#include "server/app/settings/event_list.h"
#include "server/sim/sim.h"

#include <string.h>
#include <strings.h>

enum { COMMENT_WIDTH = 98 };

static size_t section_length(const setting *row) { return strcspn(row->rule.key, "."); }

static bool is_in_section(const setting *row, const char *section, size_t length) {
    return section_length(row) == length && strncasecmp(row->rule.key, section, length) == 0;
}

static void print_comment(const char *text, FILE *out) {
    while (strlen(text) > COMMENT_WIDTH) {
        const char *space = memrchr(text, ' ', COMMENT_WIDTH);
        if (!space) break;
        fprintf(out, "# %.*s\n", (int)(space - text), text);
        text = space + 1;
    }
    fprintf(out, "# %s%s\n", text, *text && text[strlen(text) - 1] == '.' ? "" : ".");
}

static void print_setting(const setting *row, FILE *out) {
    static const char *const moments[] = {"may change while running", "read at start", "read when a world is made"};
    const setting_rule *rule = &row->rule;
    fputc('\n', out);
    print_comment(rule->help, out);
    fprintf(out, "# (");
    if (rule->type == SETTING_TYPE_NUMBER || rule->type == SETTING_TYPE_WHOLE)
        fprintf(out, "%.16g to %.16g; ", rule->least, rule->most);
    if (rule->type == SETTING_TYPE_SWITCH) fprintf(out, "on or off; ");
    for (const char *const *choice = rule->choices; choice && *choice; choice++)
        fprintf(out, "%s%s", *choice, choice[1] ? ", " : "; ");
    const char *quote = rule->type == SETTING_TYPE_TEXT ? "\"" : "";
    fprintf(out, "%s)\n%s%s = %s%s%s\n", moments[rule->moment], row->source == SOURCE_DEFAULT ? ";" : "",
            rule->key + section_length(row) + 1, quote, row->value.text, quote);
}

void settings_print(const settings *self, FILE *out) {
    fprintf(out, "# Shoal's settings. A line that starts with ; shows a default: remove the ; to change it.\n"
                 "# Flags beat SHOAL_* variables, which beat this file, which beats what `shoal set` saved.\n");
    const setting *end = self->all + self->count;
    for (const setting *leader = self->all; leader < end; leader++) {
        const setting *row = self->all;
        while (!is_in_section(row, leader->rule.key, section_length(leader))) row++;
        if (row < leader) continue; // its section has been printed
        fprintf(out, "\n[%.*s]\n", (int)section_length(leader), leader->rule.key);
        for (; row < end; row++)
            if (is_in_section(row, leader->rule.key, section_length(leader))) print_setting(row, out);
    }
}

static json_t *describe_value(setting_type type, const setting_value *value) {
    switch (type) {
    case SETTING_TYPE_NUMBER: return json_real(value->number);
    case SETTING_TYPE_WHOLE: return json_integer((json_int_t)value->number);
    case SETTING_TYPE_SWITCH: return json_boolean(value->number != 0);
    default: return json_string(value->text);
    }
}

static json_t *describe_events(const char *list) {
    uint64_t omitted = event_list_omissions(list);
    json_t *names = json_array();
    for (uint32_t kind = 0; sim_event_kind_at(kind); kind++)
        if (!(omitted >> kind & 1)) json_array_append_new(names, json_string(sim_event_kind_at(kind)->name));
    return names;
}

json_t *setting_describe(const setting *self) {
    static const char *const type_names[] = {"number", "whole", "switch", "choice", "text"};
    const setting_rule *rule = &self->rule;
    json_t *described =
        json_pack("{s:s, s:o, s:s, s:o, s:s, s:s, s:s, s:b}", "key", rule->key, "value",
                  describe_value(rule->type, &self->value), "text", self->value.text, "default",
                  describe_value(rule->type, &self->initial), "source", setting_source_names[self->source], "type",
                  type_names[rule->type], "help", rule->help, "live", rule->moment == SETTING_READ_LIVE);
    if (rule->type == SETTING_TYPE_NUMBER || rule->type == SETTING_TYPE_WHOLE) {
        json_object_set_new(described, "least", describe_value(rule->type, &(setting_value){.number = rule->least}));
        json_object_set_new(described, "most", describe_value(rule->type, &(setting_value){.number = rule->most}));
    }
    if (self->hidden.source != SOURCE_DEFAULT)
        json_object_set_new(described, "on_restart",
                            json_pack("{s:s, s:s}", "source", setting_source_names[self->hidden.source], "text",
                                      self->hidden.value.text));
    if (rule->check == event_list_check) json_object_set_new(described, "events", describe_events(self->value.text));
    if (rule->type != SETTING_TYPE_CHOICE) return described;
    json_t *choices = json_array();
    for (const char *const *choice = rule->choices; *choice; choice++)
        json_array_append_new(choices, json_string(*choice));
    json_object_set_new(described, "choices", choices);
    return described;
}

json_t *settings_describe(settings *self, const char *key, failure *why) {
    json_t *rows = json_array();
    for (const setting *row = self->all; row < self->all + self->count; row++)
        if (!key || is_in_section(row, key, strlen(key))) json_array_append_new(rows, setting_describe(row));
    if (key && json_array_size(rows) == 0) {
        const setting *found = settings_find(self, key, why);
        if (!found) {
            json_decref(rows);
            return NULL;
        }
        json_array_append_new(rows, setting_describe(found));
    }
    return json_pack("{s:o}", "settings", rows);
}
