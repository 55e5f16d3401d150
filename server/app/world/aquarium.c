#include "server/app/world/aquarium.h"

#include "common/log.h"

#include <inttypes.h>
#include <sched.h>
#include <string.h>
#include <uv.h>

enum { MOST_AUTOMATIC_THREADS = 16 };

sim_engine aquarium_engine(const settings *chosen) {
    uint32_t threads = (uint32_t)settings_number(chosen, SETTING_THREADS);
    cpu_set_t cores;
    if (threads == 0)
        threads = sched_getaffinity(0, sizeof cores, &cores) ? 1 : min_u(CPU_COUNT(&cores), MOST_AUTOMATIC_THREADS);
    return (sim_engine){thread_pool_create(threads), settings_text(chosen, SETTING_KERNEL), uv_hrtime};
}

static sim_world_def new_world_def(const settings *chosen) {
    sim_world_def def = sim_default_world_def();
    def.fish = (uint32_t)settings_number(chosen, SETTING_FISH);
    def.seed = (uint64_t)settings_number(chosen, SETTING_SEED);
    def.first_tick = (uint64_t)settings_number(chosen, SETTING_FIRST_TICK);
    def.first_animal_id = (uint64_t)settings_number(chosen, SETTING_FIRST_ANIMAL_ID);
    for (const setting *row = chosen->all + SETTING_OWN_COUNT; row < chosen->all + chosen->count; row++)
        def.settings.values[row->world_index] = (float)row->value.number;
    return def;
}

static float world_value(const aquarium *self, const setting *row) {
    return sim_settings_of(self->world)->values[row->world_index];
}

static bool set_in_world(aquarium *self, const setting *row, double number, sim_source source, failure *why) {
    sim_input input = {.kind = SIM_INPUT_SET, .source = source, .amount = (float)number};
    snprintf(input.name, sizeof input.name, "%s", row->rule.key);
    return store_apply(self->store, self->world, &input, NULL, why);
}

// What a world was made with cannot change, so the setting gives way.
static void adopt_fact(setting *row, uint64_t fact) {
    if ((double)fact == row->value.number) return;
    if (row->source != SOURCE_DEFAULT)
        log_warning("--%s %s is ignored: this world was made with %" PRIu64
                    ". For a new world, use an empty --data folder",
                    row->rule.flag, row->value.text, fact);
    row->value.number = (double)fact;
    snprintf(row->value.text, sizeof row->value.text, "%" PRIu64, fact);
    row->source = SOURCE_LIVE;
}

static void reconcile(aquarium *self) {
    sim_summary summary = sim_summarise(self->world);
    adopt_fact(&self->settings->all[SETTING_FISH], summary.fish);
    adopt_fact(&self->settings->all[SETTING_SEED], summary.seed);
    for (setting *row = self->settings->all; row < self->settings->all + self->settings->count; row++) {
        failure why;
        const char *kept =
            row->rule.moment == SETTING_READ_LIVE ? store_kept_setting(self->store, row->rule.key) : NULL;
        if (kept && !setting_offer(row, kept, SOURCE_LIVE, &why))
            log_warning("a saved setting is ignored: %s", why.message);
        if (row->world_index >= 0 && world_value(self, row) != (float)row->value.number &&
            !set_in_world(self, row, row->value.number, SIM_SOURCE_SERVER, &why))
            log_warning("the world refused a setting: %s", why.message);
    }
}

static bool open_stored(aquarium *self, const aquarium_def *def, const sim_engine *engine, failure *why) {
    store_def wanted = {
        .folder = def->folder,
        .new_world = new_world_def(self->settings),
        .engine = *engine,
        .checkpoint_seconds = settings_number(self->settings, SETTING_CHECKPOINT_SECONDS),
        .wake = def->wake,
        .context = def->context,
    };
    store_opening opening;
    self->store = store_open(&wanted, &opening, why);
    if (!self->store) return false;
    self->world = opening.world;
    if (*opening.warning) log_warning("%s", opening.warning);
    sim_summary summary = sim_summarise(self->world);
    if (opening.created)
        log_info("made a world of %u fish in %s", summary.fish, def->folder);
    else
        log_info("resumed the world in %s at tick %" PRIu64 ", with %u animals (%" PRIu64 " ticks replayed)",
                 def->folder, summary.tick, summary.population, opening.replayed_ticks);
    reconcile(self);
    return true;
}

static bool open_throwaway(aquarium *self, const sim_engine *engine, failure *why) {
    sim_world_def def = new_world_def(self->settings);
    self->world = sim_create(&def, why);
    return self->world && sim_use_engine(self->world, engine, why);
}

bool aquarium_open(aquarium *self, settings *chosen, const aquarium_def *def, failure *why) {
    sim_engine engine = aquarium_engine(chosen);
    *self = (aquarium){.settings = chosen, .pool = engine.pool};
    if (def->folder ? open_stored(self, def, &engine, why) : open_throwaway(self, &engine, why)) return true;
    aquarium_close(self, NULL);
    return false;
}

bool aquarium_close(aquarium *self, failure *why) {
    bool saved = !self->store || store_close(self->store, self->world, why);
    if (self->world) sim_destroy(self->world);
    thread_pool_destroy(self->pool);
    *self = (aquarium){0};
    return saved;
}

double aquarium_step(aquarium *self) {
    double started = clock_seconds();
    sim_step(self->world);
    if (self->store) store_record_tick(self->store, self->world);
    double seconds = clock_seconds() - started;
    timings_add(&self->timings, seconds, sim_phase_times(self->world));
    return seconds;
}

static void keep(aquarium *self, setting *row, const setting_value *value, bool is_default) {
    row->value = *value;
    row->source = is_default ? SOURCE_DEFAULT : SOURCE_LIVE;
    store_keep_setting(self->store, row->rule.key, is_default ? NULL : value->text);
}

bool aquarium_change_setting(aquarium *self, setting *row, const char *text, sim_source source, failure *why) {
    if (row->rule.moment == SETTING_READ_AT_CREATION)
        return fail(why, FAILURE_BAD_REQUEST, "%s is fixed when a world is made", row->rule.key);
    if (row->rule.moment == SETTING_READ_AT_START)
        return fail(why, FAILURE_BAD_REQUEST, "%s is read at start: put it in the settings file and restart shoald",
                    row->rule.key);
    bool is_default = strcmp(text, "default") == 0;
    setting_value value = row->initial;
    if (!is_default && !setting_parse(row, text, &value, why)) return false;
    if (row->world_index >= 0 && !set_in_world(self, row, value.number, source, why)) return false;
    keep(self, row, &value, is_default);
    return true;
}

void aquarium_adopt_world_settings(aquarium *self) {
    settings *chosen = self->settings;
    for (setting *row = chosen->all + SETTING_OWN_COUNT; row < chosen->all + chosen->count; row++) {
        float held = world_value(self, row);
        setting_value value = setting_value_of(row, held);
        if (held != (float)row->value.number) keep(self, row, &value, held == (float)row->initial.number);
    }
}

void aquarium_report_overload(aquarium *self, bool overloaded) {
    const setting *detail = settings_find(self->settings, "sim.detail", NULL);
    if (!self->store || strcmp(detail->value.text, "auto") != 0 || sim_summarise(self->world).tiered == overloaded)
        return;
    sim_input input = {.kind = SIM_INPUT_OVERLOAD, .source = SIM_SOURCE_SERVER, .amount = overloaded};
    if (!store_apply(self->store, self->world, &input, NULL, NULL)) return;
    if (overloaded)
        log_warning("ticks are overrunning, so fish far from any viewer get less detail");
    else
        log_info("every fish has full detail again");
}
