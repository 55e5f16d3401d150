// Everything that reaches a world from outside. Replaying the accepted inputs at their ticks rebuilds it exactly.
#pragma once

#include "common/failure.h"
#include "server/sim/api/base.h"

// The comments give the fields that each kind reads. An empty name, or a zero amount or size, means the default.
#define SIM_INPUTS(X)                                                                                                \
    X(INPUT_FEED, "feed")         /* position; name: a food; amount: pieces, up to 1,000 */                          \
    X(INPUT_PREDATOR, "predator") /* position; subject (a species id) or name; amount: up to 1,000 */                \
    X(INPUT_EVENT, "event")       /* name; position if `placed`; amount: strength, 0.1 to 3 */                       \
    X(INPUT_PLACE, "place")       /* position; name: an object kind; size: its radius or half length */              \
    X(INPUT_REMOVE, "remove")     /* subject: an object id */                                                        \
    X(INPUT_PRESET, "preset")     /* name */                                                                         \
    X(INPUT_SET, "set")           /* name: a setting's key; amount: its value */                                     \
    X(INPUT_SCARE, "scare")       /* actor; position. Lasts half a second */                                         \
    X(INPUT_LEAD, "lead")         /* actor; position: takes the nearest fish for 10 s; subject: that id */           \
    X(INPUT_STEER, "steer")       /* actor; position: a direction, or zero to coast. Renews the 10 s */              \
    X(INPUT_RELEASE, "release")   /* actor: lets the leader go */                                                    \
    X(INPUT_FOCUS, "focus")       /* actor; position; size: the radius watched, or 0 to end. Lasts 10 s */           \
    X(INPUT_OVERLOAD, "overload") /* amount: 1 when ticks overrun, so that `auto` detail is tiered; or 0 */          \
    X(INPUT_SCHEDULE, "schedule") /* as an event; size: seconds between firings, or 0 to cancel by name */           \
    X(INPUT_RENAME, "name")       /* subject: a species id, ignored if it has no slot; name */                       \
    X(INPUT_STEER_TO, "steer-to") /* actor; position: where the leader is to swim. Renews the 10 s */                \
    X(INPUT_CANCEL, "cancel")     /* subject: an event's id; or name: all of that kind that are under way */         \
    X(INPUT_CREATE, "create")     /* position; subject: its model; payload; name: a stem, or exact if amount is 1 */ \
    X(INPUT_BAR_EVENTS, "bar")    /* subject: a bit for each kind of event that the director may not fire */
SIM_NAMED_ENUM(sim_input_kind, SIM_INPUTS, SIM_INPUT_KIND_COUNT);

#define SIM_SOURCES(X)             \
    X(SOURCE_OPERATOR, "operator") \
    X(SOURCE_VISITOR, "visitor")   \
    X(SOURCE_SCHEDULE, "schedule") \
    X(SOURCE_DIRECTOR, "director") \
    X(SOURCE_BALANCE, "balance")   \
    X(SOURCE_SERVER, "server")     \
    X(SOURCE_STAFF, "staff")
SIM_NAMED_ENUM(sim_source, SIM_SOURCES, SIM_SOURCE_COUNT);

enum { SIM_PAYLOAD_SIZE = 256, SIM_LEAD_SECONDS = 10 };

// What the plain fields cannot hold, such as a genome. Its kind of input gives each version a layout.
typedef struct {
    uint16_t version; // 0 for none
    uint16_t size;
    uint8_t bytes[SIM_PAYLOAD_SIZE];
} sim_payload;

typedef struct {
    sim_input_kind kind;
    sim_source source;
    uint32_t actor; // tells one connection's pointer, leader or focus from another's
    bool placed;
    vec2 position;
    float size;
    double amount;
    uint64_t subject;
    char name[SIM_NAME_SIZE];
    sim_payload payload;
} sim_input;

typedef struct {
    uint64_t id;            // of the object placed, the event fired, the fish taken as leader or the species created
    uint32_t count;         // of the events cancelled, or the food or animals that there was room for
    bool idle;              // an event that only brings animals or leads them found none to bring or lead
    uint8_t object_kind;    // of the object removed
    float replaced_seconds; // the period of the schedule that was replaced or cancelled, or 0 if there was none
} sim_outcome;

// Says whether sim_apply would accept it now.
bool sim_check(const sim_world *world, const sim_input *input, failure *why);
// Takes effect at once, between two ticks, so that a paused world answers too. A refused input changes nothing.
// `outcome` may be NULL.
bool sim_apply(sim_world *world, const sim_input *input, sim_outcome *outcome, failure *why);

// Whether the species in a slot hunts, and either lives or is a founder that the safety net would bring.
bool sim_can_release(const sim_world *world, uint32_t slot);

// False once the actor's leader has died, been let go, or gone unsteered for SIM_LEAD_SECONDS.
bool sim_is_leading(const sim_world *world, uint32_t actor);

// As SIM_INPUT_BAR_EVENTS last gave them.
uint64_t sim_barred_events(const sim_world *world);

// NULL past the last.
const char *sim_preset_name(uint32_t index);
