#include "client/terminal/cli/completion.h"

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

json_t *completion_find(const program_syntax *program, size_t count, char *const *words, completion_catalog *catalog,
                        void *context) {
    const char *typed = words[count - 1];
    invocation call;
    const command_line *line = &call.line;
    bool sound = invocation_read(&call, program, count - 1, words, NULL);
    const parameter *wanted = line->awaited ? line->awaited : typed[0] == '-' ? NULL : line->next_positional;
    json_t *found = sound && wanted && wanted->type == PARAMETER_FILE ? NULL : json_array();

    if (sound && found && wanted) {
        for (const char *const *choice = wanted->choices; choice && *choice; choice++) offer(found, typed, *choice);
        for (const char *const *word = wanted->examples; word && *word; word++) offer(found, typed, *word);
        json_t *lists = wanted->catalog ? catalog(&call, context) : NULL;
        if (lists) offer_listed(found, typed, json_object_get(lists, wanted->catalog));
        json_decref(lists);
    } else if (sound && found) {
        if (line->command) offer_flags(found, typed, line->command->parameters);
        if (typed[0] == '-') offer_flags(found, typed, program->common);
        for (size_t i = 0; !line->command && program->command_at(i); i++)
            offer(found, typed, program->command_at(i)->name);
    }
    invocation_release(&call);
    return found;
}
