#include "server/app/tools/fork_settings.h"

#include "common/log.h"
#include "server/store/folder.h"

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

static bool settle_world_setting(world_fork *made, setting *row, bool is_restocked, failure *why) {
    const float *held = &sim_settings_of(fork_world(made))->values[row->world_index];
    bool is_flagged = row->source == SOURCE_FLAG;
    if (is_restocked) offer_kept(made, row);
    sim_input input = {.kind = SIM_INPUT_SET, .source = SIM_SOURCE_OPERATOR, .amount = (float)row->value.number};
    snprintf(input.name, sizeof input.name, "%s", row->rule.key);
    if ((is_flagged || is_restocked) && *held != input.amount && !fork_apply(made, &input, is_flagged, why))
        return false;
    setting_value value = setting_value_of(row, *held);
    fork_keep_setting(made, row->rule.key, *held == (float)row->initial.number ? NULL : value.text);
    return true;
}

bool fork_settle_settings(world_fork *made, settings *chosen, bool is_restocked, failure *why) {
    for (setting *row = chosen->all; row < chosen->all + chosen->count; row++) {
        if (row->world_index >= 0 && !settle_world_setting(made, row, is_restocked, why)) return false;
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
    for (const setting *row = call->settings->all; row < call->settings->all + SETTING_OWN_COUNT; row++)
        if (belongs_in_file(call, row) && access(file.text, F_OK) == 0)
            return fail(why, FAILURE_BAD_REQUEST, "%s is there already: put %s in it, or fork into a new folder",
                        file.text, row->rule.key);
    return true;
}

bool fork_write_settings_file(const invocation *call, const char *into, failure *why) {
    buffer text = {0};
    for (const setting *row = call->settings->all; row < call->settings->all + SETTING_OWN_COUNT; row++) {
        char quote = strchr(row->value.text, '"') ? '\'' : '"';
        if (belongs_in_file(call, row))
            buffer_printf(&text, "%s = %c%s%c\n", row->rule.key, quote, row->value.text, quote);
    }
    bool written = text.size == 0 || file_write(settings_file(into).text, text.bytes, text.size, why);
    buffer_free(&text);
    return written;
}
