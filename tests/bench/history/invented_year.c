#include "tests/bench/history/invented_year.h"

#include "common/history/moment.h"
#include "common/random.h"
#include "server/store/attendance_rows.h"
#include "server/store/folder.h"
#include "server/store/meal_rows.h"
#include "server/store/retention.h"
#include "server/store/species_rows.h"
#include "server/store/store.h"

#include <stdio.h>
#include <time.h>

enum { MINUTE = 60 * SIM_TICKS_PER_SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR, CHAIN_SLOT = SIM_FOUNDERS };
enum { FOODS_EATEN = 4, PREY_EATEN = 12, SLOTS_PER_HUNTER = 7 };

typedef struct {
    database db;
    random_stream dice;
    sim_species slots[SIM_SPECIES_SLOTS];
    uint32_t newest;
    time_t began;
} inventor;

static utc_text time_of(const inventor *self, int64_t tick) {
    return utc_text_of(self->began + tick / SIM_TICKS_PER_SECOND);
}

static void eat(inventor *self, int64_t tick, uint32_t slot) {
    sim_meals meals = {.species = self->slots[slot].id};
    bool hunts = slot % SLOTS_PER_HUNTER == 0;
    for (int food = 0; food < FOODS_EATEN && !hunts; food++) meals.foods[food] = 1 + random_below(&self->dice, 50000);
    for (int i = 0; i < PREY_EATEN && hunts; i++) {
        meals.prey[meals.prey_count].species = self->slots[random_below(&self->dice, SIM_SPECIES_SLOTS)].id;
        meals.prey[meals.prey_count].kills = 1 + random_below(&self->dice, 300);
        meals.prey_count += meals.prey[meals.prey_count].species != 0;
    }
    meal_rows_add(&self->db, tick, &meals);
}

static void die_out(inventor *self, int64_t tick, uint32_t slot, const char *now) {
    sim_species *species = &self->slots[slot];
    species_row_add_sample(&self->db, tick, species);
    eat(self, tick, slot);
    species->population = 0;
    species->extinct_tick = tick;
    species->extinction_cause = random_below(&self->dice, SIM_DEATH_COUNT);
    species->extinction_species = species->extinction_cause == SIM_DEATH_PREDATION ? self->slots[14].id : 0;
    species_row_update(&self->db, species, now);
}

// With as many digits as a real one has.
static void vary(sim_species *species, random_stream *dice) {
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) species->genome[gene] = random_unit(dice);
    for (int trait = 0; trait < SIM_TRAIT_COUNT; trait++) species->trait_spreads[trait] = 0.1f * random_unit(dice);
    species->parasite_burden = random_unit(dice);
}

static void speciate(inventor *self, int64_t tick, bool extends_chain) {
    random_stream *dice = &self->dice;
    utc_text now = time_of(self, tick);
    uint32_t slot =
        extends_chain ? CHAIN_SLOT : CHAIN_SLOT + 1 + random_below(dice, SIM_SPECIES_SLOTS - CHAIN_SLOT - 1);
    sim_species *place = &self->slots[slot];
    const sim_species *first = extends_chain ? place : &self->slots[random_below(dice, SIM_SPECIES_SLOTS)];
    const sim_species *second = &self->slots[random_below(dice, SIM_SPECIES_SLOTS)];
    sim_species child = first->id ? *first : self->slots[0];
    child.parent_a = child.id;
    child.parent_b = second->id != child.id && random_chance(dice, 0.7f) ? second->id : 0;
    child.id = ++self->newest;
    child.born_tick = tick;
    child.rarity = random_below(dice, SIM_RARITY_COUNT);
    child.population = child.peak_population = 10 + random_below(dice, 3000);
    child.origin = child.parent_b ? SIM_ORIGIN_HYBRID : SIM_ORIGIN_SPLIT;
    if (!child.parent_b && random_chance(dice, 0.5f)) child.origin = SIM_ORIGIN_VISITOR;
    vary(&child, dice);
    snprintf(child.name, sizeof child.name, "%c%codon %u", 'A' + child.id % 26, 'a' + child.id % 23, child.id);
    species_row_insert(&self->db, &child, now.text);
    database_run(&self->db,
                 "INSERT INTO events (tick, at, kind, source, detail, species_id)"
                 " VALUES (?1, ?2, 'fertility-boost', 'balance', 'new, with 12 members', ?3)",
                 sql_int(tick), sql_text(now.text), sql_int(child.id));
    if (place->id) die_out(self, tick, slot, now.text);
    *place = child;
}

