// The commands that design a creature, release it and ask after it.
#include "common/history/names.h"
#include "common/memory.h"
#include "common/name.h"
#include "common/random.h"
#include "protocol/refusal.h"
#include "server/app/commands/command_call.h"
#include "server/app/creatures/offered_names.h"
#include "server/app/exhibit/founder_files.h"
#include "server/app/reports/json_values.h"
#include "server/app/reports/world_reports.h"

#include <string.h>

enum { NAMES_OFFERED = 6, LONGEST_TYPED_NAME = 80 }; // bytes, which leaves room for an id after it

// A name is looked up before an id, so "#2" would take that id from its species.
static bool check_typed_name(const char *name, failure *why) {
    return name_check(name, LONGEST_TYPED_NAME, why) &&
           (!name_read_id(name, &(int64_t){0}) || fail(why, FAILURE_BAD_REQUEST, "that name would read as an id"));
}

static bool find_model(const command_call *call, sim_species *model, failure *why) {
    if (json_object_get(call->args, "like")) return call_find_species(call, "like", model, why);
    *model = *sim_species_in_slot(call->hosted->world, 0);
    for (uint32_t slot = 1; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = sim_species_in_slot(call->hosted->world, slot);
        if (species->population > model->population) *model = *species;
    }
    return true;
}

static bool read_design(const command_call *call, sim_design *design, failure *why) {
    sim_species model;
    if (!find_model(call, &model, why)) return false;
    float genome[SIM_GENE_COUNT];
    bool given[SIM_GENE_COUNT] = {0};
    memcpy(genome, model.genome, sizeof genome);
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(json_object_get(call->args, "genes"), name, value) {
        int gene = gene_find(name, why);
        if (gene < 0) return false;
        if (given[gene]) return fail(why, FAILURE_BAD_REQUEST, "the gene %s was given twice", sim_gene_names[gene]);
        given[gene] = true;
        genome[gene] = (float)json_number_value(value);
    }
    *design = sim_design_of(&model, genome);
    return true;
}

static void add_design(json_t *data, const sim_design *design) {
    json_add_whole(data, "like", design->model);
    json_object_set_new(data, "genes", report_genes(design->genome));
}

static void add_prospects(json_t *data, const sim_prospects *prospects) {
    json_t *ratings = json_add_object(data, "ratings");
    json_add_number(ratings, "speed", prospects->speed);
    json_add_number(ratings, "safety", prospects->safety);
    json_add_number(ratings, "food", prospects->food);
    json_add_number(ratings, "breeding", prospects->breeding);
    json_add_text(data, "place", sim_place_names[prospects->place]);
    json_add_number(data, "x", prospects->home.x);
    json_add_number(data, "y", prospects->home.y);
}

static void add_offered_names(json_t *data, uint64_t seed) {
    json_t *names = json_add_array(data, "names");
    for (uint64_t number = random_scramble(seed); json_array_size(names) < NAMES_OFFERED; number++) {
        bool repeats = false;
        for (size_t i = 0; i < json_array_size(names); i++)
            repeats |= strcmp(json_string_value(json_array_get(names, i)), offered_name_at(number)) == 0;
        if (!repeats) json_array_append_new(names, json_string(offered_name_at(number)));
    }
}

// The world's seconds pass faster with its clock.
static double wall_wait(const command_call *call, uint32_t position) {
    return ceil(nursery_wait(call->hosted->nursery, position) / settings_number(call->hosted->settings, SETTING_SPEED));
}

static bool add_founder_file(command_call *call, const sim_design *design, failure *why) {
    const char *name = json_text_at(call->args, "founder");
    if (!name) return true;
    if (!check_typed_name(name, why)) return refuse_as(why, "bad_name");
    buffer text = {0};
    founder_file_write(name, design, &text);
    json_add_text(call->data, "founder_file", (const char *)text.bytes);
    buffer_free(&text);
    return true;
}

