// Reads the words of a command line against a program's syntax.
#pragma once

#include "common/syntax.h"

typedef struct {
    const program_syntax *program;
    const command_syntax *command; // NULL if none was named, and there is no usual one or only help is wanted
    bool wants_help, wants_version;

    // The values that were given, checked against their types. Of two for one flag, the later counts.
    json_t *args;              // of the command's own parameters, by name
    json_t *common;            // of the flags of every command, by name
    json_t *in_order;          // all of them, as [name, value]
    const parameter *repeated; // one of the command's own that was given two different values, or NULL

    // What a further word would be, for completion.
    const parameter *awaited; // the flag whose value is missing, or NULL
    const parameter *next_positional;
} command_line;

// Flags may come anywhere before a `--`, as `--name VALUE` or `--name=VALUE`, and a positional parameter may be given
// as a flag too. After a refusal it still reads the rest, so that --help and --json hold. Release `line` in any case.
bool command_line_read(command_line *line, const program_syntax *program, size_t count, char *const *words,
                       failure *why);
// Refuses a line that lacks something.
bool command_line_check_complete(const command_line *line, failure *why);
void command_line_release(command_line *line);
