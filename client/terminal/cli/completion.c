#include "client/terminal/cli/completion.h"

#include "client/terminal/cli/arguments.h"

#include <string.h>

static void offer(json_t *found, const char *typed, const char *candidate) {
    if (candidate && strncasecmp(candidate, typed, strlen(typed)) == 0)
        json_array_append_new(found, json_string(candidate));
}

static void offer_flags(json_t *found, const char *typed, const parameter *list) {
    FOR_EACH_PARAMETER(each, list) {
        char flag[64];
        snprintf(flag, sizeof flag, "--%s", each->name);
        if (!each->positional) offer(found, typed, flag);
    }
}

// A list holds names, or objects that have one.
static void offer_listed(json_t *found, const char *typed, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        offer(found, typed, json_string_value(json_is_object(item) ? json_object_get(item, "name") : item));
    }
}

json_t *completion_find(size_t count, char *const *words, completion_catalog *catalog, void *context) {
    const char *typed = words[count - 1];
    command_line line;
    bool sound = arguments_read(&line, count - 1, words, NULL);
    const parameter *wanted = line.awaited ? line.awaited : typed[0] == '-' ? NULL : line.next_positional;
    json_t *found = sound && wanted && wanted->type == PARAMETER_FILE ? NULL : json_array();

    if (sound && found && wanted) {
        for (const char *const *choice = wanted->choices; choice && *choice; choice++) offer(found, typed, *choice);
        json_t *lists = wanted->catalog ? catalog(&line.call, context) : NULL;
        if (lists) offer_listed(found, typed, json_object_get(lists, wanted->catalog));
        json_decref(lists);
    } else if (sound && found) {
        if (line.entry) offer_flags(found, typed, line.entry->declared.parameters);
        if (typed[0] == '-') offer_flags(found, typed, common_parameters);
        for (size_t i = 0; !line.entry && catalogue_at(i); i++) offer(found, typed, catalogue_at(i)->declared.name);
    }
    arguments_release(&line);
    return found;
}
