// Inputs that add food or animals.
#include "server/sim/inputs/handlers.h"
#include "server/sim/rules/balance/open_ocean.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/objects/food.h"
#include "server/sim/world.h"

static const char *food_name(const sim_world *world, uint32_t index) {
    (void)world;
    return index < SIM_FOOD_KIND_COUNT ? sim_food_kind_names[index] : NULL;
}

static bool can_come(const sim_world *world, uint32_t slot) {
    return world->species[slot].population || open_ocean_has(world, slot);
}

bool sim_can_release(const sim_world *world, uint32_t slot) {
    return sim_species_hunts(&world->species[slot]) && can_come(world, slot);
}

static const char *living_species_name(const sim_world *world, uint32_t index) {
    if (index >= SIM_SPECIES_SLOTS) return NULL;
    return can_come(world, index) ? world->species[index].name : "";
}

static bool check_feed(const sim_world *world, request *self, failure *why) {
    self->index = SIM_FOOD_PELLETS;
    return check_position(world, self, why) && take_amount(self, "amount", 40, 1, 1000, why) &&
           (!*self->input->name || look_up(world, self, food_name, "food", why));
}

static sim_outcome feed(sim_world *world, const request *self) {
    random_stream random = world_random(world, world->inputs, RANDOM_INPUT);
    uint32_t count =
        food_drop(world, self->index, self->input->position, 8 * sqrtf(self->amount), (uint32_t)self->amount, &random);
    // The splash is noticed at once, before the scent has built up.
    potential_add(&world->potential, SIM_LAYER_FOOD, self->input->position, 4 * (float)count, 150);
    record_input(world, self->input, true, 0, sim_food_kind_names[self->index], count);
    return (sim_outcome){.count = count};
}

// The shark if it can come, else the first hunter that can.
static uint32_t usual_predator(const sim_world *world) {
    const uint32_t shark = 14;
    for (uint32_t i = 0; i < SIM_SPECIES_SLOTS; i++) {
        uint32_t slot = (shark + i) % SIM_SPECIES_SLOTS;
        if (sim_can_release(world, slot)) return slot;
    }
    return NONE;
}

static bool check_predator(const sim_world *world, request *self, failure *why) {
    const sim_input *input = self->input;
    if (!check_position(world, self, why) || !take_amount(self, "count", 1, 1, 1000, why)) return false;
    self->index = input->subject ? species_slot_of(world->species, input->subject) : usual_predator(world);
    if (!input->subject && *input->name && !look_up(world, self, living_species_name, "living species", why))
        return false;
    if (self->index == NONE || !can_come(world, self->index))
        return fail(why, FAILURE_NOT_FOUND, "%s; `shoal species --alive` lists those that are",
                    input->subject ? "that species is not alive" : "no hunting species is alive");
    if (sim_species_hunts(&world->species[self->index])) return true;
    return fail(why, FAILURE_BAD_REQUEST, "%s does not hunt; choose a species of tier 3 or above",
                world->species[self->index].name);
}

static sim_outcome release_predators(sim_world *world, const request *self) {
    uint32_t first_row = world->animals.count.rows;
    uint32_t count = (open_ocean_has(world, self->index) ? open_ocean_send : animal_add_school)(
        world, self->index, self->input->position, (uint32_t)self->amount);
    // They come hungry, so that there is something to see.
    for (uint32_t row = first_row; row < world->animals.count.rows; row++) {
        life *released = animal_life(&world->animals, row);
        released->satiety = 0;
        released->energy = 55;
    }
    record_input(world, self->input, true, world->species[self->index].id, world->species[self->index].name, count);
    return (sim_outcome){.count = count};
}

const input_handler feed_handler = {check_feed, feed, true};
const input_handler predator_handler = {check_predator, release_predators, true};