bool perform_design(command_call *call, failure *why) {
    sim_design design = {0};
    if (!read_design(call, &design, why) || !add_founder_file(call, &design, why)) return false;
    sim_species species = sim_design_species(&design);
    sim_prospects prospects = sim_design_prospects(call->hosted->world, &design);
    const char *food = sim_species_hunts(&species) ? "prey" : sim_food_kind_names[sim_species_main_food(&species)];
    add_design(call->data, &design);
    json_object_set_new(call->data, "traits", report_traits(species.traits));
    json_add_text(call->data, "diet", sim_diet_names[species.diet]);
    json_add_text(call->data, "defence", sim_defence_names[species.defence]);
    json_add_text(call->data, "food", food);
    add_prospects(call->data, &prospects);
    add_offered_names(call->data, (uint64_t)call_number(call, "seed"));
    json_t *queue = json_add_object(call->data, "queue");
    json_add_whole(queue, "waiting", nursery_waiting(call->hosted->nursery));
    json_add_whole(queue, "wait_seconds", (uint64_t)wall_wait(call, nursery_waiting(call->hosted->nursery) + 1));
    return call_say(call, "It would eat %s, and do best near %.0f, %.0f (%s).", food, prospects.home.x,
                    prospects.home.y, sim_place_names[prospects.place]);
}

// A typed name that waits is in no answer, since anyone may ask after any ticket.
static bool describe(command_call *call, const creature *row, const char *released) {
    sim_summary sea = sim_summarise(call->hosted->world);
    uint32_t position = nursery_position(call->hosted->nursery, row->id);
    double wait = position ? wall_wait(call, position) : 0;
    char name[SIM_NAME_SIZE];
    call_creature_name(call, row, name);
    json_add_whole(call->data, "creature", row->id);
    json_object_set_new(call->data, "id", row->species ? json_integer(row->species) : json_null());
    json_add_text(call->data, "name", name);
    json_add_flag(call->data, "name_waits", row->naming == NAMING_WAITING);
    json_add_whole(call->data, "position", position);
    json_add_whole(call->data, "wait_seconds", (uint64_t)wait);
    json_add_number(call->data, "x", row->share.x * sea.width);
    json_add_number(call->data, "y", row->share.y * sea.height);
    add_design(call->data, &row->design);
    if (row->species)
        call_say(call, "Creature %u, %s, %s as species %u.", row->id, name, released, row->species);
    else
        call_say(call, "Creature %u, %s, is number %u in the queue, for about %.0f min.", row->id, name, position,
                 ceil(wait / 60));
    return row->naming != NAMING_WAITING || call_say(call, " The name that was typed waits for approval.");
}

static bool give_name(const command_call *call, creature *asked, failure *why) {
    const char *given = json_text_at(call->args, "name"), *offered = given ? offered_name_find(given) : NULL;
    uint64_t luck = random_scramble(sim_summarise(call->hosted->world).tick) + nursery_waiting(call->hosted->nursery) +
                    sim_summarise(call->hosted->world).species_total;
    snprintf(asked->generated_name, sizeof asked->generated_name, "%s", offered ? offered : offered_name_at(luck));
    if (!given || offered) return true;
    if (!caller_has_token(call->caller) && settings_number(call->hosted->settings, SETTING_CREATURE_NAMES) == 0) {
        fail(why, FAILURE_FORBIDDEN, "this sea takes no typed names; choose one that `shoal design` offers");
        return refuse_as(why, "typed_names_off");
    }
    if (!check_typed_name(given, why)) return refuse_as(why, "bad_name");
    snprintf(asked->typed_name, sizeof asked->typed_name, "%s", given);
    asked->naming = caller_has_token(call->caller) ? NAMING_APPROVED : NAMING_WAITING;
    asked->reviewed_tick = sim_summarise(call->hosted->world).tick;
    return true;
}

bool perform_create(command_call *call, failure *why) {
    if (call->caller->granted != ROLE_OPERATOR && settings_number(call->hosted->settings, SETTING_CREATURES) == 0) {
        fail(why, FAILURE_FORBIDDEN,
             "this sea takes no creatures from visitors at present (visitors.creatures is off)");
        return refuse_as(why, "creatures_off");
    }
    creature asked = {.source = call_source(call)};
    sim_input where = {0};
    if (!call_place_input(call, &where, why) || !read_design(call, &asked.design, why) || !give_name(call, &asked, why))
        return false;
    sim_summary sea = sim_summarise(call->hosted->world);
    asked.share = (vec2){where.position.x / sea.width, where.position.y / sea.height};
    if (!nursery_admit(call->hosted->nursery, &asked, account_address(call->caller->account), why)) return false;
    call->listeners->input_applied(call->listeners->context);
    return describe(call, &asked, "is released");
}

bool perform_creature(command_call *call, failure *why) {
    creature row;
    return call_find_creature(call, "id", &row, why) && describe(call, &row, "was released");
}
