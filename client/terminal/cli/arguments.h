// Reads a command line, from a shell or from the `:` line of `shoal watch`.
#pragma once

#include "client/terminal/cli/catalogue.h"

typedef struct {
    const catalogue_entry *entry; // NULL if no command was named
    invocation call;
    bool wants_help, wants_version;

    // What a further word would be, for completion.
    const parameter *awaited; // the flag whose value is missing, or NULL
    const parameter *next_positional;

    json_t *common; // owns the texts of `call` that are not in its args
} command_line;

// Flags may come anywhere before a `--`, as `--name VALUE` or `--name=VALUE`. Release `line` even after a refusal.
bool arguments_read(command_line *line, size_t count, char *const *words, failure *why);
// Refuses a line that lacks something.
bool arguments_check_complete(const command_line *line, failure *why);
void arguments_release(command_line *line);
