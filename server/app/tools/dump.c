#include "server/app/tools/dump.h"

#include <inttypes.h>
#include <unistd.h>

typedef struct {
    const sim_world *world;
    FILE *out;
} dump;

static void write_row(const sim_individual *individual, void *context) {
    const dump *self = context;
    const sim_animal *animal = &individual->animal;
    const sim_species *species = sim_species_in_slot(self->world, animal->slot);
    fprintf(self->out, "%" PRIu64 ",%u,%.9g,%.9g,%.9g,%.9g,%u,%u,%s", animal->id, species->id, animal->position.x,
            animal->position.y, animal->velocity.x, animal->velocity.y, animal->length, species->trophic_tier,
            sim_mood_names[animal->mood]);
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) fprintf(self->out, ",%.4g", individual->genome[gene]);
    for (int trait = 0; trait < SIM_TRAIT_COUNT; trait++) fprintf(self->out, ",%.4g", individual->traits[trait]);
    fputc('\n', self->out);
}

void dump_animals(const sim_world *world, FILE *out) {
    if (ftruncate(fileno(out), 0) != 0) clearerr(out); // a pipe has nothing to empty
    fputs("id,species_id,x,y,vx,vy,length,trophic_tier,mood", out);
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) fprintf(out, ",gene_%s", sim_gene_names[gene]);
    for (int trait = 0; trait < SIM_TRAIT_COUNT; trait++) fprintf(out, ",trait_%s", sim_trait_names[trait]);
    fputc('\n', out);
    sim_visit_individuals(world, write_row, &(dump){world, out});
}
