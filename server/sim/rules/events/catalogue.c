#include "server/sim/rules/events/catalogue.h"

#include "common/memory.h"

#define LOCAL(name, seconds, radius, look, colour, help) {name, help, false, seconds, look, colour}, radius
#define GLOBAL(name, seconds, look, colour, help) {name, help, true, seconds, look, colour}, 0

#define DO(kind, amount) \
    { EFFECT_##kind, 0, amount }
#define TIMES(condition, factor) \
    { EFFECT_CONDITION, CONDITION_##condition, factor }
#define FEAST(food, pieces) \
    { EFFECT_FEAST, SIM_FOOD_##food, pieces }
#define RAIN(food, rate) \
    { EFFECT_RAIN, SIM_FOOD_##food, rate }
#define HARM(cause, rate) \
    { EFFECT_HARM, SIM_DEATH_##cause, rate }
#define PUT(kind, count) \
    { EFFECT_OBJECTS, SIM_OBJECT_##kind, count }

// clang-format off
static const event_def table[] = {
    {LOCAL("shockwave", 1.5f, 700, "ring", 0xcfefff, "A blast that flings every animal outward"),
     3, {DO(RING, 8), DO(FEAR, 5)}},
    {LOCAL("abundance", 20, 500, "sparks", 0xffe08a, "Food of every kind rains down"),
     4, {RAIN(PLANKTON, 6), RAIN(KRILL, 6), RAIN(PELLETS, 6)}},
    {GLOBAL("tsunami", 20, "wave", 0xd8f4ff, "A wall of water crosses the sea and carries all with it"),
     1, {DO(WAVE, 7)}},
    {LOCAL("predator-surge", 6, 350, "ring", 0xff5a4a, "A pack of hunters arrives"),
     2, {DO(HUNTERS, 14), DO(FEAR, 3)}},
    {GLOBAL("temperature-shift", 180, "tint", 0xffb36b, "The whole sea warms by three degrees"),
     0.5f, {DO(HEAT, 3)}},
    {GLOBAL("genetic-drift", 90, "sparks", 0xc78bff, "Mutation runs wild, and species cross more often"),
     1, {TIMES(MUTATION, 10), TIMES(CROSSING, 3)}},
    {LOCAL("oil-spill", 60, 550, "cloud", 0x17120e, "A slick poisons animals and fouls their food"),
     0.5f, {HARM(POISON, 0.015f), DO(SPOIL, 0.15f), DO(FEAR, 2)}},
    {LOCAL("lightning-storm", 20, 900, "bolts", 0xe6ecff, "Bolts kill the few they strike and scatter the rest"),
     2, {DO(BOLTS, 2), TIMES(LIGHT, 0.6f)}},
    {LOCAL("plankton-bloom", 45, 800, "cloud", 0x5fe08a, "Plankton multiplies"),
     3, {RAIN(PLANKTON, 10)}},
    {LOCAL("red-tide", 50, 700, "cloud", 0xc8323c, "A bloom of toxic algae"),
     0.7f, {RAIN(ALGAE, 3), HARM(POISON, 0.01f)}},
    {GLOBAL("famine", 60, "tint", 0x8a7d62, "Hardly any food grows, and what there is spoils"),
     0.2f, {TIMES(FOOD, 0.2f), DO(SPOIL, 0.01f)}},
    {LOCAL("whale-fall", 30, 130, "snow", 0xe9d9cf, "A great carcass sinks, and the scavengers come"),
     2, {FEAST(CARRION, 120)}},
    {LOCAL("marine-snow", 45, 1000, "snow", 0xf4f7fa, "Detritus drifts down"),
     3, {RAIN(DETRITUS, 9)}},
    {LOCAL("upwelling", 50, 800, "bubbles", 0x8fe3e0, "Cool water rises, rich with krill"),
     2, {DO(RISE, 1.4f), RAIN(KRILL, 6), DO(HEAT, -3)}},
    {GLOBAL("heatwave", 60, "tint", 0xff7a3c, "The sea warms by six degrees"),
     0.3f, {DO(HEAT, 6)}},
    {GLOBAL("cold-snap", 60, "tint", 0xa8d8ff, "The sea cools by six degrees"),
     0.3f, {DO(HEAT, -6)}},
    {LOCAL("vent-eruption", 30, 450, "bubbles", 0xff8a3c, "Scalding water bursts upward"),
     1.5f, {DO(HEAT, 14), DO(RISE, 2.2f), DO(FEAR, 3)}},
    {LOCAL("whirlpool", 40, 300, "swirl", 0xbfe8ff, "A vortex opens and spins whatever comes near"),
     3, {PUT(VORTEX, 1)}},
    {LOCAL("rip-current", 30, 800, "swirl", 0x9fd8f0, "A fast stream runs sideways"),
     2, {DO(SWEEP, 2.5f)}},
    {GLOBAL("dead-calm", 90, "tint", 0xbcd6dc, "The currents stop"),
     1, {TIMES(CURRENTS, 0)}},
    {LOCAL("earthquake", 6, 1400, "quake", 0xb59a78, "The water shakes, and rubble breaks loose"),
     1, {DO(SHAKE, 1.5f), PUT(DEBRIS, 10)}},
    {LOCAL("trawler", 30, 450, "cloud", 0x4a5560, "Nets come down, and much of what is between them is hauled up"),
     0.7f, {PUT(NET, 3), HARM(FISHING, 0.02f)}},
    {LOCAL("ghost-net", 150, 100, "tint", 0x9fb3a8, "A lost net goes on fishing"),
     0.7f, {PUT(NET, 1)}},
    {LOCAL("trap-line", 90, 450, "tint", 0xc9a66b, "Baited traps are set"),
     0.7f, {PUT(TRAP, 5)}},
    {LOCAL("plague", 60, 1100, "cloud", 0xa6b83c, "Disease spreads through the schools"),
     0.4f, {HARM(DISEASE, 0.007f)}},
    {GLOBAL("spawning-season", 60, "sparks", 0xffa8c8, "Every species breeds faster"),
     1, {TIMES(FERTILITY, 2)}},
    {GLOBAL("migration", 90, "tint", 0x7fc8e8, "Schools follow leaders across the sea"),
     2, {DO(MIGRATE, 24)}},
    {LOCAL("invasion", 6, 250, "ring", 0x7dffb0, "A great school of the rarest prey arrives"),
     1, {DO(INVADERS, 150)}},
    {LOCAL("feeding-frenzy", 10, 900, "tint", 0xff3c3c, "Every hunter near goes into a frenzy"),
     2, {DO(FRENZY, 1)}},
    {GLOBAL("eclipse", 40, "darkness", 0x050818, "Night falls at once, and nobody sees far"),
     1, {TIMES(LIGHT, 0)}},
    {LOCAL("bioluminescence", 45, 900, "glow", 0x4cf0e0, "Glowing krill fill the dusk"),
     3, {RAIN(KRILL, 5), TIMES(LIGHT, 0.4f)}},
    {GLOBAL("kelp-growth", 60, "tint", 0x5fbf5a, "Seaweed shoots up"),
     1, {TIMES(KELP, 8)}},
    {GLOBAL("kelp-dieback", 45, "tint", 0x8c7a3c, "Seaweed withers"),
     0.3f, {TIMES(KELP, -4)}},
    {LOCAL("dead-zone", 70, 600, "darkness", 0x2a2630, "The water loses its oxygen"),
     0.4f, {HARM(SUFFOCATION, 0.02f), DO(SPOIL, 0.1f), DO(FEAR, 1)}},
};
// clang-format on

const event_def *event_def_at(uint32_t kind) { return kind < COUNT_OF(table) ? &table[kind] : NULL; }

const sim_event_kind *sim_event_kind_at(uint32_t index) { return index < COUNT_OF(table) ? &table[index].about : NULL; }
