#include "server/app/clips/recorder.h"

#include "common/allowance.h"
#include "common/memory.h"
#include "server/app/clips/notable.h"

#include <stdlib.h>

enum {
    SECOND = SIM_TICKS_PER_SECOND,
    ATTACK_PERIOD = 8 * 60 * SECOND, // at least, between clips of attacks
    SURVEY_PERIOD = 45 * SECOND,     // between searches for one
    RETAKE_PERIOD = 60 * SECOND,
    EPILOGUE_TICKS = 3 * SECOND, // after the last of a species dies
    LAST_FEW = 3,
    MOST_FAREWELLS = 4,
};

// In seconds of recording for each of the world's. A take of little merit must leave half for better ones.
static const allowance_rule recording_time = {72, 0.1};
static const float high_merit = 3;

// The latest take of a species' last few, kept until they die out or recover.
typedef struct {
    store_clip clip; // of no species where there is none
    uint32_t slot, population;
} farewell;

struct recorder {
    store *disk;
    take take;
    uint64_t end_tick; // of the take
    // While the take surveys the sea: what it is to be of, and the event, if any, whose subject the sights will give.
    take_subject wanted;
    sim_event event;
    bool seeks_attack;
    allowance allowance;
    bool has_watched;
    uint32_t newest_event, newest_species;
    uint64_t survey_tick;
    farewell farewells[MOST_FAREWELLS];
};

recorder *recorder_create(store *disk) {
    recorder *self = memory_zeroed(1, sizeof *self);
    self->disk = disk;
    return self;
}

static void drop_take(take *self) {
    store_clip clip = take_close(self);
    buffer_free(&clip.recording);
}

static void drop_farewell(farewell *self) {
    buffer_free(&self->clip.recording);
    *self = (farewell){0};
}

void recorder_destroy(recorder *self) {
    if (!self) return;
    drop_take(&self->take);
    for (size_t i = 0; i < MOST_FAREWELLS; i++) drop_farewell(&self->farewells[i]);
    free(self);
}

static double seconds_left(const recorder *self, uint64_t tick) {
    return allowance_left(&self->allowance, recording_time, (double)tick / SECOND);
}

// Only much more merit is worth spoiling a take for.
static bool is_wanted(const recorder *self, float merit, uint64_t tick) {
    return merit > 0 && merit >= 2 * self->take.clip.merit &&
           seconds_left(self, tick) > (merit < high_merit ? recording_time.size / 2 : 0);
}

static void commit_to(recorder *self, notable chosen) {
    uint64_t tick = chosen.clip.tick;
    self->take.clip = chosen.clip;
    self->wanted = chosen.subject;
    self->end_tick = tick + chosen.ticks;
    allowance_charge(&self->allowance, recording_time, (double)chosen.ticks / SECOND, (double)tick / SECOND);
}

static void open_take(recorder *self) {
    drop_take(&self->take);
    take_open(&self->take);
    self->event = (sim_event){0};
    self->seeks_attack = false;
}

static void start(recorder *self, notable chosen) {
    open_take(self);
    commit_to(self, chosen);
}

// False if the survey found none.
static bool choose_attack(recorder *self, const sim_world *world, uint64_t tick) {
    notable attack = notable_attack(world, &self->take);
    self->survey_tick = tick + (attack.clip.merit > 0 ? ATTACK_PERIOD : SURVEY_PERIOD);
    if (attack.clip.merit > 0) commit_to(self, attack);
    return attack.clip.merit > 0;
}

// The filming begins once the survey is complete.
static void survey(recorder *self, const sim_world *world, uint64_t tick) {
    if (!take_survey(&self->take, world)) return;
    if (self->event.id) self->wanted = notable_event(world, &self->event, &self->take).subject;
    if (self->seeks_attack && !choose_attack(self, world, tick))
        drop_take(&self->take);
    else
        take_start(&self->take, world, self->wanted, self->take.clip);
}

static farewell *farewell_of(recorder *self, uint32_t species) {
    for (size_t i = 0; i < MOST_FAREWELLS; i++)
        if (self->farewells[i].clip.species == species) return &self->farewells[i];
    return NULL;
}

static void finish(recorder *self, const sim_world *world) {
    uint32_t slot = self->take.subject.slot;
    store_clip clip = take_close(&self->take);
    if (clip.kind != CLIP_EXTINCTION) {
        store_keep_clip(self->disk, &clip);
        return;
    }
    farewell *place = farewell_of(self, clip.species);
    if (!place) place = farewell_of(self, 0);
    if (!place) place = &self->farewells[0];
    drop_farewell(place);
    *place = (farewell){clip, slot, sim_species_in_slot(world, slot)->population};
}

