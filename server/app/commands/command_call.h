// One command on its way through its function, and what those functions share.
#pragma once

#include "protocol/commands.h"
#include "server/app/access/access.h"
#include "server/app/reports/monitor.h"

// How the rest of the server hears what a command has done.
typedef struct {
    void *context;
    void (*settings_changed)(void *context, const json_t *rows); // described as in /api/settings
    void (*species_renamed)(void *context, uint64_t id, const char *name);
    void (*food_dropped)(void *context, vec2 position);
    void (*input_applied)(void *context);
    void (*token_revoked)(void *context, const char *name);
    void (*programme_changed)(void *context);
} command_listeners;

typedef struct {
    hosted_world *hosted;
    const monitor *monitor;
    const command_listeners *listeners;
    access_control *access;
    const command *row;
    const json_t *args; // as command_read_arguments gave them
    caller *caller;

    // What came of it:
    char text[1024];   // for people
    json_t *data;      // for programs; begins as an empty map
    uint32_t quantity; // how many were added, if the row names a quantity; visitors pay for no more
} command_call;

// A function that refuses has changed nothing.
#define COMMAND(constant, function, ...) bool perform_##function(command_call *call, failure *why);
#include "protocol/command_list.h"
#undef COMMAND

enum { CALL_WORD_SIZE = 256 };

// Adds to `text`, and returns true.
bool call_say(command_call *self, const char *format, ...) __attribute__((format(printf, 2, 3)));
// 0 if it was left out.
double call_number(const command_call *self, const char *name);
// An argument as a person would have typed it; empty if it was left out.
const char *call_word(const command_call *self, const char *name, char word[CALL_WORD_SIZE]);
bool call_find_species(const command_call *self, const char *name, sim_species *found, failure *why);
bool call_find_creature(const command_call *self, const char *name, creature *found, failure *why);
// The name that everyone sees.
void call_creature_name(const command_call *self, const creature *row, char name[SIM_NAME_SIZE]);

sim_source call_source(const command_call *self);
// An input from the caller.
sim_input call_input(const command_call *self, sim_input_kind kind);
// Gives it the command's x and y, if there are any. Refuses a place outside the sea.
bool call_place_input(const command_call *self, sim_input *input, failure *why);
// Gives it the name that an argument stands for. An unknown one is left for the world to refuse with its choices.
void call_name_input(const command_call *self, const char *argument, sim_input *input);
// Applies and journals it. `outcome` may be NULL.
bool call_apply(const command_call *self, const sim_input *input, sim_outcome *outcome, failure *why);
