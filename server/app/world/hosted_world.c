#include "server/app/world/hosted_world.h"

#include "common/log.h"
#include "server/app/settings/event_list.h"

#include <inttypes.h>
#include <string.h>

sim_world_def hosted_world_new_def(const settings *chosen) {
    sim_world_def def = sim_default_world_def();
    def.fish = (uint32_t)settings_number(chosen, SETTING_FISH);
    def.seed = (uint64_t)settings_number(chosen, SETTING_SEED);
    def.first_tick = (uint64_t)settings_number(chosen, SETTING_FIRST_TICK);
    def.first_animal_id = (uint64_t)settings_number(chosen, SETTING_FIRST_ANIMAL_ID);
    for (const setting *row = chosen->all + SETTING_OWN_COUNT; row < chosen->all + chosen->count; row++)
        def.settings.values[row->world_index] = (float)row->value.number;
    return def;
}

static sim_world_def new_world_def(const hosted_world *self) {
    sim_world_def def = hosted_world_new_def(self->settings);
    def.founders = self->exhibit.founders;
    return def;
}

static float world_value(const hosted_world *self, const setting *row) {
    return sim_settings_of(self->world)->values[row->world_index];
}

bool hosted_world_set(hosted_world *self, const setting *row, double number, sim_source source, failure *why) {
    sim_input input = {.kind = SIM_INPUT_SET, .source = source, .amount = (float)number};
    snprintf(input.name, sizeof input.name, "%s", row->rule.key);
    return store_apply(self->store, self->world, &input, NULL, why);
}

void hosted_world_bar_events(hosted_world *self) {
    sim_input input = {.kind = SIM_INPUT_BAR_EVENTS,
                       .source = SIM_SOURCE_SERVER,
                       .subject = event_list_omissions(settings_text(self->settings, SETTING_DIRECTOR_EVENTS))};
    if (input.subject == sim_barred_events(self->world)) return;
    if (self->store)
        store_apply(self->store, self->world, &input, NULL, NULL);
    else
        sim_apply(self->world, &input, NULL, NULL);
}

static void remark_on_founders(const hosted_world *self) {
    for (uint32_t slot = 0; slot < SIM_FOUNDERS; slot++) {
        const sim_founder *own = &self->exhibit.founders[slot];
        const sim_species *present = sim_species_in_slot(self->world, slot);
        bool differs = false;
        for (int gene = 0; gene < SIM_GENE_COUNT; gene++)
            differs |= fabsf(own->design.genome[gene] - present->first_genome[gene]) > 0.001f;
        if (!*own->name || !differs) continue;
        log_warning(
            "the exhibit's founder %s is not this world's: founders stock only a new one, in an empty --data folder",
            own->name);
        return;
    }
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

static void reconcile(hosted_world *self) {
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
            !hosted_world_set(self, row, row->value.number, SIM_SOURCE_SERVER, &why))
            log_warning("the world refused a setting: %s", why.message);
    }
}

static bool open_stored(hosted_world *self, const hosted_world_def *def, failure *why) {
    store_def wanted = {
        .folder = def->folder,
        .new_world = new_world_def(self),
        .engine = self->engine.sim,
        .checkpoint_seconds = settings_number(self->settings, SETTING_CHECKPOINT_SECONDS),
        .archive_bytes = (uint64_t)(settings_number(self->settings, SETTING_ARCHIVE_MB) * 1e6),
        .may_wait = def->runs_flat_out,
        .wake = def->wake,
        .context = def->context,
    };
    store_opening opening;
    self->store = store_open(&wanted, &opening, why);
    if (!self->store) return false;
    self->world = opening.world;
    if (wanted.archive_bytes) self->recorder = recorder_create(self->store);
    if (*opening.warning) log_warning("%s", opening.warning);
    sim_summary summary = sim_summarise(self->world);
    if (opening.created)
        log_info("made a world of %u fish in %s", summary.fish, def->folder);
    else
        log_info("resumed the world in %s at tick %" PRIu64 ", with %u animals (%" PRIu64
                 " ticks replayed); recovery was %s",
                 def->folder, summary.tick, summary.population, opening.replayed_ticks,
                 store_recovery_names[opening.recovery]);
    reconcile(self);
    remark_on_founders(self);
    self->nursery = nursery_open(self->store, self->world, self->settings, why);
    return self->nursery && (self->programme = programme_open(self->store, why));
}

static bool open_throwaway(hosted_world *self, failure *why) {
    sim_world_def def = new_world_def(self);
    self->world = sim_create(&def, why);
    return self->world && sim_use_engine(self->world, &self->engine.sim, why);
}

bool hosted_world_open(hosted_world *self, settings *chosen, const hosted_world_def *def, failure *why) {
    *self = (hosted_world){.settings = chosen, .engine = engine_start(chosen)};
    if (exhibit_read(&self->exhibit, chosen, def->folder, false, why) &&
        (def->folder ? open_stored(self, def, why) : open_throwaway(self, why))) {
        hosted_world_bar_events(self);
        engine_find_candidate(&self->engine, chosen, self->world);
        return true;
    }
    hosted_world_close(self, NULL);
    return false;
}

bool hosted_world_close(hosted_world *self, failure *why) {
    recorder_destroy(self->recorder);
    nursery_close(self->nursery);
    programme_close(self->programme);
    exhibit_free(&self->exhibit);
    bool saved = !self->store || store_close(self->store, self->world, why);
    if (self->world) sim_destroy(self->world);
    engine_stop(&self->engine);
    *self = (hosted_world){0};
    return saved;
}

// Once a second, and not while a release could not be saved.
static void release_waiting_creatures(hosted_world *self) {
    if (self->nursery && nursery_waiting(self->nursery) &&
        sim_summarise(self->world).tick % SIM_TICKS_PER_SECOND == 0 && store_accepts(self->store, NULL) &&
        nursery_release_due(self->nursery))
        store_commit(self->store, self->world);
}

double hosted_world_step(hosted_world *self) {
    double started = clock_seconds();
    release_waiting_creatures(self);
    sim_step(self->world);
    engine_review(&self->engine, self->world, clock_seconds() - started);
    if (self->store) store_record_tick(self->store, self->world);
    if (self->recorder) recorder_watch(self->recorder, self->world);
    double seconds = clock_seconds() - started;
    tick_timings_add(&self->timings, seconds, sim_phase_times(self->world));
    return seconds;
}

void hosted_world_report_overload(hosted_world *self, bool overloaded) {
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
