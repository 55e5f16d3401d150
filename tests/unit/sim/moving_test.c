// Species carried into another sea, and other luck.
#include "tests/unit/sim/scenes.h"

#include <string.h>

static sim_world *sea_with_new_species(void) {
    sim_world *world = quiet_sea(1000, 3);
    SETTING(world, speciation_seconds) = 2;
    apply(world,
          (sim_input){
              .kind = SIM_INPUT_SCHEDULE, .name = "upwelling", .placed = true, .position = middle(world), .size = 900});
    while (world->next_species_id < SIM_FOUNDERS + 8) sim_step(world);
    return world;
}

Test(moving, every_living_species_arrives_in_a_sea_of_any_size_with_its_genes_and_about_its_share) {
    sim_world *from = sea_with_new_species();
    const uint32_t sizes[] = {SIM_MIN_FISH, 1000, 12000};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        sim_world *moved = sim_create_moved(from, sizes[i], NULL);
        cr_assert(moved->tick == from->tick && moved->next_species_id == from->next_species_id);
        cr_assert(moved->animals.count.alive <= sizes[i] && moved->animals.count.alive + 64 >= sizes[i]);
        for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
            const sim_species *before = &from->species[slot], *after = &moved->species[slot];
            cr_assert(after->id == before->id && !after->population == !before->population);
            cr_assert_arr_eq(after->genome, before->genome, sizeof before->genome);
            cr_assert_float_eq((double)after->population / sizes[i],
                               (double)before->population / from->animals.count.alive, 0.06);
        }
        cr_assert_float_eq(moved->events.schedules[0].position.x, moved->size.x / 2, 1);
        assert_sound(moved);
        sim_world *restored = copy_of(moved);
        run_ticks(moved, 30);
        run_ticks(restored, 30);
        cr_assert_eq(sim_hash(moved), sim_hash(restored));
        sim_destroy(restored);
        sim_destroy(moved);
    }
    sim_destroy(from);
}

Test(moving, a_sea_of_hunters_alone_keeps_every_species_though_they_cannot_fill_it) {
    sim_world *from = quiet_sea(1000, 1);
    SETTING(from, balance) = 0;
    for (uint32_t slot = 0; slot < SIM_FOUNDERS; slot++)
        if (!sim_species_hunts(&from->species[slot])) kill_species(from, slot, SIM_DEATH_POISON);
    sim_step(from);
    sim_world *moved = sim_create_moved(from, 8000, NULL);
    cr_assert_eq(sim_summarise(moved).species_alive, sim_summarise(from).species_alive);
    sim_destroy(copy_of(moved));
    sim_destroy(moved);
    sim_destroy(from);
}

Test(moving, the_same_new_seed_gives_the_same_future_and_another_seed_another) {
    sim_world *first = quiet_sea(300, 1), *worlds[3];
    run_ticks(first, 100);
    for (int i = 0; i < 3; i++) {
        worlds[i] = copy_of(first);
        sim_reseed(worlds[i], 5 + i / 2);
        run_ticks(worlds[i], 300);
    }
    cr_assert_eq(sim_hash(worlds[0]), sim_hash(worlds[1]));
    cr_assert_neq(mean_position(worlds[0]).x, mean_position(worlds[2]).x);
    for (int i = 0; i < 3; i++) sim_destroy(worlds[i]);
    sim_destroy(first);
}
