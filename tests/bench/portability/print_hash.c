// Prints the hash of one eventful world, in which species arise, for builds to be compared by.
#include "server/sim/sim.h"

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    sim_world_def def = sim_default_world_def();
    def.fish = 1500;
    def.settings.values[sim_setting_find("evolution.speciation_seconds")] = 5;
    sim_world *world = sim_create(&def, NULL);
    for (uint32_t tick = 0; tick < 5400; tick++) {
        const sim_event_kind *kind = sim_event_kind_at(tick / 150);
        sim_input input = {.kind = SIM_INPUT_EVENT, .amount = 0.5};
        snprintf(input.name, sizeof input.name, "%s", kind ? kind->name : "shockwave");
        if (tick % 150 == 0) sim_apply(world, &input, NULL, NULL);
        if (tick == 4800) sim_apply(world, &(sim_input){.kind = SIM_INPUT_OVERLOAD, .amount = 1}, NULL, NULL);
        if (tick == 4900)
            sim_apply(world, &(sim_input){.kind = SIM_INPUT_FOCUS, .position = {300, 300}, .size = 200}, NULL, NULL);
        sim_step(world);
    }
    printf("%016" PRIx64 " with %u species\n", sim_hash(world), sim_summarise(world).species_total);
    sim_destroy(world);
    return 0;
}
