// A sea whose queue is asked for a release every 20 seconds for six hours, with every other design an extreme one.
#include "common/memory.h"
#include "server/app/world/hosted_world.h"
#include "tests/bench/creatures/benches.h"

#include <stdio.h>
#include <stdlib.h>

enum { HOURS = 6, ASKING_TICKS = 20 * SIM_TICKS_PER_SECOND, ADDRESSES = 12, MOST_ASKED = HOURS * HOUR / ASKING_TICKS };

typedef struct {
    uint32_t admitted, fewest_hunters, fewest_species, fewest_wild, fewest_animals, newest, visitors_born;
    uint32_t wild_born[HOURS];
    double promised[MOST_ASKED + 1]; // seconds, by ticket
} tally;

static void ask(hosted_world *sea, random_stream *dice, tally *counted) {
    creature asked = {.source = SIM_SOURCE_VISITOR, .generated_name = "Trial"};
    asked.design =
        random_chance(dice, 0.5f) ? design_at_extremes(sea->world, dice) : design_at_random(sea->world, dice);
    vec2 home = sim_design_prospects(sea->world, &asked.design).home;
    asked.share = (vec2){home.x / sim_summarise(sea->world).width, home.y / sim_summarise(sea->world).height};
    char address[16];
    snprintf(address, sizeof address, "%u", random_below(dice, ADDRESSES));
    if (!nursery_admit(sea->nursery, &asked, address, NULL)) return;
    counted->admitted++;
    counted->promised[asked.id] =
        asked.species ? 0 : nursery_wait(sea->nursery, nursery_position(sea->nursery, asked.id));
}

static void count_species(const sim_world *world, uint64_t tick, tally *counted) {
    sim_summary now = sim_summarise(world);
    while (counted->newest < now.species_total) {
        if (sim_species_with_id(world, ++counted->newest)->origin == SIM_ORIGIN_VISITOR)
            counted->visitors_born++;
        else
            counted->wild_born[tick / HOUR]++;
    }
    if (tick < 20 * MINUTE || tick % SIM_TICKS_PER_SECOND != 0) return; // a new sea has only its founders
    uint32_t wild = 0;
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++)
        wild += sim_species_in_slot(world, slot)->population &&
                sim_species_in_slot(world, slot)->origin != SIM_ORIGIN_VISITOR;
    counted->fewest_wild = min_u(counted->fewest_wild, wild);
    counted->fewest_species = min_u(counted->fewest_species, now.species_alive);
    counted->fewest_hunters = min_u(counted->fewest_hunters, now.hunters);
    counted->fewest_animals = min_u(counted->fewest_animals, now.population);
}

static void print_waits(store *disk, const tally *counted) {
    double promised = 0, waited = 0, count = 0;
    for (uint32_t id = 1; id <= counted->admitted; id++) {
        buffer found = {0};
        const creature *row =
            store_find_creatures(disk, CREATURES_WITH_ID, id, &found, NULL) ? (creature *)found.bytes : NULL;
        if (row && row->species && counted->promised[id] > 0) {
            promised += counted->promised[id] / 60;
            waited += (double)(row->released_tick - row->asked_tick) / MINUTE;
            count++;
        }
        buffer_free(&found);
    }
    printf("       %.0f were released from the queue: told %.0f minutes on average, they waited %.0f\n", count,
           promised / count, waited / count);
}

static settings *trial_settings(uint64_t seed) {
    settings *chosen = settings_create();
    char text[160];
    int size =
        snprintf(text, sizeof text, "[sim]\nfish=%d\nseed=%llu\nthreads=1\ndetail=tiered\n[store]\narchive_mb=0\n",
                 FISH, (unsigned long long)seed);
    if (!settings_read_text(chosen, "the trial's settings", text, (size_t)size, NULL)) abort();
    return chosen;
}

bool try_crowded_sea(const char *folder, uint64_t seed) {
    settings *chosen = trial_settings(seed);
    hosted_world sea;
    failure why;
    if (!hosted_world_open(&sea, chosen, &(hosted_world_def){folder, .runs_flat_out = true}, &why))
        return report(false, "%s", why.message);
    static tally counted = {.fewest_hunters = UINT32_MAX,
                            .fewest_species = UINT32_MAX,
                            .fewest_wild = UINT32_MAX,
                            .fewest_animals = UINT32_MAX,
                            .newest = SIM_FOUNDERS};
    random_stream dice = random_keyed(seed, 0, 0, 0);
    for (uint64_t tick = 0; tick < (uint64_t)HOURS * HOUR; tick++) {
        if (tick % ASKING_TICKS == 0) ask(&sea, &dice, &counted);
        hosted_world_step(&sea);
        count_species(sea.world, tick, &counted);
    }
    uint32_t fewest_born = UINT32_MAX, born = 0;
    for (size_t hour = 0; hour < HOURS; hour++) {
        fewest_born = min_u(fewest_born, counted.wild_born[hour]);
        born += counted.wild_born[hour];
    }
    bool holds = report(counted.fewest_hunters > 0, "never fewer than %u hunters, or %u animals",
                        counted.fewest_hunters, counted.fewest_animals);
    holds &= report(counted.fewest_species >= 20, "never fewer than %u species, or %u that no visitor made",
                    counted.fewest_species, counted.fewest_wild);
    holds &= report(fewest_born >= 10, "%.0f species of its own an hour, and %u in the worst", (double)born / HOURS,
                    fewest_born);
    printf("       %d were asked for, %u admitted, and %.0f released an hour\n", MOST_ASKED, counted.admitted,
           (double)counted.visitors_born / HOURS);
    print_waits(sea.store, &counted);
    holds &= hosted_world_close(&sea, &why);
    free(chosen);
    return holds;
}
