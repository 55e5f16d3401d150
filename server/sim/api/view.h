// Reading a world between ticks. Nothing here changes it. Pointers hold until the next step or input.
#pragma once

#include "server/sim/api/species.h"

typedef struct {
    uint64_t seed, tick;
    uint64_t inputs;   // how many inputs it has accepted, which is the newest one's number
    uint32_t fish;     // the intended population
    uint32_t capacity; // the most animals it can hold
    uint32_t population, hunters, food;
    uint32_t species_alive, species_total;
    float width, height;
    float daylight;     // 0 at night, 1 at noon
    float time_of_day;  // in [0, 1), from midnight
    float time_of_year; // in [0, 1), from the start of spring
    bool tiered;
} sim_summary;

sim_summary sim_summarise(const sim_world *world);

#define SIM_MOODS(X)             \
    X(MOOD_CALM, "calm")         \
    X(MOOD_FEEDING, "feeding")   \
    X(MOOD_COURTING, "courting") \
    X(MOOD_AFRAID, "afraid")     \
    X(MOOD_PATROL, "patrol")     \
    X(MOOD_CHASE, "chase")       \
    X(MOOD_FRENZY, "frenzy")     \
    X(MOOD_REST, "rest")
SIM_NAMED_ENUM(sim_mood, SIM_MOODS, SIM_MOOD_COUNT);

static inline bool sim_mood_is_attack(uint32_t mood) { return mood == SIM_MOOD_CHASE || mood == SIM_MOOD_FRENZY; }

enum { SIM_TOP_SPEED = 12 }; // units a tick, for any animal

typedef struct {
    uint64_t id; // never reused
    vec2 position, velocity;
    uint8_t slot;   // of its species
    uint8_t length; // in units; the young are shorter
    uint8_t tint;   // its own shift of hue: 128 is none, 0 and 255 are about 4% of the wheel
    uint8_t mood;
} sim_animal;

typedef struct {
    uint32_t id; // unique among the food in the water
    vec2 position;
    uint8_t kind;
    uint8_t bites; // how many meals are left in it
} sim_food;

// Each fills `found` with up to `capacity` of those whose position is in `area`, in no useful order, and returns
// how many there are in all. The cost follows the area's contents.
size_t sim_animals_in(const sim_world *world, rect area, sim_animal *found, size_t capacity);
size_t sim_food_in(const sim_world *world, rect area, sim_food *found, size_t capacity);
// Any one living member of the species in a slot. False if it has none. It may look at every animal.
bool sim_find_member(const sim_world *world, uint32_t slot, sim_animal *found);

typedef struct {
    sim_animal animal;
    float genome[SIM_GENE_COUNT], traits[SIM_TRAIT_COUNT];
} sim_individual;

// Shows each living animal to `visit`, in the order of their ids. Allocates.
void sim_visit_individuals(const sim_world *world, void (*visit)(const sim_individual *, void *), void *context);

#define SIM_OBJECTS(X)               \
    X(OBJECT_ROCK, "rock")           \
    X(OBJECT_REEF, "reef")           \
    X(OBJECT_REFUGE, "refuge")       \
    X(OBJECT_SEAWEED, "seaweed")     \
    X(OBJECT_DEBRIS, "debris")       \
    X(OBJECT_TRAP, "trap")           \
    X(OBJECT_NET, "net")             \
    X(OBJECT_VORTEX, "vortex")       \
    X(OBJECT_HEATER, "heater")       \
    X(OBJECT_FEAR_ZONE, "fear-zone") \
    X(OBJECT_VENT, "vent")
SIM_NAMED_ENUM(sim_object_kind, SIM_OBJECTS, SIM_OBJECT_KIND_COUNT);

// Rocks and reefs are solid and still, and may overlap each other and the land. Seaweed is rooted at
// shape.a and reaches to shape.b when fully grown. A net hangs from a to b. The rest are circles.
typedef struct {
    uint32_t id; // never reused
    uint8_t kind;
    capsule shape;
    float level; // in [0, 1]: how grown seaweed is, how full a trap or net is, how strong anything else is
} sim_object;

// The same, for objects whose bounds meet `area`. A default world has some hundreds, most of which never change.
size_t sim_objects_in(const sim_world *world, rect area, sim_object *found, size_t capacity);

typedef struct {
    const char *name, *help;
    bool global; // else it happens at a place
    float seconds;
    // One of: ring, wave, cloud, sparks, bolts, tint, darkness, glow, swirl, snow, bubbles, quake.
    const char *look;
    uint32_t colour; // 0xRRGGBB
} sim_event_kind;

// NULL past the last.
const sim_event_kind *sim_event_kind_at(uint32_t index);

enum { SIM_MAX_EVENTS = 64 };

// A ring spreads from `position` to `radius` over the event's life. A wave is a vertical front that crosses the sea
// from left to right in that time.
typedef struct {
    uint32_t id, kind;
    vec2 position;
    float radius, strength;
    uint64_t start_tick, end_tick;
} sim_event;

// Returns how many events are under way.
size_t sim_events(const sim_world *world, sim_event found[SIM_MAX_EVENTS]);

typedef struct {
    uint32_t kind;
    uint64_t period, next_tick;
    bool placed;
    vec2 position;
    float strength;
} sim_schedule;

// False past the last.
bool sim_schedule_at(const sim_world *world, uint32_t index, sim_schedule *found);

#define SIM_LAYERS(X)                   \
    X(LAYER_FOOD, "food")               \
    X(LAYER_DANGER, "danger")           \
    X(LAYER_REFUGE, "refuge")           \
    X(LAYER_CURRENT, "current")         \
    X(LAYER_TEMPERATURE, "temperature") \
    X(LAYER_DEPTH, "depth")             \
    X(LAYER_KIN, "kin")                 \
    X(LAYER_SPAWNING, "spawning")
SIM_NAMED_ENUM(sim_layer, SIM_LAYERS, SIM_LAYER_COUNT);

typedef struct {
    vec2 flow; // units a tick
    float celsius;
    float light;           // the share of the surface's that reaches that depth
    float plankton, krill; // 0 for none, and 1 or more in a thick bloom
    float potential[SIM_LAYER_COUNT];
    uint8_t detail_tier; // 0 to 2
} sim_water;

sim_water sim_water_at(const sim_world *world, vec2 point);

enum { SIM_PATH_POINTS = 6 };

typedef struct {
    uint64_t animal;
    vec2 position;
    uint32_t point_count;
    vec2 points[SIM_PATH_POINTS];
} sim_path;

// The same, for the paths that animals in `area` are following.
size_t sim_paths_in(const sim_world *world, rect area, sim_path *found, size_t capacity);
