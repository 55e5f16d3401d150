#include "server/store/species_rows.h"

#include "common/history/names.h"
#include "common/memory.h"
#include "server/store/json_list.h"
#include "server/store/name_index.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FURTHER_GENES = SIM_GENE_COUNT - SIM_DRAWN_GENES };
// Significant digits. A year has a million samples, so they get no more than their animals' bytes can tell.
enum { FIRST_DIGITS = 5, GENE_DIGITS = 3, TRAIT_DIGITS = 4 };

void species_rows_write_vocabulary(database *db) {
    static const struct {
        const char *list, *const *names;
        size_t count;
    } lists[] = {
        {"genome", sim_gene_names, SIM_DRAWN_GENES},
        {"further_genome", sim_gene_names + SIM_DRAWN_GENES, FURTHER_GENES},
        {"traits", sim_trait_names, SIM_TRAIT_COUNT},
        {"food_preference", sim_food_kind_names, SIM_FOOD_KIND_COUNT},
        {"deaths", sim_death_names, SIM_DEATH_COUNT},
    };
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (size_t position = 0; position < lists[i].count; position++)
            database_run(db, "INSERT OR IGNORE INTO vocabulary VALUES (?1, ?2, ?3)", sql_text(lists[i].list),
                         sql_int(position), sql_text(lists[i].names[position]));
}

// The caller frees it.
static char *unused_name(database *db, int64_t id, const char *wanted) {
    char *valid = text_as_printable(wanted);
    buffer name = {0};
    buffer_printf(&name, "%s", valid);
    free(valid);
    for (int64_t owner; (owner = name_owner(db, (char *)name.bytes)) && owner != id;)
        buffer_printf(&name, " (%lld)", (long long)id);
    return (char *)name.bytes;
}

void species_row_insert(database *db, const sim_species *species, const char *now) {
    char *name = unused_name(db, species->id, species->name), *key = name_key(name);
    database_run(
        db,
        "INSERT INTO species (id, name, name_key, parent_a, parent_b, trophic_tier, rarity, diet, defence,"
        " formation, gift, hue, saturation, born_tick, born_at, population, peak_population, generations,"
        " origin) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, round(?12, 4), round(?13, 4), ?14, ?15, ?16,"
        " max(?16, ?17), ?18, ?19)",
        sql_int(species->id), sql_text(name), sql_text(key), sql_id(species->parent_a), sql_id(species->parent_b),
        sql_int(species->trophic_tier), sql_text(sim_rarity_names[species->rarity]),
        sql_text(sim_diet_names[species->diet]), sql_text(sim_defence_names[species->defence]),
        sql_text(sim_formation_names[species->formation]), sql_text(sim_gift_names[species->gift]),
        sql_real(species->hue), sql_real(species->saturation), sql_int(species->born_tick), sql_text(now),
        sql_int(species->population), sql_int(species->peak_population), sql_int(species->generations),
        sql_text(sim_origin_names[species->origin]));
    json_list genome = json_list_of_floats(species->genome, SIM_DRAWN_GENES, FIRST_DIGITS);
    json_list further = json_list_of_floats(species->genome + SIM_DRAWN_GENES, FURTHER_GENES, FIRST_DIGITS);
    json_list traits = json_list_of_floats(species->traits, SIM_TRAIT_COUNT, FIRST_DIGITS);
    json_list foods = json_list_of_floats(species->food_preference, SIM_FOOD_KIND_COUNT, FIRST_DIGITS);
    json_list deaths = json_list_of_counts(species->deaths, SIM_DEATH_COUNT);
    database_run(db,
                 "INSERT INTO species_details VALUES (?1, round(?2), round(?3), round(?4, 2), ?5, ?6, ?7, ?8, ?9, ?10,"
                 " ?11, round(?12, 4), round(?13, 4), ?14, ?15)",
                 sql_int(species->id), sql_real(species->birthplace.x), sql_real(species->birthplace.y),
                 sql_real(species->traits[SIM_TRAIT_SIZE]), sql_text(sim_trait_names[species->signature_trait]),
                 sql_int(species->births), sql_text(genome.text), sql_text(traits.text), sql_text(foods.text),
                 sql_text(deaths.text), sql_text(further.text), sql_real(species->hue), sql_real(species->saturation),
                 sql_int(species->trophic_tier), sql_text(sim_diet_names[species->diet]));
    free(name);
    free(key);
}

