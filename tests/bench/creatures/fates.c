// What becomes of 200 random designs, each released where the studio suggests and followed for an hour.
#include "tests/bench/creatures/benches.h"

#include <stdio.h>
#include <stdlib.h>

enum { WORLDS = 10, IN_EACH = 20, DESIGNS = WORLDS * IN_EACH, THIRD = DESIGNS / 3, FIRST_RELEASE = 10 * MINUTE };

typedef struct {
    uint32_t id, peak, daughters;
    uint64_t released_tick;
    float food_rating, minutes;
} fate;

static bool try_release(sim_world *world, const sim_design *design, fate *followed) {
    sim_prospects prospects = sim_design_prospects(world, design);
    sim_input input = {SIM_INPUT_CREATE,         SIM_SOURCE_VISITOR, .position = prospects.home,
                       .subject = design->model, .name = "Trial",    .payload = sim_design_payload(design)};
    sim_outcome outcome;
    if (!sim_apply(world, &input, &outcome, NULL)) return false;
    *followed = (fate){outcome.id, .released_tick = sim_summarise(world).tick, .food_rating = prospects.food};
    return true;
}

static void follow(const sim_world *world, uint64_t tick, fate *followed) {
    if (tick > followed->released_tick + HOUR) return;
    const sim_species *species = sim_species_with_id(world, followed->id);
    if (!species || !species->population) return;
    followed->minutes = (float)(tick - followed->released_tick) / MINUTE;
    followed->peak = species->peak_population;
    size_t count = 0;
    const sim_record *records = sim_records(world, &count);
    for (const sim_record *record = records; record < records + count; record++)
        followed->daughters += record->kind == SIM_RECORD_SPECIES_BORN &&
                               (record->species.parent_a == followed->id || record->species.parent_b == followed->id);
}

// One is released each minute, or as soon after as there is room.
static void run_world(uint64_t seed, fate *fates) {
    sim_world_def def = sim_default_world_def();
    def.fish = FISH;
    def.seed = seed;
    sim_world *world = sim_create(&def, NULL);
    sim_apply(world, &(sim_input){SIM_INPUT_OVERLOAD, SIM_SOURCE_SERVER, .amount = 1}, NULL, NULL);
    random_stream dice = random_keyed(seed, 0, 0, 0);
    sim_design next = design_at_random(world, &dice);
    for (uint64_t tick = 0, released = 0; released < IN_EACH || tick < fates[IN_EACH - 1].released_tick + HOUR;) {
        bool is_due = released < IN_EACH && tick >= FIRST_RELEASE + released * MINUTE;
        if (is_due && tick % SIM_TICKS_PER_SECOND == 0 && try_release(world, &next, &fates[released])) {
            released++;
            next = design_at_random(world, &dice);
        }
        sim_step(world);
        tick++;
        for (size_t i = 0; i < released; i++) follow(world, tick, &fates[i]);
    }
    sim_destroy(world);
}

static int by_food_rating(const void *a, const void *b) {
    float first = ((const fate *)a)->food_rating, second = ((const fate *)b)->food_rating;
    return (first > second) - (first < second);
}

typedef struct {
    double mean, error, peak;
    uint32_t for_3_minutes, for_an_hour, with_daughters;
} summary;

static summary summarise(const fate *fates, size_t count) {
    summary all = {0};
    double squares = 0;
    for (const fate *each = fates; each < fates + count; each++) {
        all.mean += each->minutes / (double)count;
        all.peak += each->peak / (double)count;
        squares += each->minutes * each->minutes / (double)count;
        all.for_3_minutes += each->minutes >= 3;
        all.for_an_hour += each->minutes >= 60;
        all.with_daughters += each->daughters > 0;
    }
    all.error = sqrt((squares - all.mean * all.mean) / (double)(count - 1));
    return all;
}

bool try_fates(void) {
    static fate fates[DESIGNS];
    for (size_t world = 0; world < WORLDS; world++) run_world(world + 1, fates + world * IN_EACH);
    qsort(fates, DESIGNS, sizeof *fates, by_food_rating);
    summary all = summarise(fates, DESIGNS), worst = summarise(fates, THIRD);
    summary best = summarise(fates + DESIGNS - THIRD, THIRD);
    bool holds = report(all.for_3_minutes >= 0.8 * DESIGNS, "%u of %d live for 3 minutes", all.for_3_minutes, DESIGNS);
    holds &=
        report(all.for_an_hour > 0, "%u live for an hour; the mean life is %.1f minutes", all.for_an_hour, all.mean);
    holds &= report(all.with_daughters > 0, "%u leave a new species within the hour", all.with_daughters);
    holds &= report(best.mean - worst.mean > 2 * hypot(best.error, worst.error),
                    "by the food meter, the best third live %.1f +- %.1f minutes, and the worst %.1f +- %.1f",
                    best.mean, best.error, worst.mean, worst.error);
    printf("       of those, %u and %u live for an hour, and their mean peaks are %.0f and %.0f animals\n",
           best.for_an_hour, worst.for_an_hour, best.peak, worst.peak);
    return holds;
}
