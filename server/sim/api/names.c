#include "server/sim/api/inputs.h"
#include "server/sim/api/land.h"
#include "server/sim/api/snapshot.h"
#include "server/sim/api/statistics.h"
#include "server/sim/api/view.h"

const char *const sim_gene_names[] = {SIM_GENES(SIM_AS_NAME)};
const char *const sim_origin_names[] = {SIM_ORIGINS(SIM_AS_NAME)};
const char *const sim_trait_names[] = {TRAITS(SIM_AS_NAME)};
const char *const sim_food_kind_names[] = {SIM_FOODS(SIM_AS_NAME)};
const char *const sim_diet_names[] = {SIM_DIETS(SIM_AS_NAME)};
const char *const sim_defence_names[] = {SIM_DEFENCES(SIM_AS_NAME)};
const char *const sim_formation_names[] = {SIM_FORMATIONS(SIM_AS_NAME)};
const char *const sim_rarity_names[] = {SIM_RARITIES(SIM_AS_NAME)};
const char *const sim_gift_names[] = {SIM_GIFTS(SIM_AS_NAME)};
const char *const sim_death_names[] = {SIM_DEATHS(SIM_AS_NAME)};
const char *const sim_mood_names[] = {SIM_MOODS(SIM_AS_NAME)};
const char *const sim_object_kind_names[] = {SIM_OBJECTS(SIM_AS_NAME)};
const char *const sim_place_names[] = {PLACES(SIM_AS_NAME)};
const char *const sim_layer_names[] = {SIM_LAYERS(SIM_AS_NAME)};
const char *const sim_input_kind_names[] = {SIM_INPUTS(SIM_AS_NAME)};
const char *const sim_source_names[] = {SIM_SOURCES(SIM_AS_NAME)};
const char *const sim_column_type_names[] = {SIM_COLUMN_TYPES(SIM_AS_NAME)};
const char *const sim_phase_names[] = {SIM_PHASES(SIM_AS_NAME)};
const char *const sim_expense_names[] = {SIM_EXPENSES(SIM_AS_NAME)};
