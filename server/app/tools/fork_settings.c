#include "server/app/tools/fork_settings.h"

#include "common/log.h"
#include "server/app/settings/event_list.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void offer_kept(world_fork *made, setting *row) {
    char *kept = fork_kept_setting(made, row->rule.key);
    failure why;
    if (kept && !setting_offer(row, kept, SOURCE_LIVE, &why))
        log_warning("a saved setting is ignored: %s", why.message);
    free(kept);
}

static bool settle_world_setting(world_fork *made, const invocation *call, setting *row, bool is_restocked,
                                 failure *why) {
    const float *held = &sim_settings_of(fork_world(made))->values[row->world_index];
    bool is_flagged = row->source == SOURCE_FLAG;
    if (is_restocked) offer_kept(made, row);
    sim_input input = {.kind = SIM_INPUT_SET, .source = SIM_SOURCE_OPERATOR, .amount = (float)row->value.number};
    snprintf(input.name, sizeof input.name, "%s", row->rule.key);
    if ((is_flagged || is_restocked) && *held != input.amount && !fork_apply(made, &input, is_flagged, why))
        return false;
    setting_value value = setting_value_of(row, *held);
    if (row->source == SOURCE_FILE && *held != input.amount && json_object_get(call->line.common, "config"))
        log_warning("a fork keeps its original's %s of %s; to change it, give --set %s=%s", row->rule.key, value.text,
                    row->rule.key, row->value.text);
    fork_keep_setting(made, row->rule.key, *held == (float)row->initial.number ? NULL : value.text);
    return true;
}

// It is the server's setting, but the world holds what it last said.
static void keep_director_events(world_fork *made, setting *row, bool is_restocked) {
    if (is_restocked) offer_kept(made, row);
    uint64_t barred = is_restocked ? event_list_omissions(row->value.text) : sim_barred_events(fork_world(made));
    char *list = event_list_omitting(barred);
    fork_keep_setting(made, row->rule.key, barred ? list : NULL);
    free(list);
}

bool fork_settle_settings(world_fork *made, const invocation *call, bool is_restocked, failure *why) {
    settings *chosen = call->settings;
    keep_director_events(made, &chosen->all[SETTING_DIRECTOR_EVENTS], is_restocked);
    for (setting *row = chosen->all; row < chosen->all + chosen->count; row++) {
        if (row->world_index >= 0 && !settle_world_setting(made, call, row, is_restocked, why)) return false;
        if (row->world_index < 0 && row->rule.moment == SETTING_READ_LIVE && row->source == SOURCE_FLAG)
            fork_keep_setting(made, row->rule.key, row->value.text);
    }
    return true;
}

// --threads and --kernel are for the replay alone.
static bool belongs_in_file(const invocation *call, const setting *row) {
    return row->rule.moment == SETTING_READ_AT_START && row->source == SOURCE_FLAG &&
           !(row->rule.flag && json_object_get(call->line.common, row->rule.flag));
}

static file_path settings_file(const char *into) { return path_with(into, "/" FOLDER_SETTINGS_FILE); }

bool fork_check_settings_file(const invocation *call, const char *into, failure *why) {
    file_path file = settings_file(into);
    bool is_taken = access(file.text, F_OK) == 0 && access(folder_fork_mark(into).text, F_OK) != 0;
    for (const setting *row = call->settings->all; row < call->settings->all + SETTING_OWN_COUNT; row++)
        if (belongs_in_file(call, row) && is_taken)
            return fail(why, FAILURE_BAD_REQUEST, "%s is there already: put %s in it, or fork into a new folder",
                        file.text, row->rule.key);
    return true;
}

// A flag's path starts at the working folder, which the new world's server will not share.
static bool append_line(buffer *text, const setting *row, failure *why) {
    file_path value = path_with(row->value.text, "");
    if (row->rule.is_path && *value.text && !realpath(row->value.text, value.text))
        return fail(why, FAILURE_NOT_FOUND, "%s: cannot read %s: %s", row->rule.key, row->value.text, strerror(errno));
    char quote = strchr(value.text, '"') ? '\'' : '"';
    buffer_printf(text, "%s = %c%s%c\n", row->rule.key, quote, value.text, quote);
    return setting_parse(row, value.text, &(setting_value){0}, why);
}

bool fork_write_settings_file(world_fork *made, const invocation *call, const char *into, failure *why) {
    buffer text = {0};
    bool sound = true;
    for (const setting *row = call->settings->all; sound && row < call->settings->all + SETTING_OWN_COUNT; row++)
        sound = !belongs_in_file(call, row) || append_line(&text, row, why);
    sound = sound && (text.size == 0 || fork_add_file(made, settings_file(into), &text, why));
    buffer_free(&text);
    return sound;
}
