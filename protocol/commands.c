#include "protocol/commands.h"

const char *const role_names[ROLE_COUNT] = {"viewer", "visitor", "staff", "operator"};

#define LARGEST_ID 9007199254740991.0 // the last whole number that JavaScript holds exactly

// clang-format off
#define POSITION(form) \
    {"x", form, ARGUMENT_COORDINATE, 0, 0, "from the left edge, in units or as 50%", NULL}, \
    {"y", form, ARGUMENT_COORDINATE, 0, 0, "from the surface, in units or as 50%", NULL}
#define CHOICE(name, form, list, help) {name, form, ARGUMENT_TEXT, 0, 95, help, list}
#define NUMBER(name, form, least, most, help) {name, form, ARGUMENT_NUMBER, least, most, help, NULL}
#define RATIO(name, form, least, most, help) {name, form, ARGUMENT_RATIO, least, most, help, NULL}
#define SECONDS(name, form, least, most, help) {name, form, ARGUMENT_SECONDS, least, most, help, NULL}
#define WHOLE(name, form, least, most, help) {name, form, ARGUMENT_WHOLE, least, most, help, NULL}
#define SPECIES(name, form, help) {name, form, ARGUMENT_ID_OR_NAME, 1, 4294967295.0, help, "species"}
#define PREDATOR_SPECIES {"species", ARGUMENT_FLAG, ARGUMENT_ID_OR_NAME, 1, 4294967295.0, \
    "a species that hunts: a living one, or a founder from the open ocean", "predators"}
#define MODEL SPECIES("like", ARGUMENT_FLAG, "the species to start from; else the most numerous")
#define CHANGED_GENES {"genes", ARGUMENT_FLAG, ARGUMENT_GENES, 0, 64, "a gene to change, from 0 to 1; give it again for more", NULL}
#define TICKET(name) WHOLE(name, ARGUMENT_REQUIRED, 1, 4294967295.0, "the creature's number, which `create` gave")
#define TOKEN_NAME {"name", ARGUMENT_REQUIRED, ARGUMENT_TEXT, 0, 63, "who or what holds it, as the history will show", NULL}
#define EVENT_NAME CHOICE("name", ARGUMENT_REQUIRED, "events", "the kind of event")
#define EVENT_STRENGTH RATIO("strength", ARGUMENT_FLAG, 0.1, 3, "how hard it strikes; 1 is usual")
// clang-format on

const command commands[COMMAND_COUNT] = {
#define COMMAND(constant, function, ...) {__VA_ARGS__},
#include "protocol/command_list.h"
#undef COMMAND
};
