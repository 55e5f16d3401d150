// Runs one unattended world and prints what it reports, a JSON object a line: a sample with each census, and each
// species as it is born and as it ends. report.py judges these.
//
//   bench_observe FISH SEED MINUTES [KEY=VALUE]... [watch=RADIUS]
#include "server/sim/sim.h"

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

static bool read_option(char *option, sim_world_def *def, float *watched) {
    char *equals = strchr(option, '=');
    if (!equals) return false;
    *equals = '\0';
    int32_t index = sim_setting_find(option);
    if (index < 0 && strcmp(option, "watch") != 0) return false;
    *(index < 0 ? watched : &def->settings.values[index]) = strtof(equals + 1, NULL);
    return true;
}

int main(int count, char **arguments) {
    sim_world_def def = sim_default_world_def();
    float watched = 0;
    bool understood = count >= 4;
    for (int i = 4; i < count; i++) understood &= read_option(arguments[i], &def, &watched);
    if (!understood) {
        fputs("usage: bench_observe FISH SEED MINUTES [KEY=VALUE]... [watch=RADIUS]\n", stderr);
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
    sim_summary sea = sim_summarise(world);
    sim_input viewer = {.kind = SIM_INPUT_FOCUS, .position = {sea.width / 2, sea.height / 2}, .size = watched};
    for (uint64_t tick = 1; tick <= ticks; tick++) {
        if (watched > 0 && tick % 300 == 1) sim_apply(world, &viewer, NULL, NULL);
        sim_step(world);
        print_records(world);
        if (tick % SIM_CENSUS_TICKS == 0) print_sample(world);
    }
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = sim_species_in_slot(world, slot);
        if (species->population)
            print_species("alive", species, ticks, sim_totals_of(world)->ticks_at_species_cap[slot]);
    }
    sim_destroy(world);
    return 0;
}
