// Opens a checkpoint and prints what is in it as JSON. Then it lets the world live on, saves it and opens it again.
#include "server/sim/world.h"
#include "server/store/checkpoint.h"
#include "tests/rig/world_copy.h"

#include <inttypes.h>

#ifndef NEW_COLUMN
#define NEW_COLUMN(inherited) 0
#endif

static void print_species(const sim_world *world) {
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = &world->species[slot];
        printf("%s[%u, %u, %u, %u, %" PRIu64, slot ? "," : "", species->id, species->parent_a, species->parent_b,
               species->population, species->born_tick);
        for (uint32_t gene = 0; gene < SIM_GENE_COUNT; gene++) printf(", %.9g", species->genome[gene]);
        for (const char *letter = species->name; *letter; letter++) printf(", %d", *letter);
        printf("]\n");
    }
}

static void print_animal(const sim_world *world, uint32_t row) {
    const animal_store *animals = &world->animals;
    const life *own = animal_life(animals, row);
    const heredity *inherited = &animals->heredities[animals->hot.handle[row]];
    printf("\"%" PRIu64 "\": {\"exact\": [%u, %.9g, %.9g, %.9g, %.9g, %.9g, %.9g, %.9g, %u, %u", own->id,
           world->species[animals->hot.status[row].slot].id, animals->hot.x[row], animals->hot.y[row],
           animals->hot.vx[row], animals->hot.vy[row], own->energy, own->satiety, own->age, own->stage, own->length);
    for (uint32_t gene = 0; gene < SIM_GENE_COUNT; gene++) printf(", %u", inherited->genes[gene]);
    printf("], \"added\": %g, \"traits\": {", (double)NEW_COLUMN(inherited));
    for (uint32_t trait = 0; trait < SIM_TRAIT_COUNT; trait++)
        printf("%s\"%s\": %.9g", trait ? ", " : "", sim_trait_names[trait], life_trait(own, trait));
    printf("}}\n");
}

static void print_world(const sim_world *world) {
    printf("{\"hash\": \"%016" PRIx64 "\", \"meal\": %g, \"food\": %u, \"objects\": %u, \"species\": [",
           sim_hash(world), SETTING(world, meal), world->food.count, world->scenery.count);
    print_species(world);
    printf("], \"animals\": {");
    for (uint32_t row = 0, printed = 0; row < world->animals.count.rows; row++) {
        if (!animal_is_alive(&world->animals, row)) continue;
        if (printed++) putchar(',');
        print_animal(world, row);
    }
}

int main(int count, char **arguments) {
    failure why = {.message = "no such file"};
    FILE *file = count > 1 ? fopen(arguments[1], "rb") : NULL;
    sim_world *world = file ? checkpoint_read(file, &why) : NULL, *copy = NULL;
    if (world && sim_use_engine(world, &(sim_engine){.kernel = "scalar"}, &why)) {
        print_world(world);
        for (int tick = 0; tick < 130; tick++) sim_step(world);
        copy = world_copy(world, &why);
    }
    if (!copy) return fprintf(stderr, "%s\n", why.message), 1;
    printf("}, \"later\": %u, \"resumes\": %d}\n", world->animals.count.alive, sim_hash(copy) == sim_hash(world));
    return 0;
}
