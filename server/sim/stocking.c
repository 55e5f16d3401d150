#include "server/sim/stocking.h"

#include "server/sim/genetics/description.h"
#include "server/sim/genetics/founders.h"
#include "server/sim/rules/evolution/founding.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/space/sort.h"
#include "server/sim/world.h"

static void add_members(sim_world *world, uint32_t slot, uint32_t count, random_stream *random) {
    while (count > 0) {
        uint32_t school = min_u(count, species_group_size(world, slot, random));
        animal_add_school(world, slot, species_home_water(world, slot, school, random), school);
        count -= school;
    }
}

// The first founder, which is also the most numerous, makes up the rounding.
void stock_with_founders(sim_world *world, random_stream *random) {
    for (uint32_t slot = SIM_FOUNDERS - 1; slot > 0; slot--)
        add_members(world, slot,
                    max_u(1 + (world->fish >= 1000), (uint32_t)(founders[slot].share * (float)world->fish)), random);
    add_members(world, 0, world->fish - world->animals.count.alive, random);
    animals_sort(world);
}

// Its traits are worked out again, since it may have lived under other rules.
static void take_over(sim_world *world, uint32_t slot, const sim_species *given) {
    sim_species *species = &world->species[slot];
    *species = *given;
    species->slot = (uint8_t)slot;
    species->population = 0;
    traits_of(species->genome, species, species->traits);
    species_describe(species);
    world->lineages[slot] = (lineage){.open = given->population > 0};
}

// Enough to find a mate, however small its share. Even the least tank holds two of every slot's.
static uint32_t breeding_group(const sim_world *world, const sim_species *given) {
    uint32_t enough = sim_species_hunts(given) ? 2 : max_u(2, (uint32_t)(16 * world_tank_scale(world)));
    return min_u(given->population, enough);
}

void stock_with_species(sim_world *world, const sim_stock *stock, random_stream *random) {
    uint64_t animals_before = 0;
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        assert(slot >= SIM_FOUNDERS || stock->species[slot].id == slot + 1);
        if (stock->species[slot].id) take_over(world, slot, &stock->species[slot]);
        animals_before += stock->species[slot].population;
    }
    world->next_species_id = stock->species_total + 1;
    species_acquaint(world);

    uint32_t left = world->fish;
    for (const sim_species *given = stock->species; given < stock->species + SIM_SPECIES_SLOTS; given++)
        left -= breeding_group(world, given);
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *given = &stock->species[slot];
        if (!given->population) continue;
        uint32_t share = (uint32_t)((uint64_t)left * given->population / animals_before);
        // Hunters have fewer places than other animals, and each species of them needs some.
        if (sim_species_hunts(given))
            share = min_u(share, room_for_members(world, given) -
                                     min_u(room_for_members(world, given), 2 * SIM_SPECIES_SLOTS));
        add_members(world, slot, breeding_group(world, given) + share, random);
    }
    animals_sort(world);
}
