#include "server/sim/rules/life/lifecycle.h"

#include "server/sim/genetics/genome.h"
#include "server/sim/rules/life/vitals.h"
#include "server/sim/rules/objects/food.h"
#include "server/sim/rules/space/home.h"
#include "server/sim/world.h"

#include <string.h>

static const float meals_in_a_body = 11; // for a hunter of the same mass

static life new_life(sim_world *world, const animal_def *def, const float *genome) {
    life self = {.id = world->animals.count.next_id++, .generation = def->generation, .hunt = NONE};
    random_stream random = world_random(world, self.id, RANDOM_BIRTH);
    float traits[SIM_TRAIT_COUNT];
    traits_of(genome, &world->species[def->slot], traits);
    traits[SIM_TRAIT_SIZE] *= random_between(&random, 0.8f, 1.2f);
    traits[SIM_TRAIT_SPEED] *= random_between(&random, 0.9f, 1.1f);
    for (uint32_t trait = 0; trait < SIM_TRAIT_COUNT; trait++) self.traits[trait] = trait_pack(trait, traits[trait]);
    life_begin(world, &self, def->age_share, &random);
    return self;
}

uint32_t animal_add(sim_world *world, const animal_def *def) {
    animal_store *animals = &world->animals;
    sim_species *species = &world->species[def->slot];
    bool hunts = sim_species_hunts(species);
    assert(world->lineages[def->slot].open);
    if (!animals_have_room(animals, 1)) return NONE;
    if (hunts && world->hunts.count >= world->hunts.capacity) return NONE;

    uint32_t row = animals_add_row(animals, def->slot, hunts), handle = animals->hot.handle[row];
    life *self = &animals->lives[handle];
    float genome[SIM_GENE_COUNT];
    genome_unpack(def->genes, genome);
    *self = new_life(world, def, genome);
    animals->guts[handle] = (gut){0};
    gut_derive(&animals->guts[handle], self, genome, species);
    animals->heredities[handle] = (heredity){0};
    memcpy(animals->heredities[handle].genes, def->genes, SIM_GENE_COUNT);
    vec2 position = scenery_open_water_near(&world->scenery, def->position, hunts);
    animal_set_position(animals, row, position);
    animal_set_velocity(animals, row, vec2_with_length(def->heading, life_trait(self, SIM_TRAIT_SPEED)));
    if (hunts) self->hunt = hunt_begin(&world->hunts, handle, position);

    members_add(world->members, animals, row);
    species->population++;
    species->peak_population = max_u(species->peak_population, species->population);
    species->generations = max_u(species->generations, def->generation);
    return handle;
}

// Half of its length and height.
static vec2 school_reach(const sim_species *species, uint32_t count) {
    float radius = max_f(10, 0.8f * species->traits[SIM_TRAIT_SIZE]) * sqrtf((float)count - 1);
    return (vec2){1.4f * radius, radius / 1.4f};
}

// `oldest` is a share of a lifespan.
static uint32_t add_school(sim_world *world, uint32_t slot, vec2 centre, uint32_t count, float oldest) {
    random_stream random = world_random(world, world->animals.count.next_id, RANDOM_SCHOOL);
    const sim_species *species = &world->species[slot];
    vec2 reach = school_reach(species, count);
    vec2 heading = {random_chance(&random, 0.5f) ? 1.0f : -1.0f, 0};
    heading.y = random_between(&random, -0.4f, 0.4f);
    for (uint32_t added = 0; added < count; added++) {
        uint8_t genes[SIM_GENE_COUNT];
        genome_vary(species->genome, genes, &random);
        animal_def def = {.slot = slot, .genes = genes, .heading = heading};
        vec2 within = random_in_disc(&random, (vec2){0}, 1);
        def.position = (vec2){centre.x + within.x * reach.x, centre.y + within.y * reach.y};
        def.age_share = random_between(&random, 0.05f, oldest);
        if (animal_add(world, &def) == NONE) return added;
    }
    return count;
}

uint32_t animal_add_school(sim_world *world, uint32_t slot, vec2 centre, uint32_t count) {
    return add_school(world, slot, centre, count, 0.85f);
}

uint32_t animal_add_brood(sim_world *world, uint32_t slot, vec2 centre, uint32_t count) {
    return add_school(world, slot, centre, count, 0.15f);
}

// It fades so that about the last twenty count.
static void note_recent(float *weights, uint32_t count, uint32_t latest) {
    for (uint32_t i = 0; i < count; i++) weights[i] = max_f(0, weights[i] * 0.95f - 1e-3f);
    weights[latest]++;
}

