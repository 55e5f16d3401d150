// A viewer's picture of a species follows its members, its end and its return.
#include "server/stream/shared/sea_notices.h"
#include "tests/rig/rig.h"

#include <criterion/criterion.h>
#include <string.h>

static rig *sea;
static sea_notices *room;

static void open_sea(void) {
    sea = rig_of(500, 3);
    room = calloc(1, sizeof *room);
}

static void close_sea(void) {
    sea_notices_free(room);
    free(room);
    rig_destroy(sea);
}

TestSuite(looks, .init = open_sea, .fini = close_sea);

static bool is_sent(const sim_species *species) {
    uint64_t version = room->whole_sea.species_version;
    sea_notices_report_species(room, sea->world, species);
    return room->whole_sea.species_version != version;
}

static double distance_of(const species_look *look, const sim_species *species) {
    double squares = 0;
    for (size_t gene = 0; gene < LOOK_GENES; gene++)
        squares += pow(look->genes[gene] / 255.0 - species->genome[gene], 2);
    return sqrt(squares / LOOK_GENES);
}

Test(looks, a_wandering_species_is_always_well_pictured_and_seldom_sent) {
    sim_species species = *sim_species_in_slot(sea->world, 0);
    random_stream dice = random_keyed(1, 0, 0, 0);
    int sent = 0;
    for (int round = 0; round < 2000; round++) {
        for (size_t gene = 0; gene < LOOK_GENES; gene++)
            species.genome[gene] = clamp_f(species.genome[gene] + random_between(&dice, -0.004f, 0.004f), 0, 1);
        sent += is_sent(&species);
        cr_assert_lt(distance_of(&room->sea.species[0], &species), 0.02);
    }
    cr_assert(sent > 10 && sent < 100, "%d were sent", sent);
}

Test(looks, each_visible_change_is_sent_and_no_other) {
    sim_species species = *sim_species_in_slot(sea->world, 0);
    species.hue = 0.997f;
    species.traits[SIM_TRAIT_SIZE] = 60;
    cr_assert(is_sent(&species));
    species.population++;
    species.hue = 0.003f;
    species.traits[SIM_TRAIT_SIZE] = 62;
    species.genome[SIM_GENE_DEPTH] = 1;
    cr_expect_not(is_sent(&species));
    species.hue = 0.03f;
    cr_expect(is_sent(&species));
    species.traits[SIM_TRAIT_SIZE] = 66;
    cr_expect(is_sent(&species));
    species.trophic_tier++;
    cr_expect(is_sent(&species));
    species.genome[SIM_GENE_LURE] += 0.06f;
    cr_expect(is_sent(&species));
    species.id = 99;
    cr_expect(is_sent(&species));
    cr_expect_not(is_sent(&species));
}

Test(looks, an_extinct_species_is_sent_once_more_with_its_fate) {
    const sim_species *shark = sim_species_in_slot(sea->world, 14);
    const struct {
        uint32_t slot;
        sim_death cause;
        uint32_t culprit;
        const char *fate;
    } ends[] = {
        {0, SIM_DEATH_PREDATION, shark->id, "hunted out by Shark"},
        {0, SIM_DEATH_STARVATION, 0, "starved when plankton ran short"},
        {0, SIM_DEATH_PARASITES, 0, "worn down by parasites"},
        {14, SIM_DEATH_STARVATION, 1, "starved when Sardine ran short"},
        {14, SIM_DEATH_STARVATION, 0, "starved"},
    };
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        sim_species species = *sim_species_in_slot(sea->world, ends[i].slot);
        cr_assert(is_sent(&species));
        cr_expect_str_empty(room->sea.species[species.slot].fate);
        species.population = 0;
        species.extinct_tick = 7;
        species.extinction_cause = ends[i].cause;
        species.extinction_species = ends[i].culprit;
        cr_assert(is_sent(&species) && !is_sent(&species));
        cr_expect_str_eq(room->sea.species[species.slot].fate, ends[i].fate);
    }
}

Test(looks, a_viewer_follows_a_real_world) {
    watcher *who = rig_watch(sea, rig_whole_sea(sea, 64000));
    rig_run(sea, 1);
    scene *first = malloc(sizeof *first);
    *first = *frame_decoder_scene(who->decoder);
    sea->speed = 100;
    rig_run(sea, 8);
    sea->speed = 0;
    rig_run(sea, 1);
    const scene *seen = frame_decoder_scene(who->decoder);
    int renewed = 0;
    for (uint32_t slot = 0; slot < LOOK_SLOTS; slot++) {
        const sim_species *real = sim_species_in_slot(sea->world, slot);
        const species_look *look = &seen->species[slot];
        if (!real->id) continue;
        cr_assert(look->id == real->id && look->tier == real->trophic_tier);
        cr_assert_lt(distance_of(look, real), 0.02);
        cr_assert_eq(*look->fate != '\0', real->population == 0, "%s", real->name);
        renewed += first->species[slot].id && memcmp(look->genes, first->species[slot].genes, LOOK_GENES) != 0;
    }
    cr_assert_gt(renewed, 0, "the run is too short to test anything");
    free(first);
}
