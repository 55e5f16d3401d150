// Any bytes, as msgpack and as JSON. What is accepted must survive a round trip, and a check as a command.
#include "protocol/commands.h"
#include "protocol/message.h"

#include <stdlib.h>

static void check_refusal(const failure *why) {
    json_t *refusal = message_error(why);
    if (!refusal || !*why->message) abort();
    json_decref(refusal);
}

static void check(json_t *message, failure *why) {
    if (!message) {
        check_refusal(why);
        return;
    }
    buffer packed = {0};
    message_to_msgpack(message, &packed);
    json_t *again = message_from_msgpack(packed.bytes, packed.size, NULL);
    if (!json_equal(message, again)) abort();

    const char *name = json_string_value(json_object_get(message, "name"));
    const command *row = name ? command_find(name, why) : NULL;
    if (name && (!row || !command_check(row, json_object_get(message, "args"), why))) check_refusal(why);
    buffer_free(&packed);
    json_decref(again);
    json_decref(message);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    failure why = {0};
    check(message_from_msgpack(bytes, size, &why), &why);
    check(message_from_json(bytes, size, &why), &why);
    return 0;
}
