// Prints each scenario's hashes, as tests/fixtures/rules-N/hashes.txt holds them.
// Usage: bench_hash [KERNEL [THREADS]]
#include "tests/rig/scenarios.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    sim_engine engine = {.kernel = count > 1 ? arguments[1] : NULL,
                         .pool = thread_pool_create(count > 2 ? (uint32_t)strtoul(arguments[2], NULL, 10) : 1)};
    printf("state %d\n", SIM_STATE_VERSION);
    for (uint32_t index = 0; index < SCENARIO_COUNT; index++) {
        scenario_hashes hashes = scenario_run(index, &engine);
        printf("%s %016" PRIx64 " %016" PRIx64 "\n", scenario_name(index), hashes.state, hashes.animals);
    }
    thread_pool_destroy(engine.pool);
    return 0;
}
