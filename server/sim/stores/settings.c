#include "server/sim/stores/settings.h"

#include "common/memory.h"
#include "server/sim/api/inputs.h"

#include <string.h>

static const char *const detail_names[] = {"auto", "full", "tiered", NULL};

#define FORCE_ROW(name, weight, help) {"forces." #name, help, SIM_SETTING_NUMBER, weight, 0, 10, NULL},
#define SETTING_ROW(name, key, type, initial, least, most, help) \
    {key, help, SIM_SETTING_##type, initial, least, most, SETTING_##name == SETTING_detail ? detail_names : NULL},

static const sim_setting table[] = {ALL_FORCES(FORCE_ROW) WORLD_SETTINGS(SETTING_ROW)};
_Static_assert(COUNT_OF(table) <= SIM_MAX_SETTINGS, "raise SIM_MAX_SETTINGS");

static const setting_index preset_settings[] = {SETTING_separation, SETTING_alignment, SETTING_cohesion, SETTING_pace,
                                                SETTING_wander};

static const struct {
    const char *name;
    float factors[COUNT_OF(preset_settings)];
} presets[] = {
    {"natural", {1, 1, 1, 1, 1}},          {"tight", {0.7f, 1.3f, 3, 1, 1}},      {"loose", {2.5f, 1, 0.4f, 1, 1}},
    {"chaotic", {0.4f, 0.1f, 0.2f, 1, 8}}, {"fast", {1.5f, 1.5f, 1.5f, 1.8f, 1}},
};

const sim_setting *sim_setting_at(uint32_t index) { return index < SETTING_COUNT ? &table[index] : NULL; }

int32_t sim_setting_find(const char *key) {
    for (int32_t index = 0; index < SETTING_COUNT; index++)
        if (strcmp(table[index].key, key) == 0) return index;
    return -1;
}

sim_settings settings_default(void) {
    sim_settings settings = {{0}};
    for (uint32_t index = 0; index < SETTING_COUNT; index++) settings.values[index] = table[index].initial;
    return settings;
}

bool setting_accepts(uint32_t index, double value, failure *why) {
    const sim_setting *setting = &table[index];
    bool whole = setting->type != SIM_SETTING_NUMBER;
    if ((float)value >= setting->least && (float)value <= setting->most && (!whole || value == floor(value)))
        return true;
    return fail(why, FAILURE_BAD_REQUEST, "%s must be a %snumber from %g to %g, not %g", setting->key,
                whole ? "whole " : "", setting->least, setting->most, value);
}

const char *sim_preset_name(uint32_t index) { return index < COUNT_OF(presets) ? presets[index].name : NULL; }

void preset_apply(sim_settings *settings, uint32_t preset) {
    for (size_t i = 0; i < COUNT_OF(preset_settings); i++)
        settings->values[preset_settings[i]] = table[preset_settings[i]].initial * presets[preset].factors[i];
}