void animal_kill(sim_world *world, uint32_t row, sim_death cause) {
    animal_store *animals = &world->animals;
    const animal_status *status = &animals->hot.status[row];
    sim_species *species = &world->species[status->slot];
    assert(species->population > 0 && cause < SIM_DEATH_COUNT);
    animals_mark_dead(animals, row);
    species->population--;
    species->deaths[cause]++;
    members_remove(world->members, animals, row);
    note_recent(world->lineages[status->slot].recent_deaths, SIM_DEATH_COUNT, cause);
    (animal_hunts(animals, row) ? world->totals.hunter_deaths : world->totals.prey_deaths)[cause]++;
    if (cause != SIM_DEATH_PREDATION && cause != SIM_DEATH_FISHING)
        food_add(world, SIM_FOOD_CARRION, animal_position(animals, row), 1 + animal_life(animals, row)->length / 16);
}

void animal_eat_other(sim_world *world, uint32_t hunter_row, uint32_t prey_row) {
    const animal_store *animals = &world->animals;
    uint32_t hunter = animals->hot.status[hunter_row].slot, prey = animals->hot.status[prey_row].slot;
    float relative_mass =
        mass_of_length(animal_life(animals, prey_row)->length) / life_mass(animal_life(animals, hunter_row));
    animal_nourish(world, hunter_row,
                   meals_in_a_body * relative_mass * gut_yield(animal_gut(animals, hunter_row), DIET_PREY));
    world->totals.meals++;
    world->lineages[hunter].kills[prey]++;
    note_recent(world->lineages[hunter].recent_prey, SIM_SPECIES_SLOTS, prey);
    note_recent(world->lineages[prey].recent_hunters, SIM_SPECIES_SLOTS, hunter);
    animal_kill(world, prey_row, SIM_DEATH_PREDATION);
}

void animal_change_species(sim_world *world, uint32_t row, uint32_t slot) {
    animal_store *animals = &world->animals;
    sim_species *from = &world->species[animals->hot.status[row].slot], *to = &world->species[slot];
    assert(from->population > 1 && sim_species_hunts(from) == sim_species_hunts(to));
    members_remove(world->members, animals, row);
    from->population--;
    animals->hot.status[row].slot = (uint8_t)slot;
    animal_life(animals, row)->generation = 0;
    members_add(world->members, animals, row);
    to->peak_population = max_u(to->peak_population, ++to->population);
}

uint32_t room_for_members(const sim_world *world, const sim_species *species) {
    const animal_store *animals = &world->animals;
    uint32_t rows = min_u(animals->capacity - animals->count.alive, animals->row_capacity - animals->count.rows);
    return sim_species_hunts(species) ? min_u(rows, world->hunts.capacity - world->hunts.count) : rows;
}

vec2 animal_birthplace(const sim_world *world, uint32_t mother_row, random_stream *random) {
    return random_in_disc(random, animal_position(&world->animals, mother_row), 14);
}

void animal_add_young(sim_world *world, uint32_t mother_row, uint32_t slot, const uint8_t *genes, uint32_t generation,
                      vec2 position) {
    animal_def def = {.slot = slot, .generation = generation, .genes = genes, .position = position};
    def.heading = animal_velocity(&world->animals, mother_row);
    if (animal_add(world, &def) == NONE) return;
    world->species[slot].births++;
    world->totals.births++;
}

uint32_t species_group_size(const sim_world *world, uint32_t slot, random_stream *random) {
    const habits *own = &world->relations.habits[slot];
    if (sim_species_hunts(&world->species[slot])) return 2;
    if (own->walks) return 1;
    if (world->species[slot].formation == SIM_FORMATION_LOOSE) return 4 + random_below(random, 10);
    float largest = own->keeps_to_bed ? 70 : clamp_f((float)world->fish / 22, 70, 6000);
    return 20 + (uint32_t)(largest * square_f(random_unit(random)));
}

// Open water for a school's whole breadth, if a few tries find it.
vec2 species_home_water(const sim_world *world, uint32_t slot, uint32_t count, random_stream *random) {
    const land *ground = &world->scenery.land;
    float depth = world->species[slot].traits[SIM_TRAIT_DEPTH];
    vec2 reach = school_reach(&world->species[slot], count), point = {0};
    for (int tries = 0; tries < 400; tries++) {
        point = random_in_rect(random, world_area(world, 60));
        if (world->relations.habits[slot].walks && ground->count) point.y = land_y(ground, point.x) - 10;
        float bed = min_f(land_y(ground, point.x - reach.x), land_y(ground, point.x + reach.x));
        bool fits = point.x > reach.x && point.x < world->size.x - reach.x && point.y > reach.y &&
                    point.y + reach.y < min_f(bed, land_y(ground, point.x));
        if (fits && vec2_distance(point, home_water_near(world, slot, depth, point)) < 20) return point;
    }
    return home_water_near(world, slot, depth, point);
}
