#include "server/app/world/live_settings.h"

#include "common/name.h"
#include "common/number.h"
#include "protocol/refusal.h"

#include <assert.h>

static void keep(hosted_world *hosted, setting *row, const setting_value *value, bool is_default) {
    assert(hosted->store && row->rule.moment == SETTING_READ_LIVE);
    if (row->source > SOURCE_LIVE) {
        row->hidden.source = row->source;
        row->hidden.value = row->value;
    }
    row->value = *value;
    row->source = is_default ? SOURCE_DEFAULT : SOURCE_LIVE;
    store_keep_setting(hosted->store, row->rule.key, is_default ? NULL : value->text);
}

static bool check_live(const setting_rule *rule, failure *why) {
    if (rule->moment == SETTING_READ_LIVE) return true;
    if (rule->moment == SETTING_READ_AT_CREATION)
        fail(why, FAILURE_BAD_REQUEST, "%s is fixed when a world is made", rule->key);
    else
        fail(why, FAILURE_BAD_REQUEST, "%s is read at start: put it in the settings file and restart shoald",
             rule->key);
    return refuse_named(why, "not_live", rule->key);
}

static bool explain_refused_value(const setting_rule *rule, const char *text, failure *why) {
    double number = 0;
    bool is_numeric = rule->type == SETTING_TYPE_NUMBER || rule->type == SETTING_TYPE_WHOLE;
    if (is_numeric && number_read(text, &number, NULL, NULL) && (number < rule->least || number > rule->most))
        return refuse_out_of_range(why, rule->key, rule->least, rule->most);
    return refuse_named(why, "bad_value", rule->key);
}

bool live_settings_check(const setting *row, const char *text, setting_value *value, failure *why) {
    *value = row->initial;
    return check_live(&row->rule, why) && (name_same(text, "default") || setting_parse(row, text, value, why) ||
                                           explain_refused_value(&row->rule, text, why));
}

bool live_settings_change(hosted_world *hosted, setting *row, const char *text, sim_source source, failure *why) {
    setting_value value;
    if (!live_settings_check(row, text, &value, why)) return false;
    if (row->world_index >= 0 && !hosted_world_set(hosted, row, value.number, source, why)) return false;
    keep(hosted, row, &value, name_same(text, "default"));
    hosted_world_bar_events(hosted);
    return true;
}

json_t *live_settings_adopt(hosted_world *hosted) {
    settings *chosen = hosted->settings;
    json_t *changed = json_array();
    for (setting *row = chosen->all + SETTING_OWN_COUNT; row < chosen->all + chosen->count; row++) {
        float held = sim_settings_of(hosted->world)->values[row->world_index];
        if (held == (float)row->value.number) continue;
        setting_value value = setting_value_of(row, held);
        keep(hosted, row, &value, held == (float)row->initial.number);
        json_array_append_new(changed, setting_describe(row));
    }
    return changed;
}
