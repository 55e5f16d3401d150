// The fifteen forces: X(name, weight, help). Each row is also the setting forces.<name>.
#pragma once

// Felt on every tick, in steering/kernels/swim.h.
#define CONSTANT_FORCES(X)                                              \
    X(separation, 3, "Keeping clear of every neighbour")                \
    X(alignment, 1, "Matching companions' velocity")                    \
    X(cohesion, 0.5f, "Closing on companions' centroid")                \
    X(drafting, 1, "Falling in behind a companion on the same heading") \
    X(edges, 1, "Turning from the walls, the surface and the floor")    \
    X(formation, 1, "Holding the species' formation; at 0 all swim alike")

// The rest are remembered between an animal's reactions. Each is force_<name> in steering/forces.h.
// These answer what it sees, and are weighed at every reaction.
#define REFLEX_FORCES(X)                                              \
    X(flight, 1, "Fleeing hunters, pointers and fear zones")          \
    X(foraging, 1, "Making for the nearest liked food")               \
    X(obstacles, 1, "Looking ahead and sliding round rocks and nets") \
    X(vortex, 1, "Being drawn into and round a vortex")

// These change over hundreds of units, and are weighed about once a second.
#define AMBIENT_FORCES(X)                                                    \
    X(current, 1, "Being carried by the flow")                               \
    X(attraction, 1, "Climbing the potential field toward food and shelter") \
    X(repulsion, 1, "Descending the potential field away from danger")       \
    X(temperature, 1, "Seeking water of the preferred temperature")          \
    X(courtship, 1, "Making for a ready mate")

#define ALL_FORCES(X) CONSTANT_FORCES(X) REFLEX_FORCES(X) AMBIENT_FORCES(X)
