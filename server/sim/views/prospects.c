// How a design would fare in this sea, reckoned from the rules' own figures.
#include "server/sim/genetics/diet.h"
#include "server/sim/rules/environment/blooms.h"
#include "server/sim/rules/objects/food.h"
#include "server/sim/rules/space/home.h"
#include "server/sim/world.h"

enum { SPOTS_TRIED = 48 };

// What is within reach, against a thick bloom's worth.
static const float carrion_on_the_bed = 0.3f, carrion_adrift = 0.15f, bed_food_adrift = 0.05f;
static const float bloom_over_the_bed = 0.6f;
static const float ample_prey_share = 0.15f; // of N
static const float discomfort_per_degree = 0.06f;

static float share_between(float value, float least, float most) {
    return clamp_f((value - least) / (most - least), 0, 1);
}

// The more of what it could swallow lives about its depth, the better.
static float prey_in_reach(const sim_world *world, const sim_species *hunter, uint32_t *chief_slot) {
    float length = hunter->traits[SIM_TRAIT_SIZE], gape = diet_gape(length, hunter->traits[SIM_TRAIT_BITE]);
    float total = 0, most = 0;
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *prey = &world->species[slot];
        if (!prey->population || prey->traits[SIM_TRAIT_SIZE] >= gape) continue;
        float apart = fabsf(prey->traits[SIM_TRAIT_DEPTH] - hunter->traits[SIM_TRAIT_DEPTH]);
        float offered = (float)prey->population * share_between(apart, 0.45f, 0.1f) *
                        diet_prey_fit(hunter->genome[SIM_GENE_PREY_SIZE], length, prey->traits[SIM_TRAIT_SIZE]);
        total += offered;
        if (offered <= most) continue;
        most = offered;
        *chief_slot = slot;
    }
    return total / (total + ample_prey_share * (float)world->fish);
}

static float forage_at(const sim_world *world, const float *yields, const habits *own, vec2 point) {
    const land *ground = &world->scenery.land;
    drifting_food drifting = blooms_suitability(world, point.y);
    float from_blooms = yields[SIM_FOOD_PLANKTON] * drifting.plankton + yields[SIM_FOOD_KRILL] * drifting.krill;
    if (!own->keeps_to_bed || !ground->count)
        return from_blooms + carrion_adrift * yields[SIM_FOOD_CARRION] +
               bed_food_adrift * (yields[SIM_FOOD_ALGAE] + yields[SIM_FOOD_DETRITUS]);
    uint32_t bed = land_point_near(ground, point.x);
    return bloom_over_the_bed * from_blooms + carrion_on_the_bed * yields[SIM_FOOD_CARRION] +
           yields[SIM_FOOD_ALGAE] * food_yield_of_bed(ground, SIM_FOOD_ALGAE, bed) +
           yields[SIM_FOOD_DETRITUS] * food_yield_of_bed(ground, SIM_FOOD_DETRITUS, bed);
}

static float comfort_at(const sim_world *world, const sim_species *species, vec2 point) {
    float off = fabsf(water_cell_at(&world->water, point)->celsius - species->traits[SIM_TRAIT_TEMPERATURE]);
    return 1 / (1 + discomfort_per_degree * max_f(0, off - species->traits[SIM_TRAIT_TOLERANCE]));
}

// Spots across the sea in the water that it keeps to by day. Returns the place that most of them are in.
static sim_place list_spots(const sim_world *world, const habits *own, float depth, vec2 spots[SPOTS_TRIED]) {
    uint32_t counts[SIM_PLACE_COUNT] = {0};
    sim_place commonest = 0;
    for (uint32_t i = 0; i < SPOTS_TRIED; i++) {
        vec2 point = {((float)i + 0.5f) * world->size.x / SPOTS_TRIED, depth * world->size.y};
        spots[i] = world_clamp(world, home_water_for(world, own, depth, point), 60);
        sim_place place = sim_place_at(world, spots[i]);
        if (++counts[place] > counts[commonest]) commonest = place;
    }
    return commonest;
}

// Sets its place, and its home to where in that it would find most today. Returns what it finds on an average day.
static float survey_forage(const sim_world *world, const sim_species *species, const habits *own, const float *yields,
                           sim_prospects *found) {
    vec2 spots[SPOTS_TRIED];
    found->place = list_spots(world, own, species->traits[SIM_TRAIT_DEPTH], spots);
    float total = 0, best = -1;
    for (const vec2 *spot = spots; spot < spots + SPOTS_TRIED; spot++) {
        drifting_food today = blooms_sample(&world->blooms, *spot);
        float usual = forage_at(world, yields, own, *spot) * comfort_at(world, species, *spot);
        float now = usual + yields[SIM_FOOD_PLANKTON] * today.plankton + yields[SIM_FOOD_KRILL] * today.krill;
        total += usual;
        if (now <= best || sim_place_at(world, *spot) != found->place) continue;
        best = now;
        found->home = *spot;
    }
    return total / SPOTS_TRIED;
}

sim_prospects sim_design_prospects(const sim_world *world, const sim_design *design) {
    sim_species species = sim_design_species(design);
    const float *traits = species.traits;
    float yields[DIET_SOURCE_COUNT];
    diet_yields(species.genome, traits[SIM_TRAIT_SIZE], false, yields);
    sim_prospects found = {
        .speed = share_between(traits[SIM_TRAIT_SPEED] + 0.4f * traits[SIM_TRAIT_SPRINT], 0.75f, 1.95f),
        .safety = share_between(
            traits[SIM_TRAIT_ARMOUR] + 0.6f * traits[SIM_TRAIT_STEALTH] + traits[SIM_TRAIT_SIZE] / 100, 0.1f, 1.3f),
        .breeding = share_between(traits[SIM_TRAIT_FERTILITY], 0.2f, 1.5f)};
    habits own = habits_of(&species);
    own.night_rise = 0;
    float income = survey_forage(world, &species, &own, yields, &found);
    if (sim_species_hunts(&species)) {
        uint32_t chief_prey = NONE;
        sim_animal prey;
        income = yields[DIET_PREY] * prey_in_reach(world, &species, &chief_prey);
        if (chief_prey != NONE && sim_find_member(world, chief_prey, &prey))
            found.home = home_water_for(world, &own, traits[SIM_TRAIT_DEPTH], prey.position);
    }
    found.food = share_between(income * traits[SIM_TRAIT_EFFICIENCY], 0, 0.9f);
    found.home = scenery_open_water_near(&world->scenery, found.home, sim_species_hunts(&species));
    return found;
}
