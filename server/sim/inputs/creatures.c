// The input that releases a visitor's design as a species. From then on no rule treats it as different.
#include "server/sim/genetics/design.h"
#include "server/sim/genetics/names.h"
#include "server/sim/inputs/handlers.h"
#include "server/sim/rules/evolution/founding.h"
#include "server/sim/rules/evolution/speciation.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/recording.h"
#include "server/sim/world.h"

#include <string.h>

// One alone could never breed.
static uint32_t brood_of(const sim_world *world, const sim_species *species) {
    return max_u(2, speciation_founding_brood(world, species));
}

static bool check_create(const sim_world *world, request *self, failure *why) {
    const sim_input *input = self->input;
    sim_design design = {0};
    if (!check_position(world, self, why)) return false;
    if (!design_read(input, &design) || design.model == 0 || design.model >= world->next_species_id || !*input->name)
        return fail(why, FAILURE_BAD_REQUEST, "the design is malformed");
    sim_species species = sim_design_species(&design);
    self->index = speciation_free_slot(world, &species);
    if (self->index == NONE) return fail(why, FAILURE_UNAVAILABLE, "the sea holds all the species that it can");
    return room_for_members(world, &species) >= brood_of(world, &species) ||
           fail(why, FAILURE_UNAVAILABLE, "the sea holds all the animals that it can");
}

static sim_outcome create(sim_world *world, const request *self) {
    const sim_input *input = self->input;
    sim_design design = {0};
    design_read(input, &design);
    sim_species species = sim_design_species(&design);
    species.birthplace = input->position;
    if (input->amount != 0)
        strncpy(species.name, input->name, sizeof species.name);
    else
        name_with_numeral(species.name, input->name, speciation_use_stem(world, input->name, strlen(input->name)));
    uint32_t slot = self->index, id = speciation_open_slot(world, slot, &species);
    species_introduce(world, slot);
    uint32_t count = animal_add_brood(world, slot, input->position, brood_of(world, &species));
    record_species(world, SIM_RECORD_SPECIES_BORN, slot);
    record_input(world, input, true, id, species.name, NAN);
    return (sim_outcome){.id = id, .count = count};
}

const input_handler create_handler = {check_create, create, true};
