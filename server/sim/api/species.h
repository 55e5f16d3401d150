// What a species is: genes, the traits that follow from them, a way of life and a lineage.
#pragma once

#include "protocol/genes.h"
#include "server/sim/api/base.h"

// The genes that follow the 28 which the stream carries. Each is in [0, 1]. Tastes count against each other.
#define SIM_FURTHER_GENES(X)                                                       \
    X(GENE_HUE, "hue")               /* round the colour wheel from red */         \
    X(GENE_SATURATION, "saturation") /* grey, vivid */                             \
    X(GENE_TASTE_PLANKTON, "taste_plankton")                                       \
    X(GENE_TASTE_ALGAE, "taste_algae")                                             \
    X(GENE_TASTE_KRILL, "taste_krill")                                             \
    X(GENE_TASTE_CARRION, "taste_carrion")                                         \
    X(GENE_TASTE_DETRITUS, "taste_detritus")                                       \
    X(GENE_TASTE_PREY, "taste_prey")                                               \
    X(GENE_PREY_SIZE, "prey_size") /* a hunter's: fry, over half its own length */ \
    X(GENE_DEPTH, "depth")         /* above where its body would live, below it */ \
    X(GENE_COHESION, "cohesion")   /* this and the next two weigh its steering */  \
    X(GENE_ALIGNMENT, "alignment")                                                 \
    X(GENE_SEPARATION, "separation")
#define SIM_GENES(X) GENES(X) SIM_FURTHER_GENES(X)
SIM_NAMED_ENUM(sim_gene, SIM_GENES, SIM_GENE_COUNT);
enum { SIM_DRAWN_GENES = SIM_GENE_HUE };

SIM_NAMED_ENUM(sim_trait, TRAITS, SIM_TRAIT_COUNT);

#define SIM_FOODS(X)             \
    X(FOOD_PLANKTON, "plankton") \
    X(FOOD_ALGAE, "algae")       \
    X(FOOD_KRILL, "krill")       \
    X(FOOD_PELLETS, "pellets")   \
    X(FOOD_CARRION, "carrion")   \
    X(FOOD_DETRITUS, "detritus")
SIM_NAMED_ENUM(sim_food_kind, SIM_FOODS, SIM_FOOD_KIND_COUNT);

#define SIM_DIETS(X)                       \
    X(DIET_FILTER_FEEDER, "filter-feeder") \
    X(DIET_GRAZER, "grazer")               \
    X(DIET_SCAVENGER, "scavenger")         \
    X(DIET_OMNIVORE, "omnivore")           \
    X(DIET_HUNTER, "hunter")
SIM_NAMED_ENUM(sim_diet, SIM_DIETS, SIM_DIET_COUNT);

#define SIM_DEFENCES(X)                 \
    X(DEFENCE_NONE, "none")             \
    X(DEFENCE_SCHOOLING, "schooling")   \
    X(DEFENCE_SHELL, "shell")           \
    X(DEFENCE_INK, "ink")               \
    X(DEFENCE_SPINES, "spines")         \
    X(DEFENCE_CAMOUFLAGE, "camouflage") \
    X(DEFENCE_STING, "sting")
SIM_NAMED_ENUM(sim_defence, SIM_DEFENCES, SIM_DEFENCE_COUNT);

#define SIM_FORMATIONS(X)         \
    X(FORMATION_LOOSE, "loose")   \
    X(FORMATION_SCHOOL, "school") \
    X(FORMATION_V, "v")           \
    X(FORMATION_FILE, "file")     \
    X(FORMATION_MILL, "mill")     \
    X(FORMATION_BALL, "ball")
SIM_NAMED_ENUM(sim_formation, SIM_FORMATIONS, SIM_FORMATION_COUNT);

#define SIM_RARITIES(X)            \
    X(RARITY_COMMON, "common")     \
    X(RARITY_UNCOMMON, "uncommon") \
    X(RARITY_RARE, "rare")         \
    X(RARITY_EPIC, "epic")         \
    X(RARITY_LEGENDARY, "legendary")
SIM_NAMED_ENUM(sim_rarity, SIM_RARITIES, SIM_RARITY_COUNT);

