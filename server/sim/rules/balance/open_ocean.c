#include "server/sim/rules/balance/open_ocean.h"

#include "server/sim/genetics/founders.h"
#include "server/sim/rules/evolution/founding.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/recording.h"
#include "server/sim/world.h"

bool open_ocean_has(const sim_world *world, uint32_t slot) {
    return SETTING(world, balance) != 0 && slot < SIM_FOUNDERS && !world->species[slot].population;
}

// Returns whether it had been recorded as extinct.
static bool reopen(sim_world *world, uint32_t slot) {
    bool was_extinct = !world->lineages[slot].open;
    world->lineages[slot].open = true;
    founder_renew(world, slot);
    return was_extinct;
}

// One that was recorded as extinct goes on under its own id.
static void record_arrival(sim_world *world, uint32_t slot, bool was_extinct, vec2 point) {
    sim_species *species = &world->species[slot];
    world->totals.immigrants += species->population;
    if (!was_extinct) {
        record_happening(world, "immigration", SIM_SOURCE_BALANCE, &point, species->id, "%u arrived",
                         species->population);
        return;
    }
    uint64_t absent_seconds = (world->tick - species->extinct_tick) / SIM_TICKS_PER_SECOND;
    species->extinct_tick = species->extinction_cause = species->extinction_species = 0;
    record_species(world, SIM_RECORD_SPECIES_RETURNED, slot);
    record_happening(world, "immigration", SIM_SOURCE_BALANCE, &point, species->id,
                     "%u arrived, %llu s after it died out", species->population, (unsigned long long)absent_seconds);
}

uint32_t open_ocean_send(sim_world *world, uint32_t slot, vec2 point, uint32_t count) {
    assert(open_ocean_has(world, slot) && count > 0);
    if (!room_for_members(world, &world->species[slot])) return 0;
    bool was_extinct = reopen(world, slot);
    count = animal_add_school(world, slot, point, count);
    record_arrival(world, slot, was_extinct, point);
    return count;
}

static void restock(sim_world *world, uint32_t slot) {
    if ((float)species_alive_count(world->species) >= SETTING(world, max_species)) return;
    if (!room_for_members(world, &world->species[slot])) return;
    bool was_extinct = reopen(world, slot);
    random_stream random = world_random(world, slot, RANDOM_BALANCE);
    uint32_t wanted = max_u(sim_species_hunts(&world->species[slot]) ? 2 : 6,
                            (uint32_t)(founders[slot].share * (float)world->fish / 12));
    // Leave room for any other founder that is wanted in the same tick.
    wanted = min_u(wanted, max_u(1, room_for_members(world, &world->species[slot]) / SIM_FOUNDERS));
    vec2 point = {0};
    for (uint32_t school; wanted > 0; wanted -= school) {
        school = min_u(wanted, species_group_size(world, slot, &random));
        point = species_home_water(world, slot, school, &random);
        animal_add_school(world, slot, point, school);
    }
    record_arrival(world, slot, was_extinct, point);
}

// A bit for each food, and above those one for each tier of hunters.
static uint32_t way_of_life(const sim_species *species) {
    return 1U << (sim_species_hunts(species) ? SIM_FOOD_KIND_COUNT + species->trophic_tier
                                             : (int)sim_species_main_food(species));
}

static uint32_t founders_way(const sim_world *world, uint32_t slot) {
    sim_species first = founder_as_at_first(&world->species[slot]);
    return way_of_life(&first);
}

void open_ocean_restock(sim_world *world) {
    if (SETTING(world, balance) == 0) return;
    uint32_t ways = 0;
    for (const sim_species *species = world->species; species < world->species + SIM_SPECIES_SLOTS; species++)
        if (species->population) ways |= way_of_life(species);
    for (uint32_t slot = 0; slot < SIM_FOUNDERS; slot++)
        if (open_ocean_has(world, slot) && !(ways & founders_way(world, slot))) restock(world, slot);
}
