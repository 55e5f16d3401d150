// The command table, whose rows are in command_list.h. The server checks commands against it; `shoal` takes its
// parsing, help, manual and completion from it.
#pragma once

#include "common/failure.h"

#include <jansson.h>
#include <stdint.h>

// Each role may do all that the one before may.
typedef enum { ROLE_VIEWER, ROLE_VISITOR, ROLE_STAFF, ROLE_OPERATOR, ROLE_COUNT } role;
extern const char *const role_names[ROLE_COUNT];

typedef enum {
    ARGUMENT_TEXT,       // up to `most` bytes
    ARGUMENT_NUMBER,     // from `least` to `most`
    ARGUMENT_WHOLE,      // the same, with no fraction
    ARGUMENT_RATIO,      // a number, which as text may be "2x" or "200%"
    ARGUMENT_SECONDS,    // a number, which as text may be "30m"
    ARGUMENT_COORDINATE, // a number of units, or text such as "50%"
    ARGUMENT_ID_OR_NAME, // of a species, or of an event under way
    ARGUMENT_VALUE,      // a setting's value: text, a number or a boolean
    ARGUMENT_GENES,      // a map of up to `most` names to numbers from 0 to 1, or one as the text "NAME=VALUE"
} argument_type;

typedef enum {
    ARGUMENT_REQUIRED, // on a command line, by position
    ARGUMENT_OPTIONAL, // by position, after the required ones
    ARGUMENT_FLAG,     // optional, as --name VALUE
} argument_form;

typedef struct {
    const char *name; // its key in `args`
    argument_form form;
    argument_type type;
    double least, most;
    const char *help;
    const char *choices; // the list of /api/catalog that names its values, or NULL
} command_argument;

typedef enum {
#define COMMAND(constant, ...) COMMAND_##constant,
#include "protocol/command_list.h"
#undef COMMAND
    COMMAND_COUNT,
} command_id;

enum { COMMAND_MAX_ARGUMENTS = 6 };

typedef struct {
    const char *name, *help;
    role least_role;
    const char *example;     // the words after `shoal`, or NULL
    float cost;              // in points of a visitor's budget
    const char *quantity;    // the argument with which the cost grows, or NULL
    float quantity_for_cost; // how much of that the cost buys
    bool interactive;        // belongs to one connection's pointer, so it is of little use from a shell
    bool administers;        // it changes tokens or the programme, so the programme may not hold it
    bool answers_secret;     // so its result is never kept, even under a key
    bool only_reads;         // though it needs a token
    command_argument arguments[COMMAND_MAX_ARGUMENTS + 1]; // positional ones first; ends at a NULL name
} command;

extern const command commands[COMMAND_COUNT];

// NULL for an unknown name, with the nearest one in `why`.
const command *command_find(const char *name, failure *why);
const command_argument *command_find_argument(const command *self, const char *name, failure *why);

// Checks names, types and ranges: all that can be known without a world. Null or empty text is an
// argument left out.
bool command_check(const command *self, const json_t *args, failure *why);
// Checks them, and returns a new map of those that were given, or NULL. In it, names are as in the table, and a
// number that came as text is a number.
json_t *command_read_arguments(const command *self, const json_t *args, failure *why);

// The value that a word of a command line stands for, checked. NULL if it is refused.
json_t *command_parse_argument(const command_argument *argument, const char *word, failure *why);

// A coordinate that has been read, in units, along a side of the world that is `extent` long. 100% is just inside.
double command_coordinate(const json_t *value, double extent);
