#include "tests/bench/outcomes/observations.h"

#include "server/sim/genetics/genome.h"
#include "server/sim/rules/balance/safety_net.h"
#include "server/sim/world.h"

#include <inttypes.h>
#include <stdio.h>

static void print_counts(const char *key, const uint64_t *counts, const char *const *names, size_t count) {
    printf(",\"%s\":{", key);
    for (size_t i = 0; i < count; i++) printf("%s\"%s\":%" PRIu64, i ? "," : "", names[i], counts[i]);
    printf("}");
}

static void print_values(const char *key, const float *values, const char *const *names, size_t count) {
    printf(",\"%s\":{", key);
    for (size_t i = 0; i < count; i++) printf("%s\"%s\":%.4g", i ? "," : "", names[i], values[i]);
    printf("}");
}

// Leaves the object open.
static void begin_species(const char *moment, const sim_species *species, uint64_t tick) {
    printf("{\"is\":\"%s\",\"tick\":%" PRIu64
           ",\"id\":%u,\"name\":\"%s\",\"parents\":[%u,%u],\"origin\":\"%s\",\"tier\":%u,"
           "\"rarity\":\"%s\",\"formation\":\"%s\",\"food\":\"%s\",\"population\":%u,\"peak\":%u,\"burden\":%.3g,"
           "\"cause\":\"%s\"",
           moment, tick, species->id, species->name, species->parent_a, species->parent_b,
           sim_origin_names[species->origin], species->trophic_tier, sim_rarity_names[species->rarity],
           sim_formation_names[species->formation],
           sim_species_hunts(species) ? "prey" : sim_food_kind_names[sim_species_main_food(species)],
           species->population, species->peak_population, species->parasite_burden,
           sim_death_names[species->extinction_cause]);
    print_values("genes", species->genome, sim_gene_names, SIM_GENE_COUNT);
    print_values("traits", species->traits, sim_trait_names, SIM_TRAIT_COUNT);
    print_counts("deaths", species->deaths, sim_death_names, SIM_DEATH_COUNT);
}

void print_records(const sim_world *world) {
    static const char *const moments[] = {[SIM_RECORD_SPECIES_BORN] = "born",
                                          [SIM_RECORD_SPECIES_EXTINCT] = "extinct",
                                          [SIM_RECORD_SPECIES_RETURNED] = "returned"};
    size_t count;
    const sim_record *records = sim_records(world, &count);
    for (const sim_record *record = records; record < records + count; record++) {
        if (record->kind == SIM_RECORD_HAPPENING) {
            printf("{\"is\":\"happening\",\"tick\":%" PRIu64 ",\"kind\":\"%s\",\"id\":%u}\n", record->tick,
                   record->happening.kind, record->happening.species);
        } else if (record->kind != SIM_RECORD_CENSUS && record->kind != SIM_RECORD_MEALS) {
            begin_species(moments[record->kind], &record->species, record->tick);
            puts("}");
        }
    }
}

static uint32_t count_buried(const sim_world *world) {
    uint32_t buried = 0;
    for (uint32_t row = 0; row < world->animals.count.rows; row++)
        buried += !scenery_line_is_clear(&world->scenery, animal_position(&world->animals, row),
                                         animal_position(&world->animals, row));
    return buried;
}

static void print_schools_and_places(const sim_world *world) {
    sim_shoal_survey shoals = sim_shoal_survey_of(world);
    printf(",\"in_shoals\":%g,\"largest_shoal\":%u,\"places\":{", shoals.share_in_shoals, shoals.largest);
    for (uint32_t place = 0; place < SIM_PLACE_COUNT; place++)
        printf("%s\"%s\":{\"share\":%g,\"commonest\":%u}", place ? "," : "", sim_place_names[place],
               shoals.places[place].share, sim_species_in_slot(world, shoals.places[place].commonest_slot)->id);
    sim_survey schools = sim_survey_of(world);
    printf("},\"nearest\":%g,\"crowded\":%g,\"polarisation\":%g,\"neighbours\":%g", schools.nearest_median,
           schools.crowded_share, schools.polarisation, schools.neighbours);
}

void print_sample(const sim_world *world) {
    sim_summary summary = sim_summarise(world);
    const sim_totals *totals = sim_totals_of(world);
    printf("{\"is\":\"sample\",\"tick\":%" PRIu64 ",\"population\":%u,\"hunters\":%u,\"births\":%" PRIu64
           ",\"immigrants\":%" PRIu64 ",\"ticks_at_capacity\":%" PRIu64
           ",\"food_nudge\":%.3g,\"warmth\":%.3g,\"buried\":%u,\"species\":{",
           summary.tick, summary.population, summary.hunters, totals->births, totals->immigrants,
           totals->ticks_at_capacity, safety_net_food(world), world->events.conditions.climate.celsius,
           count_buried(world));
    for (uint32_t slot = 0, printed = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = sim_species_in_slot(world, slot);
        if (species->population) printf("%s\"%u\":%u", printed++ ? "," : "", species->id, species->population);
    }
    printf("}");
    print_counts("prey_deaths", totals->prey_deaths, sim_death_names, SIM_DEATH_COUNT);
    print_counts("hunter_deaths", totals->hunter_deaths, sim_death_names, SIM_DEATH_COUNT);
    print_counts("energy", totals->energy_spent, sim_expense_names, SIM_EXPENSE_COUNT);
    if (!summary.tiered) print_schools_and_places(world);
    puts("}");
    fflush(stdout);
}

// Counted from the animals themselves, apart from the sums that the world keeps.
typedef struct {
    const sim_world *world;
    struct {
        double genes[SIM_GENE_COUNT];
        uint64_t places[SIM_PLACE_COUNT];
        uint32_t least_long; // members within a tenth of the least length
    } slots[SIM_SPECIES_SLOTS];
} roll_call;

static void call_individual(const sim_individual *individual, void *context) {
    const float least_length = 7;
    roll_call *self = context;
    uint32_t slot = individual->animal.slot;
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) self->slots[slot].genes[gene] += individual->genome[gene];
    self->slots[slot].places[sim_place_at(self->world, individual->animal.position)]++;
    self->slots[slot].least_long += individual->traits[SIM_TRAIT_SIZE] <= 1.1f * least_length;
}

void print_portraits(const sim_world *world) {
    roll_call called = {.world = world};
    sim_visit_individuals(world, call_individual, &called);
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = sim_species_in_slot(world, slot);
        if (!species->population) continue;
        float mean[SIM_GENE_COUNT];
        for (int gene = 0; gene < SIM_GENE_COUNT; gene++)
            mean[gene] = (float)(called.slots[slot].genes[gene] / species->population);
        begin_species("portrait", species, world->tick);
        print_counts("places", called.slots[slot].places, sim_place_names, SIM_PLACE_COUNT);
        printf(",\"least_long\":%u,\"picture_error\":%.3g}\n", called.slots[slot].least_long,
               genome_distance(mean, species->genome));
    }
}
