// The processor time that contacts and paths take in a sea of the default size.
#include "server/sim/geometry/navigator.h"
#include "server/sim/geometry/sweep.h"
#include "tests/unit/geometry/scenes.h"

#include <stdio.h>
#include <time.h>

enum { MOVERS = 4000, MOST_PAIRS = 16 * MOVERS, SWEEPS = 200, MOST_ROCKS = 1000, TRIPS = 5000 };

static const rect sea = {0, 0, 20000, 11250};

static double microseconds(void) { return (double)clock() * 1e6 / CLOCKS_PER_SEC; }

static void measure_sweep(random_stream *random) {
    static capsule movers[MOVERS];
    static body_pair pairs[MOST_PAIRS];
    static rect boxes[MOVERS];
    scene_fill(movers, MOVERS, random, sea, 8, 60);
    sweep *sweeper = sweep_create(MOVERS);
    uint32_t found = 0, expected = 0;
    double start = microseconds();
    for (int i = 0; i < SWEEPS; i++) found = sweep_find_pairs(sweeper, NULL, movers, MOVERS, pairs, MOST_PAIRS);
    double swept = (microseconds() - start) / SWEEPS;
    sweep_destroy(sweeper);

    start = microseconds();
    for (int i = 0; i < MOVERS; i++) {
        boxes[i] = capsule_bounds(movers[i]);
        for (int j = 0; j < i; j++) expected += rect_meets(boxes[i], boxes[j]);
    }
    double all_pairs = microseconds() - start;
    printf("sweep of %d movers: %.0f us, %.0f times faster than all pairs (%u of %u pairs)\n", MOVERS, swept,
           all_pairs / swept, found, expected);
}

static void measure_paths(random_stream *random, uint32_t count, float largest) {
    static capsule rocks[MOST_ROCKS];
    scene_fill(rocks, count, random, sea, 10, largest);
    navigator *planner = navigator_create(sea, 20, count);
    int slices = 1;
    double start = microseconds();
    while (!navigator_update(planner, rocks, count)) slices++;
    printf("%u rocks of radius 10 to %.0f: rebuilt in %d slices of %.0f us\n", count, largest, slices,
           (microseconds() - start) / slices);

    enum { STRAIGHT = PATH_GAVE_UP + 1, KINDS };
    const char *labels[KINDS] = {
        [PATH_FOUND] = "with turns", [PATH_NONE] = "no path", [PATH_GAVE_UP] = "gave up", [STRAIGHT] = "straight"};
    double spent[KINDS] = {0};
    int plans[KINDS] = {0};
    for (int trip = 0; trip < TRIPS; trip++) {
        vec2 from = random_in_rect(random, sea), direction = random_direction(random);
        vec2 to = vec2_add_scaled(from, direction, random_between(random, 300, 2500));
        path way;
        start = microseconds();
        int kind = navigator_plan(planner, from, to, &way);
        if (way.count == 1) kind = STRAIGHT;
        spent[kind] += microseconds() - start;
        plans[kind]++;
    }
    for (int kind = 0; kind < KINDS; kind++)
        if (plans[kind])
            printf("  %-10s %5d plans of %6.1f us\n", labels[kind], plans[kind], spent[kind] / plans[kind]);
    navigator_destroy(planner);
}

int main(void) {
    random_stream random = {1};
    measure_sweep(&random);
    measure_paths(&random, 200, 600);
    measure_paths(&random, MOST_ROCKS, 200);
    return 0;
}
