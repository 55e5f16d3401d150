#include "server/sim/genetics/founders.h"

#define WAY(diet, defence, formation) SIM_DIET_##diet, SIM_DEFENCE_##defence, SIM_FORMATION_##formation

// Food:       plankton, algae, krill, pellets, carrion, detritus.
// Body:       elongation, width, head point, jaw, dorsal height, dorsal length, tail fork, tail span, pectoral, anal,
//             ventral, eye, bulk, taper, fluke.
// Appendages: fin rays, tentacles, shell, claws, antennae, spines, lure, bell.
// Pattern:    type, scale, contrast, accent hue, luminance.
// clang-format off
const founder founders[SIM_FOUNDERS] = {
    {"Sardine", 0.250f, 1, WAY(FILTER_FEEDER, SCHOOLING, SCHOOL), 0.56f, 0.45f, {1, 0, 0.3f, 1, 0, 0},
     {60, 30, 55, 12, 30, 20, 75, 50, 25, 22, 20, 45, 36, 35, 0,   70, 0, 0, 0, 0, 0, 0, 0,   30, 25, 55, 58, 72}},
    {"Anchovy", 0.130f, 1, WAY(FILTER_FEEDER, SCHOOLING, BALL), 0.44f, 0.40f, {1, 0.2f, 0, 1, 0, 0},
     {72, 15, 65, 25, 22, 14, 60, 40, 18, 28, 14, 55, 31, 50, 0,   80, 0, 0, 0, 0, 0, 0, 0,   30, 50, 80, 50, 68}},
    {"Tang", 0.042f, 1, WAY(GRAZER, SPINES, FILE), 0.62f, 0.90f, {0.3f, 1, 0, 1, 0, 0},
     {22, 82, 40, 5, 45, 92, 40, 50, 40, 70, 30, 42, 43, 40, 0,   65, 0, 0, 0, 0, 12, 0, 0,   50, 75, 75, 14, 50}},
    {"Shrimp", 0.090f, 1, WAY(SCAVENGER, CAMOUFLAGE, SCHOOL), 0.03f, 0.65f, {0, 0.3f, 0, 1, 0.45f, 1},
     {62, 25, 80, 3, 0, 0, 10, 35, 0, 30, 45, 50, 27, 80, 0,   55, 0, 45, 40, 95, 8, 0, 0,   50, 30, 45, 6, 60}},
    {"Mackerel", 0.140f, 2, WAY(OMNIVORE, SCHOOLING, V), 0.48f, 0.60f, {0.3f, 0, 1, 1, 0, 0},
     {68, 32, 72, 25, 35, 35, 90, 58, 28, 30, 22, 50, 46, 25, 0,   45, 0, 0, 0, 0, 0, 0, 0,   50, 22, 80, 60, 62}},
    {"Lanternfish", 0.246f, 2, WAY(OMNIVORE, CAMOUFLAGE, SCHOOL), 0.68f, 0.50f, {0, 0, 1, 1, 0, 0.2f},
     {52, 35, 12, 40, 35, 28, 60, 45, 30, 35, 25, 92, 33, 80, 0,   75, 0, 0, 0, 0, 0, 0, 0,   70, 22, 85, 48, 95}},
    {"Pufferfish", 0.018f, 2, WAY(OMNIVORE, SPINES, MILL), 0.13f, 0.70f, {0, 1, 0.75f, 1, 0, 0.3f},
     {5, 92, 5, 15, 18, 12, 5, 32, 35, 20, 0, 68, 47, 60, 0,   60, 0, 0, 0, 0, 92, 0, 0,   70, 35, 60, 7, 55}},
    {"Jellyfish", 0.060f, 2, WAY(FILTER_FEEDER, STING, LOOSE), 0.86f, 0.50f, {1, 0, 0.7f, 1, 0, 0},
     {8, 80, 0, 0, 0, 0, 0, 0, 0, 10, 10, 0, 50, 90, 0,   90, 80, 0, 0, 0, 0, 0, 97,   10, 50, 35, 76, 88}},
    {"Crab", 0.008f, 2, WAY(SCAVENGER, SHELL, LOOSE), 0.02f, 0.80f, {0, 0.3f, 0, 1, 1, 0.8f},
     {3, 70, 3, 8, 0, 0, 0, 0, 0, 20, 30, 40, 44, 10, 0,   5, 0, 88, 97, 18, 22, 0, 0,   90, 35, 35, 8, 42}},
    {"Turtle", 0.002f, 2, WAY(GRAZER, SHELL, LOOSE), 0.27f, 0.50f, {0, 1, 0.3f, 1, 0.3f, 0},
     {28, 58, 25, 14, 0, 0, 0, 6, 95, 10, 62, 32, 66, 15, 0,   3, 0, 97, 0, 0, 0, 0, 0,   90, 75, 55, 10, 42}},
    {"Octopus", 0.0012f, 3, WAY(HUNTER, INK, LOOSE), 0.96f, 0.65f, {0, 0, 0, 0, 0, 0},
     {15, 70, 5, 10, 0, 0, 0, 0, 0, 25, 25, 78, 62, 92, 0,   3, 97, 0, 0, 0, 0, 0, 12,   70, 30, 45, 6, 45}},
    {"Anglerfish", 0.0024f, 3, WAY(HUNTER, CAMOUFLAGE, LOOSE), 0.76f, 0.30f, {0, 0, 0, 0, 0, 0},
     {12, 85, 3, 98, 20, 25, 3, 38, 32, 25, 10, 35, 58, 95, 0,   75, 0, 0, 0, 0, 22, 97, 0,   90, 45, 35, 46, 15}},
    {"Barracuda", 0.0034f, 4, WAY(HUNTER, NONE, LOOSE), 0.53f, 0.20f, {0, 0, 0, 0, 0, 0},
     {95, 12, 92, 78, 30, 14, 65, 48, 20, 28, 18, 42, 68, 25, 0,   45, 0, 0, 0, 0, 0, 0, 0,   50, 35, 55, 62, 66}},
    {"Tuna", 0.0044f, 4, WAY(HUNTER, SCHOOLING, V), 0.61f, 0.70f, {0, 0, 0, 0, 0, 0},
     {50, 52, 70, 38, 55, 25, 98, 75, 48, 52, 20, 45, 74, 30, 0,   25, 0, 0, 0, 0, 0, 0, 0,   30, 55, 70, 14, 58}},
    {"Shark", 0.0021f, 5, WAY(HUNTER, NONE, LOOSE), 0.58f, 0.20f, {0, 0, 0, 0, 0, 0},
     {70, 36, 85, 85, 92, 16, 85, 85, 72, 14, 25, 18, 84, 45, 0,   0, 0, 0, 0, 0, 0, 0, 0,   10, 50, 60, 58, 45}},
    {"Whale", 0.0005f, 5, WAY(HUNTER, NONE, LOOSE), 0.61f, 0.42f, {0, 0, 0, 0, 0, 0},
     {58, 48, 12, 42, 8, 10, 62, 72, 78, 0, 0, 10, 98, 80, 97,   0, 0, 0, 0, 0, 0, 0, 0,   90, 25, 25, 56, 38}},
};
// clang-format on
