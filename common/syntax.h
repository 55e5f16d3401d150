// How `shoal` and `shoald` declare their commands. Parsing, help, the man pages and completion all follow from it.
#pragma once

#include "common/buffer.h"
#include "common/failure.h"

#include <jansson.h>

typedef enum {
    PARAMETER_TEXT,
    PARAMETER_FILE,   // any bytes
    PARAMETER_SWITCH, // a flag with no value
    PARAMETER_WHOLE,  // 0 or more
    PARAMETER_SPAN,   // such as 90m, as seconds
} parameter_type;

typedef struct parameter parameter;
struct parameter {
    const char *name;  // the flag without its dashes, and the key of its value
    const char *value; // what usage calls the value; NULL for the name in capitals
    const char *help;
    parameter_type type;
    bool positional, required;
    bool with_previous;          // it is given with the parameter before it, or neither is: X and Y
    bool alone;                  // a switch that replaces the command, so that it takes no other parameter
    bool adds_up;                // `read` gives a map of one key, and those of a repeated flag are merged
    bool takes_rest;             // the last positional: its value is a list of the words left, but for common flags
    const char *const *choices;  // ends with NULL; any other value is refused
    const char *const *examples; // ends with NULL; completion offers them, and other values are taken too
    const char *catalog;         // the list of /api/catalog that completion offers, such as "species"
    // Optional. It reads the value in place of `type`, and gives NULL for a refusal.
    json_t *(*read)(const parameter *self, const char *word, failure *why);
    const void *rules; // for `read`
};

// A list of parameters ends with one that has no name.
#define FOR_EACH_PARAMETER(each, list) for (const parameter *(each) = (list); (each)->name; (each)++)

enum { MAX_PARAMETERS = 12 };

// Each program's row for a command begins with one of these, so a pointer to either is a pointer to the other.
typedef struct {
    const char *name;
    const char *help;    // one line, with no full stop
    const char *details; // paragraphs for its own help and man page, or NULL
    const char *example; // what follows the program's name, or NULL
    parameter parameters[MAX_PARAMETERS];
} command_syntax;

typedef struct {
    const char *name;
    const command_syntax *(*command_at)(size_t index); // NULL past the last
    const command_syntax *usual;                       // for a line that names no command, or NULL
    const parameter *common;                           // the flags of every command, `help` and `version` among them
    const char *const (*synonyms)[2]; // pairs of flags, either of which stands for the other; ends with {NULL}
} program_syntax;

// Returned by value, so that `syntax_label(each).text` can be an argument.
typedef struct {
    char text[48];
} parameter_label;

// "X", "--list" or "--amount N".
parameter_label syntax_label(const parameter *each);
// "feed X Y [--kind KIND]", or only "feed X Y".
void syntax_append_usage(buffer *to, const command_syntax *command, bool with_flags);
