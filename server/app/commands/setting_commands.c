// The commands that read or change settings, the clock's among them.
#include "server/app/commands/command_call.h"
#include "server/app/reports/json_values.h"
#include "server/app/world/live_settings.h"

bool perform_get(command_call *call, failure *why) {
    json_t *described = settings_describe(call->hosted->settings, json_text_at(call->args, "key"), why);
    if (!described) return false;
    json_object_update_new(call->data, described);
    size_t count = json_array_size(json_object_get(call->data, "settings"));
    return call_say(call, "%zu setting%s.", count, count == 1 ? "" : "s");
}

static void report_changes(command_call *call, json_t *rows) {
    json_object_set_new(call->data, "settings", rows);
    if (json_array_size(rows) > 0) call->listeners->settings_changed(call->listeners->context, rows);
}

static bool change_setting(command_call *call, setting *row, const char *text, failure *why) {
    if (!live_settings_change(call->hosted, row, text, call_source(call), why)) return false;
    char detail[SETTING_TEXT_SIZE + 64];
    snprintf(detail, sizeof detail, "%s = %s", row->rule.key, row->value.text);
    if (row->world_index < 0)
        store_record_event(call->hosted->store, call->hosted->world, call->row->name, call_source(call), detail);
    report_changes(call, json_pack("[o]", setting_describe(row)));
    if (row->hidden.source == SOURCE_DEFAULT) return call_say(call, "%s", detail);
    return call_say(call, "%s, until shoald restarts: then the %s that sets it wins again.", detail,
                    setting_source_names[row->hidden.source]);
}

bool perform_set(command_call *call, failure *why) {
    char word[CALL_WORD_SIZE];
    setting *row = settings_find(call->hosted->settings, json_text_at(call->args, "key"), why);
    if (!row || !change_setting(call, row, call_word(call, "value", word), why)) return false;
    failure doubt;
    const setting *all = call->hosted->settings->all;
    bool sets_hours = (row == &all[SETTING_OPEN_HOURS] || row == &all[SETTING_HOLIDAYS]) && *row->value.text;
    return !sets_hours || settings_check_hours(call->hosted->settings, &doubt) ||
           call_say(call, " (but %s)", doubt.message);
}

bool perform_preset(command_call *call, failure *why) {
    sim_input input = call_input(call, SIM_INPUT_PRESET);
    call_name_input(call, "name", &input);
    if (!call_apply(call, &input, NULL, why)) return false;
    report_changes(call, live_settings_adopt(call->hosted));
    return call_say(call, "The preset is now %s.", input.name);
}

static bool set_clock(command_call *call, setting_id id, const char *text, failure *why) {
    settings *chosen = call->hosted->settings;
    if (!change_setting(call, &chosen->all[id], text, why)) return false;
    *call->text = '\0';
    if (settings_number(chosen, SETTING_PAUSED) != 0) return call_say(call, "The clock is paused until `resume`.");
    if (call->monitor->clock->state.resting) return call_say(call, "The clock rests until opening time (hours.open).");
    return call_say(call, "The clock runs at %g ticks a second.",
                    settings_number(chosen, SETTING_SPEED) * SIM_TICKS_PER_SECOND);
}

bool perform_pause(command_call *call, failure *why) { return set_clock(call, SETTING_PAUSED, "on", why); }

bool perform_resume(command_call *call, failure *why) { return set_clock(call, SETTING_PAUSED, "default", why); }

bool perform_speed(command_call *call, failure *why) {
    char word[CALL_WORD_SIZE];
    return set_clock(call, SETTING_SPEED, call_word(call, "factor", word), why);
}