void species_row_rename(database *db, int64_t id, const char *name) {
    char *given = unused_name(db, id, name), *key = name_key(given);
    database_run(db, "UPDATE species SET name = ?2, name_key = ?3 WHERE id = ?1", sql_int(id), sql_text(given),
                 sql_text(key));
    free(given);
    free(key);
}

// A species recorded in format 2 has its first colour and way of life only in the row that is about to change.
static void keep_first_description(database *db, const sim_species *species) {
    if (database_run(db, "SELECT first_tier FROM species_details WHERE species_id = ?1", sql_int(species->id))) return;
    json_list further = json_list_of_floats(species->first_genome + SIM_DRAWN_GENES, FURTHER_GENES, FIRST_DIGITS);
    database_run(db,
                 "UPDATE species_details SET further_genome = ?2, (first_hue, first_saturation, first_tier, first_diet)"
                 " = (SELECT hue, saturation, trophic_tier, diet FROM species WHERE id = ?1) WHERE species_id = ?1",
                 sql_int(species->id), sql_text(further.text));
}

static void write_extinction(database *db, const sim_species *species, const char *now) {
    bool lacked_food = species->extinction_cause == SIM_DEATH_STARVATION && !sim_species_hunts(species);
    database_run(db,
                 "UPDATE species SET extinct_tick = ?2, extinct_at = ?3, extinction_cause = ?4,"
                 " extinction_species_id = ?5, extinction_food = ?6 WHERE id = ?1",
                 sql_int(species->id), sql_int(species->extinct_tick), sql_text(now),
                 sql_text(sim_death_names[species->extinction_cause]), sql_id(species->extinction_species),
                 sql_text(lacked_food ? sim_food_kind_names[sim_species_main_food(species)] : NULL));
}

void species_row_update(database *db, const sim_species *species, const char *now) {
    sql_value id = sql_int(species->id);
    keep_first_description(db, species);
    database_run(db,
                 "UPDATE species SET population = ?2, peak_population = max(peak_population, ?2, ?3),"
                 " generations = max(generations, ?4), trophic_tier = ?5, diet = ?6, defence = ?7, hue = round(?8, 4),"
                 " saturation = round(?9, 4) WHERE id = ?1",
                 id, sql_int(species->population), sql_int(species->peak_population), sql_int(species->generations),
                 sql_int(species->trophic_tier), sql_text(sim_diet_names[species->diet]),
                 sql_text(sim_defence_names[species->defence]), sql_real(species->hue), sql_real(species->saturation));
    json_list deaths = json_list_of_counts(species->deaths, SIM_DEATH_COUNT);
    database_run(db, "UPDATE species_details SET births = ?2, deaths = ?3 WHERE species_id = ?1", id,
                 sql_int(species->births), sql_text(deaths.text));
    if (species->population == 0)
        write_extinction(db, species, now);
    else
        database_run(db,
                     "UPDATE species SET extinct_tick = NULL, extinct_at = NULL, extinction_cause = NULL,"
                     " extinction_species_id = NULL, extinction_food = NULL WHERE id = ?1 AND extinct_tick IS NOT NULL",
                     id);
}

void species_row_add_sample(database *db, uint64_t tick, const sim_species *species) {
    json_list genome = json_list_of_floats(species->genome, SIM_DRAWN_GENES, GENE_DIGITS);
    json_list further = json_list_of_floats(species->genome + SIM_DRAWN_GENES, FURTHER_GENES, GENE_DIGITS);
    json_list traits = json_list_of_floats(species->traits, SIM_TRAIT_COUNT, TRAIT_DIGITS);
    json_list spreads = json_list_of_fixed_width(species->trait_spreads, SIM_TRAIT_COUNT);
    json_list foods = json_list_of_floats(species->food_preference, SIM_FOOD_KIND_COUNT, GENE_DIGITS);
    database_run(db,
                 "INSERT OR REPLACE INTO species_samples"
                 " VALUES (?1, ?2, round(?3, 2), round(?4, 4), round(?5, 4), round(?6, 4), ?7, ?8, ?9, ?10, ?11)",
                 sql_int(tick), sql_int(species->id), sql_real(species->traits[SIM_TRAIT_SIZE]), sql_real(species->hue),
                 sql_real(species->saturation), sql_real(species->parasite_burden), sql_text(genome.text),
                 sql_text(further.text), sql_text(traits.text), sql_text(spreads.text), sql_text(foods.text));
}

