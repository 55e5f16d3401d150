// Inputs that change settings and names.
#include "server/sim/inputs/handlers.h"
#include "server/sim/rules/recording.h"
#include "server/sim/world.h"

#include <stdio.h>
#include <string.h>

static const char *preset_name(const sim_world *world, uint32_t index) {
    (void)world;
    return sim_preset_name(index);
}

static const char *setting_name(const sim_world *world, uint32_t index) {
    (void)world;
    return sim_setting_at(index) ? sim_setting_at(index)->key : NULL;
}

static bool check_preset(const sim_world *world, request *self, failure *why) {
    return look_up(world, self, preset_name, "preset", why);
}

static sim_outcome use_preset(sim_world *world, const request *self) {
    preset_apply(&world->settings, self->index);
    record_input(world, self->input, false, 0, sim_preset_name(self->index), NAN);
    return (sim_outcome){0};
}

static bool check_set(const sim_world *world, request *self, failure *why) {
    return look_up(world, self, setting_name, "setting", why) && setting_accepts(self->index, self->input->amount, why);
}

static sim_outcome set(sim_world *world, const request *self) {
    world->settings.values[self->index] = (float)self->input->amount;
    const sim_setting *setting = sim_setting_at(self->index);
    char value[32];
    snprintf(value, sizeof value, "%g", self->input->amount);
    const char *shown = setting->choices ? setting->choices[(int)self->input->amount] : value;
    if (setting->type == SIM_SETTING_SWITCH) shown = self->input->amount != 0 ? "true" : "false";
    record_happening(world, "set", self->input->source, NULL, 0, "%s = %s", setting->key, shown);
    return (sim_outcome){0};
}

static sim_outcome note_overload(sim_world *world, const request *self) {
    world->overloaded = self->input->amount != 0;
    return (sim_outcome){0};
}

static sim_outcome rename_species(sim_world *world, const request *self) {
    uint32_t slot = species_slot_of(world->species, self->input->subject);
    if (slot != NONE) strncpy(world->species[slot].name, self->input->name, SIM_NAME_SIZE);
    record_input(world, self->input, false, (uint32_t)self->input->subject, self->input->name, NAN);
    return (sim_outcome){0};
}

const input_handler preset_handler = {check_preset, use_preset, true};
const input_handler set_handler = {check_set, set, false};
const input_handler overload_handler = {NULL, note_overload, false};
const input_handler rename_handler = {NULL, rename_species, false};
