// Settings that change while a stored world runs. The change is kept with the world.
#pragma once

#include "server/app/world/hosted_world.h"

// The text "default" forgets an earlier change.
bool live_settings_change(hosted_world *hosted, setting *row, const char *text, sim_source source, failure *why);
// Call it after a preset: what that changed in the world becomes a live change. Returns those rows, described.
json_t *live_settings_adopt(hosted_world *hosted);
// Gives the value that such a change would take.
bool live_settings_check(const setting *row, const char *text, setting_value *value, failure *why);
