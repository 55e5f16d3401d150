// What a viewer knows of the sea after a frame. Positions are in units and velocities in units a tick.
#pragma once

#include "protocol/frame/species_look.h"
#include "protocol/places.h"

typedef enum {
    SCENE_CALM,
    SCENE_FEEDING,
    SCENE_COURTING,
    SCENE_AFRAID,
    SCENE_PATROL,
    SCENE_CHASE,
    SCENE_FRENZY,
    SCENE_REST,
} scene_mood;

typedef enum {
    SCENE_PLANKTON,
    SCENE_ALGAE,
    SCENE_KRILL,
    SCENE_PELLETS,
    SCENE_CARRION,
    SCENE_DETRITUS,
    SCENE_FOOD_KINDS,
} scene_food_kind;

typedef enum {
    SCENE_ROCK,
    SCENE_REEF,
    SCENE_REFUGE,
    SCENE_SEAWEED,
    SCENE_DEBRIS,
    SCENE_TRAP,
    SCENE_NET,
    SCENE_VORTEX,
    SCENE_HEATER,
    SCENE_FEAR_ZONE,
    SCENE_VENT,
    SCENE_OBJECT_KINDS,
} scene_object_kind;

// Tiers are updated at different rates, so `position` is where it was `age` ticks before the scene's tick. Draw it
// at position + velocity * (age + ticks since the frame).
typedef struct {
    uint32_t id; // the low 32 bits of the world's
    vec2 position, velocity;
    uint16_t age;
    uint8_t slot;   // indexes scene.species and scene.populations
    uint8_t length; // in units
    uint8_t tint;   // its own shift of hue: 128 is none, 0 and 255 are about 4% of the wheel
    uint8_t mood;   // a scene_mood
    bool near;      // else it is in the middle tier
} scene_animal;

// The animals of one species in one cell of a far tile. None lies where the scene has single animals.
typedef struct {
    vec2 position, velocity; // their means, `age` ticks ago
    vec2 spread;             // the standard deviation of their positions along each axis
    uint32_t count;
    uint16_t age;
    uint8_t slot;
} scene_cluster;

typedef struct {
    uint32_t id; // 0 for a heap of pellets seen from afar
    vec2 position;
    uint8_t kind; // a scene_food_kind, below SCENE_FOOD_KINDS unless the server is newer
    uint8_t bites;
} scene_food;

// Seaweed is rooted at shape.a and reaches shape.b when `level` is 1. A net hangs from a to b.
typedef struct {
    uint32_t id;
    uint8_t kind; // a scene_object_kind, below SCENE_OBJECT_KINDS unless the server is newer
    capsule shape;
    float level; // in [0, 1]: how grown seaweed is, how full a trap or net is, how strong anything else is
} scene_object;

enum { SCENE_MAX_EVENTS = 64, SCENE_OVERVIEW_COLUMNS = 48, SCENE_OVERVIEW_ROWS = 27 };

typedef struct {
    uint32_t id;
    char name[32];
    char look[16];   // ring, wave, cloud, sparks, bolts, tint, darkness, glow, swirl, snow, bubbles or quake
    uint32_t colour; // 0xRRGGBB
    bool global;     // else it happens within `radius` of `position`
    vec2 position;
    float radius, strength;
    uint64_t start_tick, end_tick;
} scene_event;

typedef struct {
    uint8_t density; // 255 * sqrt(animals / the fullest cell's), and 0 only where there are none
    uint8_t slot;    // of the commonest species
    bool hunt;       // a chase or a frenzy is under way
} scene_overview_cell;

#define SCENE_AS_CONSTANT(constant, name) SCENE_##constant,
typedef enum { PLACES(SCENE_AS_CONSTANT) SCENE_PLACES } scene_place;

enum { SCENE_MAX_LAND_POINTS = 513, SCENE_MAX_LANDMARKS = 24 };

typedef struct {
    uint8_t place; // a scene_place, below SCENE_PLACES unless the server is newer
    vec2 position; // in its water
} scene_landmark;

// The sea bed is a line through evenly spaced points, from the left wall to the right.
typedef struct {
    float width, height; // of the sea; 0 before the first frame
    uint32_t count;      // 0 where the floor is the sea's lower edge, else at least 2
    float y[SCENE_MAX_LAND_POINTS];
    uint8_t beds[SCENE_MAX_LAND_POINTS]; // each as a landmark's place
    scene_landmark landmarks[SCENE_MAX_LANDMARKS];
    size_t landmark_count;
} scene_land;

static inline float scene_bed_at(const scene_land *land, float x) {
    if (!land->count) return land->height;
    float along = clamp_f(x / land->width, 0, 1) * (float)(land->count - 1);
    uint32_t before = min_u((uint32_t)along, land->count - 2);
    return mix_f(land->y[before], land->y[before + 1], along - (float)before);
}

enum { SCENE_BLOOM_COLUMNS = 2 * SCENE_OVERVIEW_COLUMNS, SCENE_BLOOM_ROWS = 2 * SCENE_OVERVIEW_ROWS };

typedef enum { SCENE_SIGHT_SHOAL, SCENE_SIGHT_ATTACK } scene_sight_kind;

enum { SCENE_MAX_SIGHTS = 8 };

// A shoal that is worth a look.
typedef struct {
    uint32_t id;  // steady while it is the same shoal
    uint8_t kind; // a scene_sight_kind, unless the server is newer
    uint8_t slot;
    uint32_t count;
    vec2 position; // of the attack, or else of the shoal's heart, at `tick`
    vec2 velocity;
    uint64_t tick;
    float radius;    // of the whole shoal
    uint32_t hunter; // the id of the longest attacker there, or 0
    uint8_t hunter_slot;
} scene_sight;

typedef struct {
    uint64_t seq, tick;
    float speed;        // 1 at 60 ticks a second, 0 when paused
    float daylight;     // 0 at night, 1 at noon
    float time_of_day;  // in [0, 1), from midnight
    float time_of_year; // in [0, 1), from the start of spring

    // Those in and around the view, each once, in no useful order.
    const scene_animal *animals;
    const scene_cluster *clusters;
    const scene_food *food;
    const scene_object *objects;
    size_t animal_count, cluster_count, food_count, object_count;

    // These cover the whole sea.
    scene_land land;
    // At the centres of equal cells: 0 is none, and 255 a thick bloom.
    uint8_t plankton[SCENE_BLOOM_ROWS][SCENE_BLOOM_COLUMNS], krill[SCENE_BLOOM_ROWS][SCENE_BLOOM_COLUMNS];
    scene_sight sights[SCENE_MAX_SIGHTS]; // the best first
    size_t sight_count;
    scene_event events[SCENE_MAX_EVENTS];
    size_t event_count;
    species_look species[LOOK_SLOTS];
    uint32_t populations[LOOK_SLOTS]; // renewed every second
    scene_overview_cell overview[SCENE_OVERVIEW_ROWS][SCENE_OVERVIEW_COLUMNS];
    uint8_t haunts[LOOK_SLOTS][2]; // the column and row of the overview with most of a species; 255 if it has none
} scene;