static void count_visits(inventor *self, int64_t tick) {
    enum { HOUR_SECONDS = HOUR / SIM_TICKS_PER_SECOND };
    int64_t visits = random_below(&self->dice, 60), now = self->began + tick / SIM_TICKS_PER_SECOND;
    attendance_row_add(&self->db, &(attendance_row){.start = now - now % HOUR_SECONDS,
                                                    .visits = visits,
                                                    .visit_seconds = 200 * visits,
                                                    .actions = 3 * visits,
                                                    .up_seconds = HOUR_SECONDS});
}

static void record(inventor *self, int64_t tick) {
    int64_t age = YEAR_TICKS - tick, spacing = age > 30 * (int64_t)DAY ? 10 * MINUTE
                                               : age > DAY             ? MINUTE
                                                                       : SIM_CENSUS_TICKS;
    for (int slot = 0; slot < SIM_SPECIES_SLOTS && tick % spacing == 0; slot++)
        if (self->slots[slot].id)
            database_run(&self->db, "INSERT INTO census VALUES (?1, ?2, ?3)", sql_int(tick),
                         sql_int(self->slots[slot].id),
                         sql_int(1 + random_below(&self->dice, self->slots[slot].population)));
    // Finer than the store keeps them, so that its thinning leaves the pages as empty as it would.
    bool samples = tick % (age > DAY ? 10 * MINUTE : age > HOUR ? MINUTE : SIM_CENSUS_TICKS) == 0;
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        if (!self->slots[slot].id) continue;
        if (samples) species_row_add_sample(&self->db, tick, &self->slots[slot]);
        if (tick % (age > DAY ? HOUR : MINUTE) == 0) eat(self, tick, slot);
    }
    if (tick % HOUR == 0) retention_apply(&self->db, tick - HOUR, tick);
    if (tick % HOUR == 0) count_visits(self, tick);
    if (tick % (MINUTE / 2) != 0) return;
    utc_text now = time_of(self, tick);
    database_run(&self->db,
                 "INSERT INTO events (tick, at, kind, source, detail, x, y)"
                 " VALUES (?1, ?2, ?3, ?4, 'strength 1.4, for about 45 seconds', 1234.5, 678.9)",
                 sql_int(tick), sql_text(now.text), sql_text(sim_event_kind_at(random_below(&self->dice, 2))->name),
                 sql_text(sim_source_names[random_below(&self->dice, SIM_SOURCE_COUNT)]));
}

static bool create_world(inventor *self, const char *folder, uint32_t fish, failure *why) {
    store_def def = {.folder = folder, .new_world = sim_default_world_def()};
    def.new_world.fish = fish;
    store_opening opening;
    store *created = store_open(&def, &opening, why);
    if (!created) return false;
    for (uint32_t slot = 0; slot < SIM_FOUNDERS; slot++) self->slots[slot] = *sim_species_in_slot(opening.world, slot);
    bool closed = store_close(created, opening.world, why);
    sim_destroy(opening.world);
    return closed && (opening.created || fail(why, FAILURE_BAD_REQUEST, "%s already holds a world", folder));
}

bool invent_year(const char *folder, uint32_t fish, uint32_t species, uint32_t depth, failure *why) {
    inventor self = {.newest = SIM_FOUNDERS, .began = time(NULL) - YEAR_TICKS / SIM_TICKS_PER_SECOND};
    database *db = &self.db;
    if (!create_world(&self, folder, fish, why) ||
        !database_open(db, folder_database(folder).text, DATABASE_WRITE, why))
        return false;
    database_script(db, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -100000");
    database_begin(db, DATABASE_WRITE);
    utc_text began = time_of(&self, 0);
    database_run(db, "UPDATE species SET born_at = ?1", sql_text(began.text));
    for (int64_t tick = SIM_CENSUS_TICKS; tick <= YEAR_TICKS; tick += SIM_CENSUS_TICKS) {
        if (self.newest < species * tick / YEAR_TICKS) speciate(&self, tick, self.newest % (species / depth) == 0);
        record(&self, tick);
    }
    database_run(db, "UPDATE world SET tick = ?1, species_total = ?2", sql_int(YEAR_TICKS), sql_int(self.newest));
    database_run(db, "UPDATE checkpoints SET rules = 0");
    bool invented = database_end(db, why);
    database_close(db);
    return invented;
}
