#include "tests/unit/opencl/drivers.h"

Test(opencl, samples_a_crush_as_the_processor_does) {
    enum { FISH = 2600, TICKS = 40 };
    sim_device *device = open_pocl();
    for (int detail = DETAIL_FULL; detail <= DETAIL_TIERED; detail++)
        cr_expect_eq(hash_after(crushed_sea(FISH, FISH, detail), TICKS, device),
                     hash_after(crushed_sea(FISH, FISH, detail), TICKS, NULL), "in detail %d", detail);
    opencl_close(device);
}
