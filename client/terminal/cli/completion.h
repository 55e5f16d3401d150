// What the last word of a command line could be, for bash and for the `:` line of `shoal watch`.
#pragma once

#include "client/terminal/cli/subcommand.h"

// Gives the server's /api/catalog, or NULL. Called only for words that depend on the world. It returns a new
// reference.
typedef json_t *completion_catalog(const invocation *call, void *context);

// The last of `words` is the one being typed, and may be empty. Returns an array of whole words; NULL stands for the
// name of a file.
json_t *completion_find(const program_syntax *program, size_t count, char *const *words, completion_catalog *catalog,
                        void *context);
