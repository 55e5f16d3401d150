// Blocking requests to the server that an invocation names. A refusal carries the server's own code and message.
#pragma once

#include "client/terminal/cli/subcommand.h"
#include "common/buffer.h"

#include <stdio.h>

// `path` starts with a slash, and may have a query. The caller owns the answer.
json_t *request_json(const invocation *call, const char *path, failure *why);
// Writes the body to `destination` as it arrives, unless the server refuses.
bool request_download(const invocation *call, const char *path, FILE *destination, failure *why);
// Sends one of the server's commands, and returns its `result`.
json_t *request_command(const invocation *call, const char *name, json_t *args, failure *why);

// Appends `text`, percent-encoded, to a path or query.
void request_append_encoded(buffer *path, const char *text);
