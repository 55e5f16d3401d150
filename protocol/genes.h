// The names and order of the genes that the stream carries, and of the traits that reports and the history name.
// Each list is X(CONSTANT, "name"). It includes nothing, so the simulation and every client can share it.
#pragma once

// Each gene is in [0, 1]. The comments say what 0 and 1 look like.
#define GENES(X)                                                                                  \
    X(GENE_ELONGATION, "elongation")       /* round, eel-like */                                  \
    X(GENE_WIDTH, "width")                 /* slender, deep-bodied */                             \
    X(GENE_HEAD_POINT, "head_point")       /* blunt, a sharp snout */                             \
    X(GENE_JAW, "jaw")                     /* a tiny mouth, a gape with teeth */                  \
    X(GENE_DORSAL_HEIGHT, "dorsal_height") /* none, tall */                                       \
    X(GENE_DORSAL_LENGTH, "dorsal_length") /* a triangle, the whole back */                       \
    X(GENE_TAIL_FORK, "tail_fork")         /* rounded, a crescent */                              \
    X(GENE_TAIL_SPAN, "tail_span")         /* no tail fin, a broad one */                         \
    X(GENE_PECTORAL, "pectoral")           /* none, long flippers */                              \
    X(GENE_ANAL, "anal")                   /* none, large */                                      \
    X(GENE_VENTRAL, "ventral")             /* none, large */                                      \
    X(GENE_EYE, "eye")                     /* none, huge */                                       \
    X(GENE_BULK, "bulk")                   /* a shrimp's length, a whale's */                     \
    X(GENE_TAPER, "taper")                 /* thickest at the middle, at the head */              \
    X(GENE_FLUKE, "fluke")                 /* a fish's tail, level flukes and a pleated throat */ \
    X(GENE_FIN_RAYS, "fin_rays")           /* fleshy fins, rayed and translucent */               \
    X(GENE_TENTACLES, "tentacles")         /* none, eight long arms */                            \
    X(GENE_SHELL, "shell")                 /* bare, a full carapace */                            \
    X(GENE_CLAWS, "claws")                 /* none, legs and pincers */                           \
    X(GENE_ANTENNAE, "antennae")           /* none, longer than the body */                       \
    X(GENE_SPINES, "spines")               /* smooth, spiny all over */                           \
    X(GENE_LURE, "lure")                   /* none, a lamp on a stalk */                          \
    X(GENE_BELL, "bell")                   /* a solid body, a clear pulsing dome */               \
    X(GENE_PATTERN, "pattern")             /* by fifths: plain, a line, bars, spots, mottling */  \
    X(GENE_PATTERN_SCALE, "pattern_scale") /* fine, bold */                                       \
    X(GENE_CONTRAST, "contrast")           /* faint, stark */                                     \
    X(GENE_ACCENT_HUE, "accent_hue")       /* round the colour wheel from red */                  \
    X(GENE_LUMINANCE, "luminance")         /* dark, then silvery, and glowing above 0.8 */

#define TRAITS(X)                           \
    X(TRAIT_SPEED, "speed")                 \
    X(TRAIT_FORCE, "force")                 \
    X(TRAIT_SIZE, "size")                   \
    X(TRAIT_TEMPERATURE, "temperature")     \
    X(TRAIT_EFFICIENCY, "efficiency")       \
    X(TRAIT_COHESION, "cohesion")           \
    X(TRAIT_SEPARATION, "separation")       \
    X(TRAIT_FIELD_OF_VIEW, "field_of_view") \
    X(TRAIT_ALIGNMENT, "alignment")         \
    X(TRAIT_SIGHT, "sight")                 \
    X(TRAIT_REACTION, "reaction")           \
    X(TRAIT_ARMOUR, "armour")               \
    X(TRAIT_STEALTH, "stealth")             \
    X(TRAIT_BITE, "bite")                   \
    X(TRAIT_SPRINT, "sprint")               \
    X(TRAIT_FERTILITY, "fertility")         \
    X(TRAIT_LIFESPAN, "lifespan")           \
    X(TRAIT_APPETITE, "appetite")           \
    X(TRAIT_DEPTH, "depth")                 \
    X(TRAIT_TOLERANCE, "tolerance")         \
    X(TRAIT_IMMUNITY, "immunity")