#define SIM_GIFTS(X)             \
    X(GIFT_NONE, "none")         \
    X(GIFT_HARDY, "hardy")       \
    X(GIFT_FERTILE, "fertile")   \
    X(GIFT_SWIFT, "swift")       \
    X(GIFT_TITANIC, "titanic")   \
    X(GIFT_OMNIVORE, "omnivore") \
    X(GIFT_ALPHA_PREDATOR, "alpha predator")
SIM_NAMED_ENUM(sim_gift, SIM_GIFTS, SIM_GIFT_COUNT);

#define SIM_DEATHS(X)                   \
    X(DEATH_STARVATION, "starvation")   \
    X(DEATH_PREDATION, "predation")     \
    X(DEATH_OLD_AGE, "old age")         \
    X(DEATH_DISEASE, "disease")         \
    X(DEATH_POISON, "poison")           \
    X(DEATH_FISHING, "fishing")         \
    X(DEATH_LIGHTNING, "lightning")     \
    X(DEATH_SUFFOCATION, "suffocation") \
    X(DEATH_PARASITES, "parasites")
SIM_NAMED_ENUM(sim_death, SIM_DEATHS, SIM_DEATH_COUNT);

#define SIM_ORIGINS(X)           \
    X(ORIGIN_FOUNDER, "founder") \
    X(ORIGIN_HYBRID, "hybrid")   \
    X(ORIGIN_SPLIT, "split")     \
    X(ORIGIN_VISITOR, "visitor")
SIM_NAMED_ENUM(sim_origin, SIM_ORIGINS, SIM_ORIGIN_COUNT);

// Its genome, and all that follows from it, is its living members' mean as of the latest census, or that of its last.
typedef struct {
    uint32_t id;                 // from 1, never reused; 0 marks a slot that was never used
    uint32_t parent_a, parent_b; // 0 where there is none. It takes after the first
    char name[SIM_NAME_SIZE];
    uint8_t slot;         // what animals carry; reused after extinction
    uint8_t trophic_tier; // 1 to 5; tiers 3 and up hunt
    uint8_t diet, defence, formation, rarity, gift, origin;
    uint8_t signature_trait; // the sim_trait that the rarity bonus applies to
    float genome[SIM_GENE_COUNT];
    float first_genome[SIM_GENE_COUNT];   // of its first members
    float traits[SIM_TRAIT_COUNT];        // size is an adult's length in units, temperature is in Celsius
    float trait_spreads[SIM_TRAIT_COUNT]; // standard deviations
    float parasite_burden;                // the share of its members' meals that parasites take
    float food_preference[SIM_FOOD_KIND_COUNT];
    float hue, saturation; // the body's colour, each in [0, 1]
    vec2 birthplace;
    uint64_t born_tick;
    uint64_t extinct_tick; // valid once `population` is 0
    uint32_t population, peak_population;
    uint32_t generations; // the most that any member is removed from the first
    uint64_t births;
    uint64_t deaths[SIM_DEATH_COUNT]; // over its whole life
    uint8_t extinction_cause;         // the sim_death that ended it
    // After predation, the id of the hunter. After a hunter's starvation, that of the prey that it lived on. Else 0.
    uint32_t extinction_species;
} sim_species;

// Whether its young are born hunters.
static inline bool sim_species_hunts(const sim_species *species) { return species->diet == SIM_DIET_HUNTER; }

// The natural food that it likes best, which is the one that failed if it starved. Not for a hunter.
sim_food_kind sim_species_main_food(const sim_species *species);

// For a species that was stored with only its drawn genes: gives it the rest, from its colour, diet and preferences.
void sim_species_complete_genome(sim_species *species);

// A slot's present or most recent species. It is alive while its population is above 0.
const sim_species *sim_species_in_slot(const sim_world *world, uint32_t slot);
// NULL for one that has no slot.
const sim_species *sim_species_with_id(const sim_world *world, uint32_t id);

// A cross in the evolution lab, by the world's own genetics. It needs no world and changes none.
typedef struct {
    float mutation_rate; // the share of genes that mutate; 0.3 in the wild
    float drift_rate;    // the share that drift toward an extreme; 0.05 in the wild
    uint64_t seed;
} sim_cross_def;

// Reads only the parents' descriptions (name to saturation). Returns the child's RMS gene distance from their mean.
float sim_cross(const sim_species *a, const sim_species *b, const sim_cross_def *def, sim_species *child);
