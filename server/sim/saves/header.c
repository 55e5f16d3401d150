#include "server/sim/saves/header.h"

#include "server/sim/world.h"

save_header header_of(const sim_world *world) {
    save_header self = {
        .state_version = SIM_STATE_VERSION,
        .rules_version = SIM_RULES_VERSION,
        .capacities = {world->animals.capacity, world->hunts.capacity, world->food.capacity, world->scenery.capacity}};
    for (uint32_t trait = 0; trait < SIM_TRAIT_COUNT; trait++) {
        self.trait_least[trait] = trait_ranges[trait].least;
        self.trait_most[trait] = trait_ranges[trait].most;
    }
    return self;
}

save_header header_of_first_release(uint32_t fish) {
    return (save_header){
        .state_version = 1,
        .rules_version = 2,
        // clang-format off
        .trait_least = {0.55f, 0.3f, 5, 6, 0.4f, 0.1f, 0.6f, 0.5f, 0.3f, 40, 4, 0.02f, 0.02f, 0.1f, 0.7f, 0.4f, 200,
                        0.6f, 0.1f, 0.3f, 0.4f},
        .trait_most = {2.4f, 2, 200, 32, 2, 2.5f, 2.5f, 1, 2.5f, 110, 10, 0.9f, 0.8f, 2.5f, 1.8f, 2.5f, 2000,
                       1.6f, 0.92f, 6, 2.5f},
        // clang-format on
        .capacities = {.animals = fish + fish / 2,
                       .hunts = min_u(fish + fish / 2 + 1024, fish / 8 + 2000),
                       .food = fish / 2 + 4000,
                       .objects = 400 + fish / 25},
    };
}

bool header_is_outdated(const save_header *self) {
    bool outdated = self->state_version != SIM_STATE_VERSION || self->rules_version != SIM_RULES_VERSION;
    for (uint32_t trait = 0; trait < SIM_TRAIT_COUNT; trait++)
        outdated |= self->trait_least[trait] != trait_ranges[trait].least ||
                    self->trait_most[trait] != trait_ranges[trait].most;
    return outdated;
}
