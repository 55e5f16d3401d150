#include "server/sim/rules/biology/parasites.h"

#include "server/sim/genetics/genome.h"
#include "server/sim/rules/life/vitals.h"
#include "server/sim/world.h"

enum { STEP_PERIOD = 64 };
static const float exposure_seconds = (float)SLOW_BIOLOGY_PERIOD / SIM_TICKS_PER_SECOND;

static const float spore_seconds = 120;     // for which a spore lasts, on average
static const float learning_seconds = 1800; // in which virulence gains as much as there are spores
static const float memory_seconds = 28800;  // for which it lasts, on average
static const float harm_of_spores = 1.0f / 4000, harm_of_virulence = 1.0f / 700; // at 1, they take half of each meal

static const float hold_per_virulence = 0.06f; // beside 1 for a spore: what keeps a strain its place in a cell
static const float least_match = 0.3f;         // below which a host may give rise to a strain of its own
static const float jump_chance = 0.04f;        // that it does, at one exposure
static const float change_chance = 0.02f;      // that a strain becomes a step more like a host, at one exposure

static const float first_virulence = 650; // against a host that is the whole of a new sea
static const float least_first_share = 0.01f;

static shedding shedding_of(const sim_world *world, uint32_t row, uint32_t fed, float match) {
    const animal_store *animals = &world->animals;
    const life *host = animal_life(animals, row);
    random_stream random = world_random(world, host->id, RANDOM_PARASITES);
    bool jumps = match < least_match && random_chance(&random, jump_chance * life_demand(host));
    bool changes = !jumps && random_chance(&random, change_chance * match * SETTING(world, parasites));
    return (shedding){.row = row,
                      .strain = fed,
                      .spores = (jumps ? 1 : match) * life_demand(host) * world->parasites.crowding *
                                (exposure_seconds / spore_seconds),
                      .burden = gut_burden(animal_gut(animals, row)),
                      .slot = animals->hot.status[row].slot,
                      .kind = jumps     ? SHED_JUMPING
                              : changes ? SHED_CHANGING
                                        : SHED_PLAIN};
}

shedding parasites_expose(const sim_world *world, uint32_t row) {
    const animal_store *animals = &world->animals;
    const life *self = animal_life(animals, row);
    uint8_t marks[HOST_MARKS];
    host_marks_of(animal_heredity(animals, row)->genes, marks);
    const strain *local = strains_at(&world->parasites, animal_position(animals, row));
    const strain *best = local;
    float exposure = 0, best_match = 0;
    for (const strain *each = local; each < local + STRAINS_PER_CELL; each++) {
        float match = strain_match(each, marks);
        exposure += match * (harm_of_spores * each->spores + harm_of_virulence * each->virulence);
        best = match > best_match ? each : best;
        best_match = max_f(match, best_match);
    }
    exposure *= min_f(1, SETTING(world, parasites));
    gut *own = animal_gut(animals, row);
    float burden = exposure / (exposure + life_trait(self, SIM_TRAIT_IMMUNITY));
    own->burden = (uint8_t)(255 * mix_f(gut_burden(own), burden, 0.6f) + 0.5f);
    return shedding_of(world, row, (uint32_t)(best - world->parasites.strains), best_match);
}

static float hold_of(const strain *self) { return self->spores + hold_per_virulence * self->virulence; }

// The weakest strain of the cell moves to the new host, and must learn anew. It keeps its hold, so that the next jump
// does not undo this one before the host has had time to feed it.
static strain *jump(strain *local, const uint8_t *marks) {
    strain *weakest = local;
    for (strain *each = local; each < local + STRAINS_PER_CELL; each++)
        if (hold_of(each) < hold_of(weakest)) weakest = each;
    *weakest = (strain){.spores = hold_of(weakest)};
    memcpy(weakest->marks, marks, HOST_MARKS);
    return weakest;
}

static void become_more_like(strain *self, const uint8_t *marks) {
    for (int i = 0; i < HOST_MARKS; i++) self->marks[i] += (marks[i] > self->marks[i]) - (marks[i] < self->marks[i]);
}

void parasites_shed(sim_world *world, shedding shed) {
    strain *fed = &world->parasites.strains[shed.strain];
    if (shed.kind != SHED_PLAIN) {
        uint8_t marks[HOST_MARKS];
        host_marks_of(animal_heredity(&world->animals, shed.row)->genes, marks);
        if (shed.kind == SHED_JUMPING) fed = jump(fed - shed.strain % STRAINS_PER_CELL, marks);
        become_more_like(fed, marks);
    }
    fed->spores += shed.spores;

    // Only for the record: no rule reads it.
    sim_species *species = &world->species[shed.slot];
    species->parasite_burden = mix_f(species->parasite_burden, shed.burden, 1 / (float)max_u(1, species->population));
}

void parasites_begin(sim_world *world) {
    strain_map *self = &world->parasites;
    uint32_t place = 0;
    for (const sim_species *host = world->species; host < world->species + SIM_SPECIES_SLOTS; host++) {
        float share = (float)host->population / (float)world->fish;
        if (share < least_first_share || place == STRAINS_PER_CELL) continue;
        uint8_t genes[SIM_GENE_COUNT];
        genome_pack(host->genome, genes);
        strain first = {.virulence = first_virulence * share};
        host_marks_of(genes, first.marks);
        for (uint32_t i = place++; i < self->count; i += STRAINS_PER_CELL) self->strains[i] = first;
    }
}

static void age_strains(void *context, uint32_t block) {
    sim_world *world = context;
    const float seconds = (float)STEP_PERIOD / SIM_TICKS_PER_SECOND;
    float learning = SETTING(world, parasites) * (seconds / learning_seconds);
    strain_map *self = &world->parasites;
    row_range range = block_rows(block, self->count);
    for (strain *each = self->strains + range.first; each < self->strains + range.end; each++) {
        // Taking a trace off ends what has all but faded, before it turns denormal and slow.
        each->virulence = max_f(0, each->virulence * (1 - seconds / memory_seconds) + learning * each->spores - 1e-6f);
        each->spores = max_f(0, each->spores * (1 - seconds / spore_seconds) - 1e-6f);
    }
}

void parasites_step(sim_world *world) {
    if (world->tick % STEP_PERIOD == 38) world_for_blocks(world, world->parasites.count, age_strains, world);
}
