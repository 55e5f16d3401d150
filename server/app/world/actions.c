#include "server/app/world/actions.h"

#include "server/app/world/json_values.h"
#include "server/app/world/reports.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { WORD_SIZE = 256 };

__attribute__((format(printf, 2, 3))) static bool say(action *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->text, sizeof self->text, format, arguments);
    va_end(arguments);
    return true;
}

// An argument as a person would have typed it; empty if it was left out.
static const char *word_of(const action *self, const char *name, char word[WORD_SIZE]) {
    const json_t *value = json_object_get(self->args, name);
    if (json_is_number(value))
        snprintf(word, WORD_SIZE, "%.15g", json_number_value(value));
    else if (json_is_boolean(value))
        snprintf(word, WORD_SIZE, "%s", json_is_true(value) ? "on" : "off");
    else
        snprintf(word, WORD_SIZE, "%s", json_is_string(value) ? json_string_value(value) : "");
    return word;
}

static double number_of(const action *self, const char *name) { return json_number_at(self->args, name, 0); }

// An input with the command's position, if it has one, and the text of the argument `naming`, if there is one.
static sim_input input_of(const action *self, sim_input_kind kind, const char *naming) {
    sim_input input = {.kind = kind, .source = self->source, .actor = self->actor};
    const char *name = naming ? json_text_at(self->args, naming) : NULL;
    snprintf(input.name, sizeof input.name, "%s", name ? name : "");
    const json_t *x = json_object_get(self->args, "x"), *y = json_object_get(self->args, "y");
    input.placed = x && !json_is_null(x);
    if (!input.placed) return input;
    sim_summary summary = sim_summarise(self->aquarium->world);
    input.position = (vec2){command_coordinate(x, summary.width), command_coordinate(y, summary.height)};
    return input;
}

static bool apply(action *self, const sim_input *input, sim_outcome *outcome, failure *why) {
    *outcome = (sim_outcome){0};
    if (!store_apply(self->aquarium->store, self->aquarium->world, input, outcome, why)) return false;
    self->data = json_object();
    if (outcome->id) json_add_whole(self->data, "id", outcome->id);
    if (input->kind == SIM_INPUT_FEED || input->kind == SIM_INPUT_PREDATOR)
        json_add_whole(self->data, "count", outcome->count);
    return true;
}

static bool show_status(action *self, failure *why) {
    (void)why;
    self->data = monitor_status(self->monitor);
    sim_summary summary = sim_summarise(self->aquarium->world);
    return say(self, "Tick %" PRIu64 ": %u animals of %u species.", summary.tick, summary.population,
               summary.species_alive);
}

static bool feed(action *self, failure *why) {
    sim_input input = input_of(self, SIM_INPUT_FEED, "kind");
    input.amount = number_of(self, "amount");
    self->position = input.position;
    sim_outcome outcome;
    return apply(self, &input, &outcome, why) &&
           say(self, "Dropped %u piece%s of %s at %.0f, %.0f.", outcome.count, outcome.count == 1 ? "" : "s",
               *input.name ? input.name : "food", input.position.x, input.position.y);
}

static bool release_predators(action *self, failure *why) {
    sim_input input = input_of(self, SIM_INPUT_PREDATOR, NULL);
    input.amount = number_of(self, "count");
    char word[WORD_SIZE];
    sim_species species = {0};
    if (*word_of(self, "species", word) && !store_find_species(self->aquarium->store, word, &species, why))
        return false;
    input.subject = species.id;
    sim_outcome outcome;
    return apply(self, &input, &outcome, why) && say(self, "Released %u hunter%s at %.0f, %.0f.", outcome.count,
                                                     outcome.count == 1 ? "" : "s", input.position.x, input.position.y);
}

static bool fire_event(action *self, failure *why) {
    sim_input input = input_of(self, self->id == COMMAND_EVENT ? SIM_INPUT_EVENT : SIM_INPUT_SCHEDULE, "name");
    input.amount = number_of(self, "strength");
    input.size = number_of(self, "every");
    sim_outcome outcome;
    if (!apply(self, &input, &outcome, why)) return false;
    if (self->id == COMMAND_EVENT) return say(self, "Fired %s.", input.name);
    return input.size > 0 ? say(self, "Scheduled %s for every %.7g s.", input.name, input.size)
                          : say(self, "Cancelled the schedule of %s.", input.name);
}

static bool place_object(action *self, failure *why) {
    sim_input input = input_of(self, SIM_INPUT_PLACE, "kind");
    input.size = number_of(self, "size");
    sim_outcome outcome;
    return apply(self, &input, &outcome, why) && say(self, "Placed %s %" PRIu64 " at %.0f, %.0f.", input.name,
                                                     outcome.id, input.position.x, input.position.y);
}

static bool remove_object(action *self, failure *why) {
    sim_input input = input_of(self, SIM_INPUT_REMOVE, NULL);
    input.subject = (uint64_t)number_of(self, "id");
    return apply(self, &input, &(sim_outcome){0}, why) && say(self, "Removed object %" PRIu64 ".", input.subject);
}

static bool use_preset(action *self, failure *why) {
    sim_input input = input_of(self, SIM_INPUT_PRESET, "name");
    if (!apply(self, &input, &(sim_outcome){0}, why)) return false;
    aquarium_adopt_world_settings(self->aquarium);
    return say(self, "The preset is now %s.", input.name);
}

