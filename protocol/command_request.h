// A request for a command, {name, args, key}, as scripts and home automation really send it.
#pragma once

#include "protocol/commands.h"

enum { COMMAND_LONGEST_KEY = 128 };

typedef struct {
    json_t *args;                      // as command_read_arguments gives them; the caller's to release
    char key[COMMAND_LONGEST_KEY + 1]; // empty if it has none
} command_request;

const command *command_request_find(const json_t *message, failure *why);
bool command_request_read(const command *row, const json_t *message, command_request *read, failure *why);
