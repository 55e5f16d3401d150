#include "server/sim/genetics/name_parts.h"

// clang-format off
const char *const name_prefixes[NAME_FAMILY_COUNT][NAME_PREFIXES_PER_FAMILY] = {
    [NAME_FAMILY_SPEED] =    {"tachy", "veloci", "dromo", "aero", "zephyro", "voli", "presto", "sagitto", "turbo", "cometo"},
    [NAME_FAMILY_SIZE] =     {"mega", "giganto", "titano", "macro", "magni", "colosso", "grandi", "bronto", "maxi", "olympo"},
    [NAME_FAMILY_ARMOUR] =   {"placo", "scuto", "lorica", "ferro", "litho", "acantho", "hoplo", "petro", "sclero", "castello"},
    [NAME_FAMILY_LIGHT] =    {"lumino", "photo", "astro", "helio", "seleno", "stelli", "irido", "aureo", "lampro", "chryso"},
    [NAME_FAMILY_DEPTH] =    {"bathy", "abysso", "hado", "bentho", "nycto", "umbra", "stygo", "erebo", "crypto", "nocti"},
    [NAME_FAMILY_FEROCITY] = {"dino", "tyranno", "rapto", "lyco", "draco", "gorgo", "vora", "tigri", "vipero", "pantho"},
    [NAME_FAMILY_WARMTH] =   {"pyro", "thermo", "igni", "vulcano", "solari", "calido", "tropico", "flammi", "magma", "saharo"},
    [NAME_FAMILY_COLD] =     {"cryo", "glacio", "boreo", "arcto", "nivi", "polari", "gelido", "hiberno", "alpi", "tundra"},
};
// clang-format on

const char *const name_roots[NAME_ROOTS] = {
    "coral", "pelag",  "nerid",  "naut",  "siren", "triton", "mar",  "und",  "lun",  "perl",
    "salm",  "delph",  "lagun",  "nymph", "hydr",  "thal",   "salp", "rem",  "fluv", "ond",
    "atoll", "tethys", "calyps", "dor",   "merl",  "mur",    "perc", "sol",  "lor",  "nimb",
    "cor",   "gob",    "skat",   "mant",  "lump",  "kelp",   "finn", "plum", "carp", "sep",
};

const char *const name_suffixes[NAME_SUFFIXES] = {
    "ella", "odon", "opsis", "oides",  "aria",   "ina",    "ator", "ensis", "ops",   "ura",
    "alis", "ifer", "aster", "oceras", "optera", "issima", "etta", "onyx",  "aspis", "ichthys",
};

const name_pairing name_pairings[NAME_PAIRINGS] = {
    {"shark", "octopus", "krakenodon"},
    {"whale", "sardine", "leviathan"},
    {"shark", "whale", "megalodon"},
    {"shark", "barracuda", "razorjaw"},
    {"shark", "turtle", "dreadnought"},
    {"shark", "anglerfish", "duskfang"},
    {"whale", "octopus", "charybdis"},
    {"whale", "turtle", "zaratan"},
    {"whale", "jellyfish", "moonsail"},
    {"octopus", "jellyfish", "medusa"},
    {"octopus", "crab", "scylla"},
    {"octopus", "anglerfish", "inkwraith"},
    {"anglerfish", "lanternfish", "starsnare"},
    {"anglerfish", "pufferfish", "hobgoblin"},
    {"lanternfish", "jellyfish", "chandelier"},
    {"lanternfish", "shrimp", "emberling"},
    {"lanternfish", "sardine", "moonglade"},
    {"pufferfish", "jellyfish", "montgolfier"},
    {"pufferfish", "crab", "thistleback"},
    {"pufferfish", "tang", "harlequin"},
    {"turtle", "crab", "ironclad"},
    {"turtle", "jellyfish", "parasol"},
    {"barracuda", "tuna", "thunderbolt"},
    {"barracuda", "mackerel", "stiletto"},
    {"tuna", "mackerel", "bluestreak"},
    {"sardine", "anchovy", "quicksilver"},
    {"anchovy", "shrimp", "piccolo"},
    {"anchovy", "mackerel", "glimmerfin"},
    {"tang", "shrimp", "confetti"},
    {"crab", "shrimp", "castanet"},
};
