#include "protocol/command_request.h"

#include "protocol/message.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

// .NET and PowerShell write keys with a capital. A null is a member left out.
static json_t *member(const json_t *message, const char *wanted) {
    json_t *value = json_object_get(message, wanted);
    for (void *at = json_object_iter((json_t *)message); at && !value;
         at = json_object_iter_next((json_t *)message, at))
        if (strcasecmp(json_object_iter_key(at), wanted) == 0) value = json_object_iter_value(at);
    return json_is_null(value) ? NULL : value;
}

const command *command_request_find(const json_t *message, failure *why) {
    const char *name = json_string_value(member(message, "name"));
    if (name) return command_find(name, why);
    fail(why, FAILURE_BAD_REQUEST, "a command is a map with a name, like {\"name\": \"status\"}");
    return NULL;
}

static bool read_key(const json_t *given, char key[COMMAND_LONGEST_KEY + 1], failure *why) {
    *key = '\0';
    if (json_is_integer(given))
        snprintf(key, COMMAND_LONGEST_KEY + 1, "%" JSON_INTEGER_FORMAT, json_integer_value(given));
    else if (json_is_string(given) && json_string_length(given) <= COMMAND_LONGEST_KEY)
        memcpy(key, json_string_value(given), json_string_length(given) + 1);
    return !given || *key ||
           fail(why, FAILURE_BAD_REQUEST, "a command's key must be text of 1 to %d bytes", COMMAND_LONGEST_KEY);
}

// Templates write a map as text, and PHP and Lua write an empty one as a list. Returns a new map, or NULL.
static json_t *copy_args(json_t *given, failure *why) {
    if (!given || (json_is_array(given) && json_array_size(given) == 0)) return json_object();
    json_t *args = json_is_string(given)
                       ? message_from_json((const uint8_t *)json_string_value(given), json_string_length(given), NULL)
                       : json_copy(given);
    if (json_is_object(args)) return args;
    json_decref(args);
    fail(why, FAILURE_BAD_REQUEST, "args must be a map of names to values");
    return NULL;
}

static bool is_member_of_request(const char *name) {
    return strcmp(name, "name") == 0 || strcmp(name, "key") == 0 || strcmp(name, "id") == 0;
}

bool command_request_read(const command *row, const json_t *message, command_request *read, failure *why) {
    json_t *args = read_key(member(message, "key"), read->key, why) ? copy_args(member(message, "args"), why) : NULL;
    if (!args) return false;
    // To ignore an argument that strayed outside `args` would be to do something else in silence.
    const char *confusable = NULL;
    for (const command_argument *argument = row->arguments; argument->name; argument++) {
        if (member(args, argument->name)) continue;
        if (is_member_of_request(argument->name))
            confusable = argument->form == ARGUMENT_REQUIRED ? argument->name : NULL;
        else
            json_object_set(args, argument->name, member(message, argument->name));
    }
    read->args = command_read_arguments(row, args, why);
    json_decref(args);
    if (!read->args && confusable && !member(message, "args"))
        fail(why, why->code, "%s; write it as \"args\": {\"%s\": ...}", why->message, confusable);
    return read->args != NULL;
}
