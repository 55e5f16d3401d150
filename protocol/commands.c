#include "protocol/commands.h"

const char *const role_names[ROLE_COUNT] = {"viewer", "visitor", "operator"};

#define LARGEST_ID 9007199254740991.0 // the last whole number that JavaScript holds exactly

// clang-format off
#define POSITION(form) \
    {"x", form, ARGUMENT_COORDINATE, 0, 0, "from the left edge, in units or as 50%", NULL}, \
    {"y", form, ARGUMENT_COORDINATE, 0, 0, "from the surface, in units or as 50%", NULL}
#define CHOICE(name, form, list, help) {name, form, ARGUMENT_TEXT, 0, 95, help, list}
#define NUMBER(name, form, least, most, help) {name, form, ARGUMENT_NUMBER, least, most, help, NULL}
#define WHOLE(name, form, least, most, help) {name, form, ARGUMENT_WHOLE, least, most, help, NULL}
#define SPECIES(name, form, help) {name, form, ARGUMENT_SPECIES, 1, 4294967295.0, help, "species"}
#define EVENT_NAME CHOICE("name", ARGUMENT_REQUIRED, "events", "the kind of event")
#define EVENT_STRENGTH NUMBER("strength", ARGUMENT_FLAG, 0.1, 3, "how hard it strikes; 1 is usual")

const command commands[COMMAND_COUNT] = {
    [COMMAND_STATUS] = {"status", "Show the state of the world and its server", ROLE_VIEWER, 0, false, {{0}}},
    [COMMAND_FEED] = {"feed", "Drop food", ROLE_VISITOR, 1, false, {
        POSITION(ARGUMENT_REQUIRED),
        CHOICE("kind", ARGUMENT_FLAG, "foods", "the kind of food"),
        WHOLE("amount", ARGUMENT_FLAG, 1, 1000, "how many pieces")}},
    [COMMAND_PREDATOR] = {"predator", "Release hunters", ROLE_VISITOR, 10, false, {
        POSITION(ARGUMENT_REQUIRED),
        SPECIES("species", ARGUMENT_FLAG, "a living species that hunts"),
        WHOLE("count", ARGUMENT_FLAG, 1, 1000, "how many")}},
    [COMMAND_EVENT] = {"event", "Fire an event", ROLE_OPERATOR, 0, false, {
        EVENT_NAME,
        POSITION(ARGUMENT_OPTIONAL),
        EVENT_STRENGTH}},
    [COMMAND_SCHEDULE] = {"schedule", "Fire an event again and again", ROLE_OPERATOR, 0, false, {
        EVENT_NAME,
        NUMBER("every", ARGUMENT_REQUIRED, 0, 31536000, "seconds of world time between firings; 0 cancels"),
        POSITION(ARGUMENT_OPTIONAL),
        EVENT_STRENGTH}},
    [COMMAND_PLACE] = {"place", "Put an object in the water", ROLE_OPERATOR, 0, false, {
        CHOICE("kind", ARGUMENT_REQUIRED, "objects", "the kind of object"),
        POSITION(ARGUMENT_REQUIRED),
        NUMBER("size", ARGUMENT_FLAG, 1, 10000, "its radius or half its length, in units")}},
    [COMMAND_REMOVE] = {"remove", "Take an object out of the water", ROLE_OPERATOR, 0, false, {
        WHOLE("id", ARGUMENT_REQUIRED, 1, LARGEST_ID, "the id that `place` gave")}},
    [COMMAND_PRESET] = {"preset", "Switch the steering forces to a preset", ROLE_OPERATOR, 0, false, {
        CHOICE("name", ARGUMENT_REQUIRED, "presets", "the preset")}},
    [COMMAND_SET] = {"set", "Change a setting, and keep the change with the world", ROLE_OPERATOR, 0, false, {
        CHOICE("key", ARGUMENT_REQUIRED, "settings", "the setting, such as sim.detail"),
        {"value", ARGUMENT_REQUIRED, ARGUMENT_VALUE, 0, 255, "its new value", NULL}}},
    [COMMAND_GET] = {"get", "Show settings and where their values came from", ROLE_VIEWER, 0, false, {
        CHOICE("key", ARGUMENT_OPTIONAL, "settings", "one setting, or a section such as sim")}},
    [COMMAND_PAUSE] = {"pause", "Stop the clock", ROLE_OPERATOR, 0, false, {{0}}},
    [COMMAND_RESUME] = {"resume", "Start the clock again", ROLE_OPERATOR, 0, false, {{0}}},
    [COMMAND_SPEED] = {"speed", "Run the clock faster or slower", ROLE_OPERATOR, 0, false, {
        NUMBER("factor", ARGUMENT_REQUIRED, 0.05, 100, "1 is 60 ticks a second")}},
    [COMMAND_NAME] = {"name", "Rename a species", ROLE_OPERATOR, 0, false, {
        SPECIES("species", ARGUMENT_REQUIRED, "its id or present name"),
        {"text", ARGUMENT_REQUIRED, ARGUMENT_TEXT, 0, 95, "its new name", NULL}}},
    [COMMAND_SCARE] = {"scare", "Frighten the fish near a point for half a second", ROLE_VISITOR, 0.05f, true, {
        POSITION(ARGUMENT_REQUIRED)}},
    [COMMAND_LEAD] = {"lead", "Take the nearest fish as the leader of its school", ROLE_VISITOR, 1, true, {
        POSITION(ARGUMENT_REQUIRED)}},
    [COMMAND_STEER] = {"steer", "Turn your leader; 0, 0 lets it coast", ROLE_VISITOR, 0.02f, true, {
        NUMBER("x", ARGUMENT_REQUIRED, -1, 1, "the direction's rightward part"),
        NUMBER("y", ARGUMENT_REQUIRED, -1, 1, "the direction's downward part")}},
    [COMMAND_RELEASE] = {"release", "Let your leader go", ROLE_VISITOR, 0, true, {{0}}},
    [COMMAND_CROSS] = {"cross", "Breed two living species in the lab, outside the world", ROLE_VIEWER, 0, false, {
        SPECIES("a", ARGUMENT_REQUIRED, "one parent"),
        SPECIES("b", ARGUMENT_REQUIRED, "the other"),
        NUMBER("mutation", ARGUMENT_FLAG, 0, 1, "the share of genes that mutate; 0.3 in the wild"),
        NUMBER("drift", ARGUMENT_FLAG, 0, 1, "the share that drift toward an extreme; 0.05 in the wild"),
        WHOLE("count", ARGUMENT_FLAG, 1, 12, "how many offspring"),
        WHOLE("seed", ARGUMENT_FLAG, 0, LARGEST_ID, "the same seed gives the same offspring")}},
};
// clang-format on
