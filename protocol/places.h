// The kinds of place in a sea, for the simulation and its clients. New rows go last: the stream sends the numbers.
#pragma once

// The first three are water, by depth. The rest are kinds of sea bed, with the water just above them.
#define PLACES(X)                     \
    X(PLACE_OPEN_WATER, "open-water") \
    X(PLACE_TWILIGHT, "twilight")     \
    X(PLACE_DEEP, "deep")             \
    X(PLACE_REEF, "reef")             \
    X(PLACE_KELP, "kelp")             \
    X(PLACE_SLOPE, "slope")           \
    X(PLACE_SEAMOUNT, "seamount")     \
    X(PLACE_PLAIN, "plain")           \
    X(PLACE_VENTS, "vents")

// Light fades over a sea's height, or over this many units in a smaller one: a tank is only the sunlit part of a sea.
enum { LEAST_DARKENING_DEPTH = 5000 };
