// The things that `shoald` can be asked to do. Each is a function here, and a row in invocation.c.
#pragma once

#include "common/command_line.h"
#include "server/app/settings/settings.h"

#define FOLDER_SETTINGS_FILE "shoal.ini"

typedef struct {
    command_line line; // `line.args` holds the tool's own parameters
    settings *settings;
    char *folder;      // the data folder; NULL if there is no telling
    bool folder_given; // by --data
    bool json;
} invocation;

// NULL where it was not given.
static inline const char *invocation_text(const invocation *call, const char *name) {
    return json_string_value(json_object_get(call->line.args, name));
}

bool tool_serve(const invocation *call, failure *why);
bool tool_gateway(const invocation *call, failure *why);
bool tool_simulate(const invocation *call, failure *why);
bool tool_verify(const invocation *call, failure *why);
bool tool_restore(const invocation *call, failure *why);
bool tool_fork(const invocation *call, failure *why);
bool tool_config(const invocation *call, failure *why);
bool tool_capacity(const invocation *call, failure *why);

// Each refuses wrong usage that its row cannot express.
bool tool_check_fork(const invocation *call, failure *why);
bool tool_check_simulate(const invocation *call, failure *why);

// Refuses what a shell would have expanded, which nobody means as the name of a new folder.
bool tool_check_folder_name(const char *folder, failure *why);
// Prints one line of JSON to standard output, and takes the reference.
void tool_print_json(json_t *report);
// Adds a world's hash to a report, as 16 hexadecimal digits.
void tool_add_hash(json_t *report, uint64_t hash);
