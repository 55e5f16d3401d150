// Runs one unattended world and prints what it reports, a JSON object a line: a sample with each census, and each
// species as it is born and as it ends. report.py judges these.
//
//   bench_observe FISH SEED MINUTES [KEY=VALUE]... [watch=RADIUS] [worst=MINUTE] [tiers_from=MINUTE tiers_until=MINUTE]
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/world.h"
#include "tests/rig/world_copy.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_counts(const char *key, const uint64_t *counts, const char *const *names, size_t count) {
    printf(",\"%s\":{", key);
    for (size_t i = 0; i < count; i++) printf("%s\"%s\":%" PRIu64, i ? "," : "", names[i], counts[i]);
    printf("}");
}

static void print_species(const char *moment, const sim_species *species, uint64_t tick, uint64_t ticks_at_cap) {
    printf("{\"is\":\"%s\",\"tick\":%" PRIu64
           ",\"id\":%u,\"name\":\"%s\",\"parents\":[%u,%u],\"tier\":%u,\"rarity\":\"%s\","
           "\"born\":%" PRIu64 ",\"peak\":%u,\"generations\":%u,\"ticks_at_cap\":%" PRIu64 ",\"cause\":\"%s\"",
           moment, tick, species->id, species->name, species->parent_a, species->parent_b, species->trophic_tier,
           sim_rarity_names[species->rarity], species->born_tick, species->peak_population, species->generations,
           ticks_at_cap, sim_death_names[species->extinction_cause]);
    print_counts("deaths", species->deaths, sim_death_names, SIM_DEATH_COUNT);
    puts("}");
}

static uint32_t count_buried(const sim_world *world) {
    uint32_t buried = 0;
    for (uint32_t row = 0; row < world->animals.count.rows; row++)
        buried += !scenery_line_is_clear(&world->scenery, animal_position(&world->animals, row),
                                         animal_position(&world->animals, row));
    return buried;
}

static void print_shoals_and_places(const sim_world *world) {
    sim_shoal_survey survey = sim_shoal_survey_of(world);
    printf(",\"in_shoals\":%g,\"largest_shoal\":%u,\"places\":{", survey.share_in_shoals, survey.largest);
    for (uint32_t place = 0; place < SIM_PLACE_COUNT; place++)
        printf("%s\"%s\":{\"share\":%g,\"commonest\":%u}", place ? "," : "", sim_place_names[place],
               survey.places[place].share, sim_species_in_slot(world, survey.places[place].commonest_slot)->id);
    printf("}");
}

static void print_sample(const sim_world *world) {
    sim_summary summary = sim_summarise(world);
    const sim_totals *totals = sim_totals_of(world);
    printf("{\"is\":\"sample\",\"tick\":%" PRIu64 ",\"population\":%u,\"hunters\":%u,\"food\":%u,\"births\":%" PRIu64
           ",\"ticks_at_capacity\":%" PRIu64 ",\"species\":{",
           summary.tick, summary.population, summary.hunters, summary.food, totals->births, totals->ticks_at_capacity);
    for (uint32_t slot = 0, printed = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = sim_species_in_slot(world, slot);
        if (species->population) printf("%s\"%u\":%u", printed++ ? "," : "", species->id, species->population);
    }
    printf("}");
    print_counts("prey_deaths", totals->prey_deaths, sim_death_names, SIM_DEATH_COUNT);
    print_counts("hunter_deaths", totals->hunter_deaths, sim_death_names, SIM_DEATH_COUNT);
    print_counts("energy", totals->energy_spent, sim_expense_names, SIM_EXPENSE_COUNT);
    printf(",\"buried\":%u", count_buried(world));
    print_shoals_and_places(world);
    sim_survey survey = sim_survey_of(world);
    printf(",\"nearest\":%g,\"crowded\":%g,\"polarisation\":%g,\"neighbours\":%g,\"slowest\":%g,\"generation\":%g,"
           "\"hunter_generation\":%g,\"celsius\":%g,\"divergence\":%g}\n",
           survey.nearest_median, survey.crowded_share, survey.polarisation, survey.neighbours, survey.slowest,
           survey.small_fish_generation, survey.hunter_generation, survey.preferred_celsius, survey.divergence);
    fflush(stdout);
}

static void print_records(const sim_world *world) {
    size_t count;
    const sim_record *records = sim_records(world, &count);
    for (const sim_record *record = records; record < records + count; record++) {
        if (record->kind == SIM_RECORD_HAPPENING)
            printf("{\"is\":\"happening\",\"tick\":%" PRIu64 ",\"kind\":\"%s\"}\n", record->tick,
                   record->happening.kind);
        else if (record->kind != SIM_RECORD_CENSUS)
            print_species(record->kind == SIM_RECORD_SPECIES_BORN ? "born" : "extinct", &record->species, record->tick,
                          sim_totals_of(world)->ticks_at_species_cap[record->species.slot]);
    }
}

