#include "server/app/commands/command_call.h"

#include "protocol/refusal.h"
#include "server/app/reports/catalog.h"
#include "server/app/reports/json_values.h"

#include <stdarg.h>
#include <string.h>

bool call_say(command_call *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t used = strlen(self->text);
    vsnprintf(self->text + used, sizeof self->text - used, format, arguments);
    va_end(arguments);
    return true;
}

double call_number(const command_call *self, const char *name) { return json_number_at(self->args, name, 0); }

const char *call_word(const command_call *self, const char *name, char word[CALL_WORD_SIZE]) {
    const json_t *value = json_object_get(self->args, name);
    if (json_is_number(value))
        snprintf(word, CALL_WORD_SIZE, "%.15g", json_number_value(value));
    else if (json_is_boolean(value))
        snprintf(word, CALL_WORD_SIZE, "%s", json_is_true(value) ? "on" : "off");
    else
        snprintf(word, CALL_WORD_SIZE, "%s", json_is_string(value) ? json_string_value(value) : "");
    return word;
}

bool call_find_species(const command_call *self, const char *name, sim_species *found, failure *why) {
    char word[CALL_WORD_SIZE];
    if (store_find_species(self->hosted->store, call_word(self, name, word), found, why)) return true;
    if (why->code != FAILURE_NOT_FOUND) return false;
    failure_reason reason = {"no_such_species",
                             .details = {{"species", call_number(self, name), json_text_at(self->args, name)}}};
    return failure_explain(why, reason);
}

bool call_find_creature(const command_call *self, const char *name, creature *found, failure *why) {
    uint32_t id = (uint32_t)call_number(self, name);
    buffer rows = {0};
    bool read = store_find_creatures(self->hosted->store, CREATURES_WITH_ID, id, &rows, why), exists = rows.size > 0;
    if (exists) *found = *(const creature *)rows.bytes;
    buffer_free(&rows);
    if (!read || exists) return read;
    fail(why, FAILURE_NOT_FOUND, "there is no creature %u", id);
    return refuse_as(why, "no_such_creature");
}

void call_creature_name(const command_call *self, const creature *row, char name[SIM_NAME_SIZE]) {
    const sim_species *in_world = sim_species_with_id(self->hosted->world, row->species);
    sim_species past;
    char id[16];
    snprintf(id, sizeof id, "%u", row->species);
    if (in_world || (row->species && store_find_species(self->hosted->store, id, &past, NULL)))
        snprintf(name, SIM_NAME_SIZE, "%s", in_world ? in_world->name : past.name);
    else
        snprintf(name, SIM_NAME_SIZE, "%s", row->naming == NAMING_APPROVED ? row->typed_name : row->generated_name);
}

sim_source call_source(const command_call *self) {
    if (!caller_has_token(self->caller)) return SIM_SOURCE_VISITOR;
    return self->caller->granted == ROLE_OPERATOR ? SIM_SOURCE_OPERATOR : SIM_SOURCE_STAFF;
}

sim_input call_input(const command_call *self, sim_input_kind kind) {
    return (sim_input){.kind = kind, .source = call_source(self), .actor = self->caller->actor};
}

void call_name_input(const command_call *self, const char *argument, sim_input *input) {
    const char *typed = json_text_at(self->args, argument);
    if (!typed) return;
    const char *meant = catalog_find(command_find_argument(self->row, argument, NULL)->choices, typed, NULL);
    snprintf(input->name, sizeof input->name, "%s", meant ? meant : typed);
}

bool call_place_input(const command_call *self, sim_input *input, failure *why) {
    const json_t *x_given = json_object_get(self->args, "x"), *y_given = json_object_get(self->args, "y");
    if (!x_given) return true;
    sim_summary sea = sim_summarise(self->hosted->world);
    double x = command_coordinate(x_given, sea.width), y = command_coordinate(y_given, sea.height);
    if (x < 0 || (float)x > sea.width || y < 0 || (float)y > sea.height) {
        fail(why, FAILURE_BAD_REQUEST, "(%g, %g) is outside the world: x runs from 0 to %g, and y from 0 to %g", x, y,
             sea.width, sea.height);
        failure_reason reason = {"outside_world",
                                 .details = {{"width", .number = sea.width}, {"height", .number = sea.height}}};
        return failure_explain(why, reason);
    }
    input->placed = true;
    input->position = (vec2){x, y};
    return true;
}

bool call_apply(const command_call *self, const sim_input *input, sim_outcome *outcome, failure *why) {
    if (!store_apply(self->hosted->store, self->hosted->world, input, outcome, why)) return false;
    self->listeners->input_applied(self->listeners->context);
    return true;
}