void species_rows_close_all(database *db, uint64_t tick, const char *now) {
    database_run(db,
                 "UPDATE species SET population = 0, extinct_tick = ?1, extinct_at = ?2, extinction_cause = ?3"
                 " WHERE extinct_tick IS NULL",
                 sql_int(tick), sql_text(now), sql_text(LOST_IN_RECOVERY));
}

// From four columns: genome, traits, food_preference and further_genome, which format 2 did not have.
static void read_members(sqlite3_stmt *row, int first_column, sim_species *species) {
    json_list_read(row_text(row, first_column), species->genome, SIM_DRAWN_GENES);
    json_list_read(row_text(row, first_column + 1), species->traits, SIM_TRAIT_COUNT);
    json_list_read(row_text(row, first_column + 2), species->food_preference, SIM_FOOD_KIND_COUNT);
    sim_species_complete_genome(species);
    json_list_read(row_text(row, first_column + 3), species->genome + SIM_DRAWN_GENES, FURTHER_GENES);
}

void species_row_read(database *db, int64_t id, sim_species *species) {
    sqlite3_stmt *row =
        database_row(db,
                     "SELECT parent_a, parent_b, trophic_tier, diet, defence, formation, rarity, gift, signature_trait,"
                     " hue, saturation, name, genome, traits, food_preference, further_genome"
                     " FROM species JOIN species_details ON species_id = id WHERE id = ?1",
                     sql_int(id));
    *species = (sim_species){
        .id = id,
        .parent_a = row_int(row, 0),
        .parent_b = row_int(row, 1),
        .trophic_tier = row_int(row, 2),
        .diet = row_choice(row, 3, sim_diet_names, SIM_DIET_COUNT),
        .defence = row_choice(row, 4, sim_defence_names, SIM_DEFENCE_COUNT),
        .formation = row_choice(row, 5, sim_formation_names, SIM_FORMATION_COUNT),
        .rarity = row_choice(row, 6, sim_rarity_names, SIM_RARITY_COUNT),
        .gift = row_choice(row, 7, sim_gift_names, SIM_GIFT_COUNT),
        .signature_trait = row_choice(row, 8, sim_trait_names, SIM_TRAIT_COUNT),
        .hue = (float)row_real(row, 9),
        .saturation = (float)row_real(row, 10),
    };
    snprintf(species->name, sizeof species->name, "%s", row_text(row, 11));
    sqlite3_stmt *latest = database_row(db,
                                        "SELECT genome, traits, food_preference, further_genome FROM species_samples"
                                        " WHERE species_id = ?1 ORDER BY tick DESC LIMIT 1",
                                        sql_int(id));
    read_members(latest ? latest : row, latest ? 0 : 12, species);
}

void species_row_read_whole(database *db, int64_t id, sim_species *species) {
    species_row_read(db, id, species);
    sqlite3_stmt *row = database_row(
        db,
        "SELECT origin, born_tick, extinct_tick, extinction_cause, extinction_species_id, population, peak_population,"
        " generations, births, birth_x, birth_y, genome, traits, food_preference, further_genome"
        " FROM species JOIN species_details ON species_id = id WHERE id = ?1",
        sql_int(id));
    species->origin = row_choice(row, 0, sim_origin_names, SIM_ORIGIN_COUNT);
    species->born_tick = row_int(row, 1);
    species->extinct_tick = row_int(row, 2);
    species->extinction_cause = row_choice(row, 3, sim_death_names, SIM_DEATH_COUNT);
    species->extinction_species = row_int(row, 4);
    species->population = row_int(row, 5);
    species->peak_population = row_int(row, 6);
    species->generations = row_int(row, 7);
    species->births = row_int(row, 8);
    species->birthplace = (vec2){(float)row_real(row, 9), (float)row_real(row, 10)};
    sim_species first = *species;
    read_members(row, 11, &first);
    memcpy(species->first_genome, first.genome, sizeof first.genome);
    sqlite3_stmt *deaths = database_query(
        db, "SELECT value FROM species_details, json_each(deaths) WHERE species_id = ?1 ORDER BY key", sql_int(id));
    for (int cause = 0; database_next(db, deaths) && cause < SIM_DEATH_COUNT; cause++)
        species->deaths[cause] = row_int(deaths, 0);
}
