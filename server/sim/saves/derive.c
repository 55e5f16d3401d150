#include "server/sim/saves/derive.h"

#include "common/memory.h"
#include "server/sim/genetics/genome.h"
#include "server/sim/rules/biology/parasites.h"
#include "server/sim/rules/environment/blooms.h"
#include "server/sim/rules/environment/currents.h"
#include "server/sim/rules/life/vitals.h"
#include "server/sim/rules/space/sort.h"
#include "server/sim/saves/resizing.h"
#include "server/sim/world.h"

enum { FIRST_WITH_LOCAL_RULES = 4 }; // the state version that brought the further genes and the strains

void derive_settings_in_range(sim_world *world) {
    for (uint32_t index = 0; index < SETTING_COUNT; index++) {
        const sim_setting *setting = sim_setting_at(index);
        float value = clamp_f(world->settings.values[index], setting->least, setting->most);
        world->settings.values[index] = setting->type == SIM_SETTING_NUMBER ? value : floorf(value);
    }
}

void derive_unsorted_rows(sim_world *world) {
    animal_store *animals = &world->animals;
    animals->count.sorted = 0;
    for (uint32_t row = 0; row < animals->count.rows; row++) animals->hot.cell[row] = 0;
    world->round.under_way = world->round.beat = 0;
}

static void give_further_genes(sim_world *world, uint32_t row) {
    heredity *inherited = animal_heredity(&world->animals, row);
    random_stream random = world_random(world, animal_life(&world->animals, row)->id, RANDOM_BIRTH);
    uint8_t genes[SIM_GENE_COUNT];
    genome_vary(world->species[world->animals.hot.status[row].slot].genome, genes, &random);
    for (int gene = SIM_DRAWN_GENES; gene < SIM_GENE_COUNT; gene++)
        inherited->genes[gene] = inherited->mate_genes[gene] = genes[gene];
}

void derive_further_genes(sim_world *world, const save_header *saved) {
    if (saved->state_version >= FIRST_WITH_LOCAL_RULES) return;
    for (sim_species *species = world->species; species < world->species + SIM_SPECIES_SLOTS; species++) {
        if (!species->id) continue;
        sim_species_complete_genome(species);
        memcpy(species->first_genome, species->genome, sizeof species->genome);
        species->origin = species->parent_b   ? SIM_ORIGIN_HYBRID
                          : species->parent_a ? SIM_ORIGIN_SPLIT
                                              : SIM_ORIGIN_FOUNDER;
    }
    for (uint32_t row = 0; row < world->animals.count.rows; row++) give_further_genes(world, row);
    resize_runaway_species(world, saved);
}

// Size and speed have a share of luck from the animal's birth, which its genes cannot give again.
static void derive_animal_traits(life *self, gut *own, const heredity *inherited, const sim_species *species,
                                 const save_header *saved) {
    static const sim_trait lucky[] = {SIM_TRAIT_SIZE, SIM_TRAIT_SPEED};
    float genome[SIM_GENE_COUNT], traits[SIM_TRAIT_COUNT];
    genome_unpack(inherited->genes, genome);
    traits_of(genome, species, traits);
    for (const sim_trait *trait = lucky; trait < lucky + COUNT_OF(lucky); trait++)
        traits[*trait] =
            mix_f(saved->trait_least[*trait], saved->trait_most[*trait], (float)self->traits[*trait] / 255);
    for (uint32_t trait = 0; trait < SIM_TRAIT_COUNT; trait++) self->traits[trait] = trait_pack(trait, traits[trait]);
    gut_derive(own, self, genome, species);
}

void derive_traits(sim_world *world, const save_header *saved) {
    const animal_store *animals = &world->animals;
    for (uint32_t row = 0; row < animals->count.rows; row++)
        if (animal_is_alive(animals, row))
            derive_animal_traits(animal_life(animals, row), animal_gut(animals, row), animal_heredity(animals, row),
                                 &world->species[animals->hot.status[row].slot], saved);
}

void derive_food_order(sim_world *world) {
    food_store *store = &world->food;
    if (food_resume(store)) return;
    for (uint32_t i = 0; i < store->count; i++) store->cells[i] = grid_cell(&store->index, store->items[i].position);
    food_sort(store, world->pool);
}

// The potential field, the calls for mates and the kin map start empty, and fill within seconds.
void derive_grids(sim_world *world) {
    animals_sort(world);
    water_fill(world);
}

void derive_blooms(sim_world *world, bool new_grids) {
    if (new_grids || world->blooms.source_count == 0) blooms_begin(world);
}

void derive_pictures_and_parasites(sim_world *world, const save_header *saved, bool new_grids) {
    bool had_none = saved->state_version < FIRST_WITH_LOCAL_RULES;
    for (uint32_t slot = 0; had_none && slot < SIM_SPECIES_SLOTS; slot++)
        if (world->species[slot].population) members_describe(&world->members[slot], &world->species[slot]);
    species_relate(&world->relations, world->species, world->lineages);
    if (had_none || new_grids) parasites_begin(world);
}
