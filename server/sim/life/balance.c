#include "server/sim/life/balance.h"

#include "server/sim/evolution/founders.h"
#include "server/sim/world.h"

// A niche holds this many times its founder's share: of the intended population, or, for hunters, of the living prey.
static const float prey_headroom = 1.7f, hunter_headroom = 1.75f;
// A rival in the same niche crowds a species this much, beside one of its own. A founder is harder to displace.
static const float niche_overlap = 0.7f, founder_overlap = 0.45f;
static const float usual_hunter_share = 0.025f, boost = 3;

static void measure_room(sim_world *world) {
    const animal_counts *count = &world->animals.count;
    float in_niche[SIM_FOUNDERS] = {0}, fish = (float)world->fish, prey = (float)(count->alive - count->hunters);
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++)
        in_niche[world->lineages[slot].niche] += (float)world->species[slot].population;
    float sea_room = clamp_f(((float)world->animals.capacity - (float)count->alive) / (0.35f * fish), 0, 1);
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        lineage *line = &world->lineages[slot];
        float base = species_hunts(&world->species[slot]) ? hunter_headroom * prey : prey_headroom * fish;
        float cap = founders[line->niche].share * base + (species_hunts(&world->species[slot]) ? 1 : 5);
        float crowd = mix_f((float)world->species[slot].population, in_niche[line->niche],
                            slot < SIM_FOUNDERS ? founder_overlap : niche_overlap);
        // Crowding bites long before the limit, so that a bad season does not leave the long-lived stuck above it.
        float uncrowded = square_f(max_f(0, 1 - crowd / cap));
        // Beyond the niche's limit breeding is rare; only a species that fills it alone stops altogether.
        float unfilled = max_f(0, 1 - (float)world->species[slot].population / cap);
        line->room = max_f(uncrowded, 0.04f * square_f(unfilled)) * sea_room;
    }
}

static bool in_grace(const sim_world *world, uint32_t slot) {
    return slot >= SIM_FOUNDERS &&
           world->tick < world->species[slot].born_tick + ticks_of(SETTING(world, grace_seconds));
}

// A new species has left its parasites behind, and they catch up, the sooner in a sea crowded with species. The
// founders have long since come to terms with theirs. This is what keeps the tree turning over for years.
static void adapt_parasites(sim_world *world) {
    float newcomers = max_f(0, (float)species_alive_count(world) - SIM_FOUNDERS);
    float crowding = square_f(0.4f + newcomers / (33 * world_tank_scale(world)));
    for (uint32_t slot = SIM_FOUNDERS; slot < SIM_SPECIES_SLOTS; slot++) {
        lineage *line = &world->lineages[slot];
        if (line->open && !in_grace(world, slot))
            line->parasites += 5e-6f * SETTING(world, parasites) * crowding / line->hardiness;
    }
}

static void nudge(sim_world *world) {
    const animal_counts *count = &world->animals.count;
    float growth = 1, hunter_fertility = 1;
    if (SETTING(world, balance) != 0) {
        float pressure = ((float)count->hunters + 1) / (usual_hunter_share * (float)count->alive + 1);
        float shortfall = 1 - (float)count->alive / (float)world->fish;
        growth = clamp_f(1 + 0.2f * (pressure - 1) + 1.5f * shortfall, 0.7f, 1.8f);
        hunter_fertility = clamp_f(1 / pressure, 0.7f, 1.5f);
    }
    world->balance.food = mix_f(world->balance.food, growth, 0.03f);
    world->balance.hunter_fertility = mix_f(world->balance.hunter_fertility, hunter_fertility, 0.03f);
}

static void boost_the_few(sim_world *world) {
    uint32_t few = max_u(2, world->fish / 2000);
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = &world->species[slot];
        lineage *line = &world->lineages[slot];
        // A boost lasts until the founder is well clear, so that it is not recorded again and again.
        bool endangered = slot < SIM_FOUNDERS && species->population < (line->boosted ? 2 * few : few);
        bool boosted = SETTING(world, balance) != 0 && line->open && (endangered || in_grace(world, slot));
        if (boosted && !line->boosted)
            record_happening(world, "fertility-boost", SIM_SOURCE_BALANCE, NULL, species->id, "%s, with %u members",
                             endangered ? "endangered" : "new", species->population);
        line->boosted = boosted;
    }
}

void balance_begin(sim_world *world) {
    world->balance = (balance){.food = 1, .hunter_fertility = 1};
    measure_room(world);
}

void balance_step(sim_world *world) {
    if (world->tick % SIM_TICKS_PER_SECOND != 3) return;
    measure_room(world);
    adapt_parasites(world);
    nudge(world);
    boost_the_few(world);
    speciation_step(world);
}

float balance_fertility(const sim_world *world, uint32_t slot) {
    const lineage *line = &world->lineages[slot];
    // A new species needs help only until it is a few schools strong.
    bool helped = line->boosted && world->species[slot].population <
                                       max_u(12, (uint32_t)(founders[line->niche].share * (float)world->fish / 10));
    float fertility = helped ? boost * max_f(line->room, 0.1f) : line->room;
    fertility *= world->events.conditions.factors[CONDITION_FERTILITY];
    return species_hunts(&world->species[slot]) ? fertility * world->balance.hunter_fertility
                                                : fertility * (1 + 0.45f * world->events.conditions.season);
}

static void bring_immigrants(sim_world *world, uint32_t slot) {
    random_stream random = world_random(world, slot, RANDOM_BALANCE);
    const sim_species *species = &world->species[slot];
    uint32_t wanted = max_u(species_hunts(species) ? 1 + (world->fish >= 1000) : 6,
                            (uint32_t)(founders[slot].share * (float)world->fish / 12));
    // Leave room for any other founder that died out in the same tick.
    uint32_t space =
        min_u(world->animals.capacity - world->animals.count.alive, world->hunts.capacity - world->hunts.count);
    wanted = min_u(wanted, max_u(1, space / SIM_FOUNDERS));
    uint32_t arrived = 0;
    for (uint32_t left = wanted; left > 0;) {
        uint32_t school = min_u(left, species_group_size(species, &random));
        arrived += animal_add_school(world, slot, species_home_water(world, slot, &random), school);
        left -= school;
    }
    if (arrived) record_happening(world, "immigration", SIM_SOURCE_BALANCE, NULL, species->id, "%u arrived", arrived);
}

static void close_species(sim_world *world, uint32_t slot) {
    sim_species *species = &world->species[slot];
    lineage *line = &world->lineages[slot];
    species->extinct_tick = world->tick;
    for (uint32_t cause = 0; cause < SIM_DEATH_COUNT; cause++)
        if (line->recent_deaths[cause] > line->recent_deaths[species->extinction_cause])
            species->extinction_cause = (uint8_t)cause;
    line->open = line->boosted = false;
    record_species(world, SIM_RECORD_SPECIES_EXTINCT, slot);
}

void balance_settle_extinctions(sim_world *world) {
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        if (!world->lineages[slot].open || world->species[slot].population) continue;
        if (slot < SIM_FOUNDERS && SETTING(world, balance) != 0) bring_immigrants(world, slot);
        if (!world->species[slot].population) close_species(world, slot);
    }
}
