// Prints each scenario's hashes, as tests/fixtures/rules-N/hashes.txt holds them.
// Usage: bench_hash [KERNEL [THREADS [START_OF_NAME]]]
#include "server/opencl/opencl.h"
#include "tests/rig/scenarios.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int count, char **arguments) {
    sim_engine engine = {.kernel = count > 1 ? arguments[1] : NULL};
    const char *start = count > 3 ? arguments[3] : "";
    if (engine.kernel && strcmp(engine.kernel, OPENCL_KERNEL_NAME) == 0) {
        failure why;
        engine = (sim_engine){.device = opencl_open(OPENCL_ANY_DEVICE, &why)};
        if (!engine.device) {
            fprintf(stderr, "bench_hash: %s\n", why.message);
            return 1;
        }
    }
    engine.pool = thread_pool_create(count > 2 ? (uint32_t)strtoul(arguments[2], NULL, 10) : 1);
    printf("state %d\n", SIM_STATE_VERSION);
    for (uint32_t index = 0; index < SCENARIO_COUNT; index++) {
        if (strncmp(scenario_name(index), start, strlen(start)) != 0) continue;
        scenario_hashes hashes = scenario_run(index, &engine);
        printf("%s %016" PRIx64 " %016" PRIx64 "\n", scenario_name(index), hashes.state, hashes.animals);
    }
    // A device that failed has left the processor to make those hashes.
    bool failed = engine.device && opencl_has_failed(engine.device);
    opencl_close(engine.device);
    thread_pool_destroy(engine.pool);
    return failed;
}