static bool is_taking_last_of(const recorder *self, uint32_t species) {
    return self->take.clip.kind == CLIP_EXTINCTION && self->take.clip.species == species;
}

static void review_farewells(recorder *self, const sim_world *world) {
    for (farewell *each = self->farewells; each < self->farewells + MOST_FAREWELLS; each++) {
        const sim_species *species = sim_species_in_slot(world, each->slot);
        if (!each->clip.species || is_taking_last_of(self, species->id)) continue;
        bool is_same = species->id == each->clip.species;
        if (is_same && species->population > 0 && species->population <= 2 * LAST_FEW) continue;
        each->clip.tick = species->extinct_tick;
        if (is_same && species->population == 0) store_keep_clip(self->disk, &each->clip);
        drop_farewell(each);
    }
}

// Nobody knows when the last will die, so it is filmed as their number falls, and again and again when it is alone.
static void watch_last_members(recorder *self, const sim_world *world, uint64_t tick) {
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = sim_species_in_slot(world, slot);
        if (species->population == 0 || species->population > LAST_FEW || is_taking_last_of(self, species->id))
            continue;
        const farewell *earlier = farewell_of(self, species->id);
        if (earlier && (species->population > 1 || seconds_left(self, tick) < recording_time.size / 3 ||
                        (earlier->population == 1 && tick < earlier->clip.last_tick + RETAKE_PERIOD)))
            continue;
        notable last = notable_last_members(world, species);
        if (is_wanted(self, last.clip.merit, tick)) start(self, last);
    }
}

static void watch_records(recorder *self, const sim_world *world, uint64_t tick) {
    size_t count;
    const sim_record *records = sim_records(world, &count);
    for (const sim_record *record = records; record < records + count; record++) {
        if (record->kind == SIM_RECORD_SPECIES_EXTINCT && is_taking_last_of(self, record->species.id))
            self->end_tick = (uint64_t)fmax((double)self->end_tick, (double)(tick + EPILOGUE_TICKS));
    }
}

// By their ids, since a visitor's species is born between ticks and so is in no tick's records.
static void watch_births(recorder *self, const sim_world *world, uint64_t tick) {
    for (uint32_t total = sim_summarise(world).species_total; self->newest_species < total;) {
        const sim_species *born = sim_species_with_id(world, ++self->newest_species);
        notable birth = born && born->born_tick + 1 >= tick ? notable_birth(world, born) : (notable){0};
        if (is_wanted(self, birth.clip.merit, tick)) start(self, birth);
    }
}

static void watch_events(recorder *self, const sim_world *world, uint64_t tick) {
    sim_event events[SIM_MAX_EVENTS];
    size_t count = sim_events(world, events);
    for (const sim_event *event = events; event < events + count; event++) {
        if (event->id <= self->newest_event) continue;
        self->newest_event = event->id;
        notable found = notable_event(world, event, NULL);
        if (event->start_tick + 1 < tick || !is_wanted(self, found.clip.merit, tick)) continue;
        start(self, found);
        self->event = *event;
    }
}

static void watch_attacks(recorder *self, uint64_t tick) {
    if (tick < self->survey_tick || self->take.stream || !is_wanted(self, 1, tick)) return;
    open_take(self);
    self->seeks_attack = true;
}

void recorder_watch(recorder *self, const sim_world *world) {
    uint64_t tick = sim_summarise(world).tick;
    if (!self->has_watched) {
        self->survey_tick = tick + SURVEY_PERIOD;
        self->newest_species = max_u(sim_summarise(world).species_total, SIM_SPECIES_SLOTS) - SIM_SPECIES_SLOTS;
    }
    self->has_watched = true;
    if (self->take.is_surveyed) take_record(&self->take, world);
    watch_records(self, world, tick);
    watch_births(self, world, tick);
    if (self->take.is_surveyed && tick >= self->end_tick) finish(self, world);
    watch_events(self, world, tick);
    review_farewells(self, world);
    if (tick % SECOND == 0) {
        watch_last_members(self, world, tick);
        watch_attacks(self, tick);
    }
    if (self->take.stream && !self->take.is_surveyed) survey(self, world, tick);
}