// Every minute of a long run is also a test that the world would open after a restart.
static bool reopens(const sim_world *world, failure *why) {
    sim_world *copy = world_copy(world, why);
    bool opened = copy != NULL;
    sim_destroy(copy);
    return opened;
}

// Every event at once, 1,000 predators and a flood of food; ten seconds later, the death of all prey.
static void do_the_worst(sim_world *world, uint64_t ticks_in) {
    sim_input input = {.kind = SIM_INPUT_EVENT};
    for (uint32_t kind = 0; ticks_in == 0 && sim_event_kind_at(kind); kind++) {
        snprintf(input.name, sizeof input.name, "%s", sim_event_kind_at(kind)->name);
        sim_apply(world, &input, NULL, NULL);
    }
    random_stream random = random_keyed(1, 0, 0, 0);
    for (int i = 0; ticks_in == 0 && i < 20; i++) {
        vec2 point = random_in_rect(&random, world_area(world, 0));
        sim_apply(world, &(sim_input){.kind = SIM_INPUT_PREDATOR, .position = point, .amount = 50}, NULL, NULL);
        sim_apply(world, &(sim_input){.kind = SIM_INPUT_FEED, .position = point, .amount = 1000}, NULL, NULL);
    }
    const animal_store *animals = &world->animals;
    for (uint32_t row = 0; ticks_in == SIM_CENSUS_TICKS && row < animals->count.rows; row++)
        if (animal_is_alive(animals, row) && animal_life(animals, row)->hunt == NONE)
            animal_kill(world, row, SIM_DEATH_POISON);
}

// What is done to the world as it runs. Zero is never.
typedef struct {
    float watched_radius, worst_minute, tiers_from_minute, tiers_until_minute;
} script;

static void set_detail(sim_world *world, int detail) {
    sim_apply(world, &(sim_input){.kind = SIM_INPUT_SET, .name = "sim.detail", .amount = detail}, NULL, NULL);
}

static void follow_script(sim_world *world, const script *plan, uint64_t tick) {
    sim_input viewer = {
        .kind = SIM_INPUT_FOCUS, .position = vec2_scale(world->size, 0.5f), .size = plan->watched_radius};
    if (plan->watched_radius > 0 && tick % 300 == 1) sim_apply(world, &viewer, NULL, NULL);
    if (plan->worst_minute > 0 && tick >= ticks_of(60 * plan->worst_minute))
        do_the_worst(world, tick - ticks_of(60 * plan->worst_minute));
    if (tick == ticks_of(60 * plan->tiers_from_minute)) set_detail(world, DETAIL_TIERED);
    if (tick == ticks_of(60 * plan->tiers_until_minute)) set_detail(world, DETAIL_FULL);
}

static bool read_option(char *option, sim_world_def *def, script *plan) {
    char *equals = strchr(option, '=');
    if (!equals) return false;
    *equals = '\0';
    int32_t index = sim_setting_find(option);
    float *value = index >= 0 ? &def->settings.values[index] : NULL;
    if (strcmp(option, "watch") == 0) value = &plan->watched_radius;
    if (strcmp(option, "worst") == 0) value = &plan->worst_minute;
    if (strcmp(option, "tiers_from") == 0) value = &plan->tiers_from_minute;
    if (strcmp(option, "tiers_until") == 0) value = &plan->tiers_until_minute;
    if (value) *value = strtof(equals + 1, NULL);
    return value != NULL;
}

int main(int count, char **arguments) {
    sim_world_def def = sim_default_world_def();
    script plan = {0};
    bool understood = count >= 4;
    for (int i = 4; i < count; i++) understood &= read_option(arguments[i], &def, &plan);
    if (!understood) {
        fputs("usage: bench_observe FISH SEED MINUTES [KEY=VALUE]... [watch=RADIUS] [worst=MINUTE]\n"
              "                     [tiers_from=MINUTE tiers_until=MINUTE]\n",
              stderr);
        return 2;
    }
    def.fish = (uint32_t)strtoul(arguments[1], NULL, 10);
    def.seed = strtoull(arguments[2], NULL, 10);
    uint64_t ticks = strtoull(arguments[3], NULL, 10) * 60 * SIM_TICKS_PER_SECOND;
    failure why;
    sim_world *world = sim_create(&def, &why);
    if (!world) {
        fprintf(stderr, "bench_observe: %s\n", why.message);
        return 1;
    }
    print_records(world);
    for (uint64_t tick = 1; tick <= ticks; tick++) {
        follow_script(world, &plan, tick);
        sim_step(world);
        print_records(world);
        if (tick % SIM_CENSUS_TICKS == 0) print_sample(world);
        if (tick % ticks_of(60) == 0 && !reopens(world, &why)) {
            fprintf(stderr, "bench_observe: at tick %" PRIu64 ", %s\n", tick, why.message);
            return 1;
        }
    }
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = sim_species_in_slot(world, slot);
        if (species->population)
            print_species("alive", species, ticks, sim_totals_of(world)->ticks_at_species_cap[slot]);
    }
    sim_destroy(world);
    return 0;
}
