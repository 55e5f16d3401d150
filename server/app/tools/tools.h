// The things that `shoald` can be asked to do, and its command line.
#pragma once

#include "server/app/settings/settings.h"

typedef struct tool tool;

typedef struct {
    const tool *tool;
    settings *settings;
    char *folder;      // the data folder; NULL if there is no telling
    bool folder_given; // by --data
    const char *file;  // the operand
    const char *dump;
    uint64_t ticks;
    bool json;
    bool help, version;
} invocation;

struct tool {
    const char *name, *synopsis, *help;
    const char *flags; // those it takes beyond the common ones, each between spaces
    bool takes_file, needs_folder;
    bool (*run)(const invocation *call, failure *why);
};

// Reads the command line, the environment and the settings file, and touches nothing. Free it even if this fails.
bool invocation_read(invocation *self, int count, char **words, failure *why);
void invocation_free(invocation *self);
void invocation_print_help(const invocation *self, FILE *out);

bool tool_serve(const invocation *call, failure *why);
bool tool_gateway(const invocation *call, failure *why);
bool tool_simulate(const invocation *call, failure *why);
bool tool_verify(const invocation *call, failure *why);
bool tool_restore(const invocation *call, failure *why);
bool tool_config(const invocation *call, failure *why);
bool tool_capacity(const invocation *call, failure *why);

// Prints one line of JSON to standard output, and takes the reference.
void tool_print_json(json_t *report);
// Adds a world's hash to a report, as 16 hexadecimal digits.
void tool_add_hash(json_t *report, uint64_t hash);
