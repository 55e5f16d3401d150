#include "server/sim/genetics/design.h"

#include "server/sim/genetics/description.h"
#include "server/sim/genetics/diet.h"
#include "server/sim/genetics/genome.h"
#include "server/sim/genetics/habits.h"
#include "server/sim/genetics/names.h"
#include "server/sim/genetics/traits.h"

#include <string.h>

// Version 1 of the payload is a byte for each of 41 genes, then the formation and the defence.
enum { PAYLOAD_VERSION = 1, FORMATION_AT = 41, DEFENCE_AT, PAYLOAD_SIZE };
_Static_assert((int)SIM_GENE_COUNT == FORMATION_AT, "a new gene needs a new version of the payload");
_Static_assert((int)SIM_OFFERED_NAME_SIZE == NAME_STEM_SIZE, "an offered name is a stem");

sim_species sim_design_species(const sim_design *design) {
    sim_species species = {.parent_a = design->model,
                           .origin = SIM_ORIGIN_VISITOR,
                           .diet = diet_is_hunters(design->genome) ? SIM_DIET_HUNTER : SIM_DIET_OMNIVORE,
                           .formation = design->formation,
                           .defence = design->defence};
    memcpy(species.genome, design->genome, sizeof species.genome);
    memcpy(species.first_genome, design->genome, sizeof species.genome);
    traits_of(species.genome, NULL, species.traits);
    species_describe(&species);
    return species;
}

static bool lives_in_shoals(const sim_species *species) {
    return !sim_species_hunts(species) && !habits_of(species).keeps_to_bed;
}

sim_design sim_design_of(const sim_species *model, const float *genome) {
    sim_design design = {.model = model->id, .formation = model->formation};
    uint8_t genes[SIM_GENE_COUNT];
    genome_pack(genome, genes);
    genome_unpack(genes, design.genome);
    if (model->defence == SIM_DEFENCE_SCHOOLING || model->defence == SIM_DEFENCE_CAMOUFLAGE)
        design.defence = model->defence;
    // A shark made into a sardine behaves like one.
    sim_species made = sim_design_species(&design);
    if (lives_in_shoals(&made) != lives_in_shoals(model))
        design.formation = lives_in_shoals(&made) ? SIM_FORMATION_SCHOOL : SIM_FORMATION_LOOSE;
    if (design.defence == SIM_DEFENCE_SCHOOLING && design.formation == SIM_FORMATION_LOOSE)
        design.defence = SIM_DEFENCE_NONE;
    return design;
}

sim_payload sim_design_payload(const sim_design *design) {
    sim_payload payload = {
        PAYLOAD_VERSION, PAYLOAD_SIZE, {[FORMATION_AT] = design->formation, [DEFENCE_AT] = design->defence}};
    genome_pack(design->genome, payload.bytes);
    return payload;
}

bool design_read(const sim_input *input, sim_design *design) {
    const sim_payload *payload = &input->payload;
    if (payload->version != PAYLOAD_VERSION || payload->size != PAYLOAD_SIZE || input->subject > UINT32_MAX)
        return false;
    *design = (sim_design){.model = (uint32_t)input->subject,
                           .formation = payload->bytes[FORMATION_AT],
                           .defence = payload->bytes[DEFENCE_AT]};
    genome_unpack(payload->bytes, design->genome);
    return design->formation < SIM_FORMATION_COUNT && design->defence < SIM_DEFENCE_COUNT;
}

void sim_offered_name(uint32_t index, char name[SIM_OFFERED_NAME_SIZE]) {
    random_stream random = {random_scramble(index)};
    name_make_fresh_stem(name, index % NAME_FAMILY_COUNT, &random);
}
