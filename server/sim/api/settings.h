// The world's own settings. They are saved with it, and change only through SIM_INPUT_SET or a preset.
#pragma once

#include "server/sim/api/base.h"

enum { SIM_MAX_SETTINGS = 128 };

typedef enum { SIM_SETTING_NUMBER, SIM_SETTING_WHOLE, SIM_SETTING_SWITCH, SIM_SETTING_CHOICE } sim_setting_type;

typedef struct {
    const char *key; // section.name
    const char *help;
    sim_setting_type type; // a switch is 0 or 1, and a choice is an index
    float initial, least, most;
    const char *const *choices; // ends with NULL
} sim_setting;

// Indexed like sim_setting_at.
typedef struct {
    float values[SIM_MAX_SETTINGS];
} sim_settings;

// NULL past the last.
const sim_setting *sim_setting_at(uint32_t index);
// The key's index, or -1.
int32_t sim_setting_find(const char *key);
const sim_settings *sim_settings_of(const sim_world *world);