static bool point(action *self, failure *why) {
    static const struct {
        sim_input_kind kind;
        const char *text;
    } gestures[COMMAND_COUNT] = {
        [COMMAND_SCARE] = {SIM_INPUT_SCARE, "Scared the fish."},
        [COMMAND_LEAD] = {SIM_INPUT_LEAD, "You lead a fish."},
        [COMMAND_STEER] = {SIM_INPUT_STEER, "Steered."},
        [COMMAND_RELEASE] = {SIM_INPUT_RELEASE, "Let the leader go."},
    };
    sim_input input = input_of(self, gestures[self->id].kind, NULL);
    return apply(self, &input, &(sim_outcome){0}, why) && say(self, "%s", gestures[self->id].text);
}

static bool change_setting(action *self, setting *row, const char *text, failure *why) {
    setting_source before = row->source;
    if (!aquarium_change_setting(self->aquarium, row, text, self->source, why)) return false;
    char detail[SETTING_TEXT_SIZE + 64];
    snprintf(detail, sizeof detail, "%s = %s", row->rule.key, row->value.text);
    if (row->world_index < 0)
        store_record_event(self->aquarium->store, self->aquarium->world, commands[self->id].name, self->source, detail);
    self->data = json_pack("{s:[o]}", "settings", setting_describe(row));
    if (before <= SOURCE_LIVE) return say(self, "%s", detail);
    return say(self, "%s, until shoald restarts: then the %s that sets it wins again.", detail,
               setting_source_names[before]);
}

static bool set_setting(action *self, failure *why) {
    char word[WORD_SIZE];
    setting *row = settings_find(self->aquarium->settings, json_text_at(self->args, "key"), why);
    return row && change_setting(self, row, word_of(self, "value", word), why);
}

static bool get_settings(action *self, failure *why) {
    self->data = settings_describe(self->aquarium->settings, json_text_at(self->args, "key"), why);
    size_t count = json_array_size(json_object_get(self->data, "settings"));
    return self->data && say(self, "%zu setting%s.", count, count == 1 ? "" : "s");
}

static bool drive_clock(action *self, failure *why) {
    settings *chosen = self->aquarium->settings;
    char word[WORD_SIZE];
    bool changed =
        self->id == COMMAND_SPEED
            ? change_setting(self, &chosen->all[SETTING_SPEED], word_of(self, "factor", word), why)
            : change_setting(self, &chosen->all[SETTING_PAUSED], self->id == COMMAND_PAUSE ? "on" : "default", why);
    if (!changed) return false;
    if (settings_number(chosen, SETTING_PAUSED) != 0) return say(self, "The clock is paused until `resume`.");
    if (self->monitor->ticker->state.resting) return say(self, "The clock rests until opening time (hours.open).");
    return say(self, "The clock runs at %g ticks a second.",
               settings_number(chosen, SETTING_SPEED) * SIM_TICKS_PER_SECOND);
}

static bool rename_species(action *self, failure *why) {
    char word[WORD_SIZE];
    const char *name = json_text_at(self->args, "text");
    sim_outcome outcome;
    if (!store_rename(self->aquarium->store, self->aquarium->world, word_of(self, "species", word), name, self->source,
                      &outcome, why))
        return false;
    self->data = json_pack("{s:I}", "id", (json_int_t)outcome.id);
    return say(self, "Species %" PRIu64 " is now called %s.", outcome.id, name);
}

static bool cross_species(action *self, failure *why) {
    char word[WORD_SIZE];
    sim_species a, b, child;
    if (!store_find_species(self->aquarium->store, word_of(self, "a", word), &a, why) ||
        !store_find_species(self->aquarium->store, word_of(self, "b", word), &b, why))
        return false;
    self->data = json_object();
    json_t *children = json_add_array(self->data, "children");
    uint64_t count = (uint64_t)json_number_at(self->args, "count", 1), seed = (uint64_t)number_of(self, "seed");
    for (uint64_t i = 0; i < count; i++) {
        sim_cross_def def = {.mutation_rate = json_number_at(self->args, "mutation", 0.3),
                             .drift_rate = json_number_at(self->args, "drift", 0.05),
                             .seed = seed << 8 | i};
        float divergence = sim_cross(&a, &b, &def, &child);
        json_t *described = report_species(&child);
        json_add_number(described, "divergence", divergence);
        json_array_append_new(children, described);
        if (i == 0)
            say(self, "%s and %s could give %s (%s).", a.name, b.name, child.name, sim_rarity_names[child.rarity]);
    }
    return true;
}

bool action_perform(action *self, failure *why) {
    static bool (*const performers[COMMAND_COUNT])(action *, failure *) = {
        [COMMAND_STATUS] = show_status,   [COMMAND_FEED] = feed,           [COMMAND_PREDATOR] = release_predators,
        [COMMAND_EVENT] = fire_event,     [COMMAND_SCHEDULE] = fire_event, [COMMAND_PLACE] = place_object,
        [COMMAND_REMOVE] = remove_object, [COMMAND_PRESET] = use_preset,   [COMMAND_SET] = set_setting,
        [COMMAND_GET] = get_settings,     [COMMAND_PAUSE] = drive_clock,   [COMMAND_RESUME] = drive_clock,
        [COMMAND_SPEED] = drive_clock,    [COMMAND_NAME] = rename_species, [COMMAND_SCARE] = point,
        [COMMAND_LEAD] = point,           [COMMAND_STEER] = point,         [COMMAND_RELEASE] = point,
        [COMMAND_CROSS] = cross_species,
    };
    return performers[self->id](self, why);
}
