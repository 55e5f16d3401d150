#include "common/history/answers/changes.h"

#include "common/history/answers/rows.h"
#include "common/memory.h"

#include <math.h>

enum { MOST_SAMPLES = 60, MOST_LOOKS = 6 };

// The arrays of a row, and what a card calls them as maps.
static const struct {
    const char *column, *vocabulary, *key;
} maps[] = {
    {"genome", "genome", "genes"},
    {"further_genome", "further_genome", "further_genes"},
    {"traits", "traits", "traits"},
    {"food_preference", "food_preference", "food_preference"},
};

static json_t *array_in(const json_t *row, const char *column) {
    const char *text = json_string_value(json_object_get(row, column));
    json_t *array = text ? json_loads(text, 0, NULL) : NULL;
    return array ? array : json_array();
}

static void add_maps(inquiry *ask, json_t *to, const json_t *row) {
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        json_object_set_new(to, maps[i].key, named_json(ask, maps[i].vocabulary, array_in(row, maps[i].column)));
}

static json_t *look_of(const json_t *row) {
    return json_pack("{sO? so sO? sO? sO?}", "tick", json_object_get(row, "tick"), "genome", array_in(row, "genome"),
                     "size", json_object_get(row, "size"), "hue", json_object_get(row, "hue"), "saturation",
                     json_object_get(row, "saturation"));
}

// Until a species' row is first updated, it still describes its first members.
static json_t *first_row(inquiry *ask, sql_value id) {
    return row_json(database_row(ask->db,
                                 "SELECT born_tick AS tick, size, ifnull(first_hue, hue) AS hue,"
                                 " ifnull(first_saturation, saturation) AS saturation,"
                                 " ifnull(first_tier, trophic_tier) AS trophic_tier, ifnull(first_diet, diet) AS diet,"
                                 " genome, further_genome, traits, food_preference"
                                 " FROM species JOIN species_details ON species_id = id WHERE id = ?1",
                                 id));
}

static json_t *first_json(inquiry *ask, json_t *row) {
    json_t *first = look_of(row);
    json_object_set(first, "trophic_tier", json_object_get(row, "trophic_tier"));
    json_object_set(first, "diet", json_object_get(row, "diet"));
    add_maps(ask, first, row);
    return first;
}

// Rows from its first sample to its last, as evenly spread in time as those that were kept allow.
static json_t *sample_rows(inquiry *ask, sql_value id) {
    json_t *samples = json_array();
    int64_t first = database_run(ask->db, "SELECT min(tick) FROM species_samples WHERE species_id = ?1", id);
    int64_t last = database_run(ask->db, "SELECT max(tick) FROM species_samples WHERE species_id = ?1", id);
    int64_t taken = -1;
    for (int left = MOST_SAMPLES - 1; left >= 0 && taken < last; left--) {
        int64_t wanted = last - (int64_t)((double)(last - first) * left / (MOST_SAMPLES - 1));
        if (wanted <= taken) continue;
        sqlite3_stmt *row = database_row(
            ask->db,
            "SELECT tick, size, hue, saturation, parasite_burden, genome, further_genome, traits, trait_spreads,"
            " food_preference FROM species_samples WHERE species_id = ?1 AND tick >= ?2 ORDER BY tick LIMIT 1",
            id, sql_int(wanted));
        if (!row) break;
        taken = row_int(row, 0);
        json_array_append_new(samples, row_json(row));
    }
    return samples;
}

static json_t *looks_json(const json_t *first, const json_t *samples) {
    json_t *looks = json_pack("[o]", look_of(first));
    size_t count = json_array_size(samples), later = count < MOST_LOOKS - 1 ? count : MOST_LOOKS - 1;
    for (size_t i = 1; i <= later; i++)
        json_array_append_new(looks, look_of(json_array_get(samples, i * count / later - 1)));
    return looks;
}

static void append_to_traits(inquiry *ask, json_t *traits, const char *series, json_t *values) {
    json_t *named = named_json(ask, "traits", values), *value;
    const char *name;
    json_object_foreach(named, name, value) {
        if (!json_object_get(traits, name)) json_object_set_new(traits, name, json_pack("{s[] s[]}", "mean", "spread"));
        json_array_append(json_object_get(json_object_get(traits, name), series), value);
    }
    json_decref(named);
}

static json_t *history_json(inquiry *ask, const json_t *samples) {
    json_t *ticks = json_array(), *burdens = json_array(), *traits = json_object(), *row;
    size_t i;
    json_array_foreach(samples, i, row) {
        json_array_append(ticks, json_object_get(row, "tick"));
        json_array_append(burdens, json_object_get(row, "parasite_burden"));
        append_to_traits(ask, traits, "mean", array_in(row, "traits"));
        append_to_traits(ask, traits, "spread", array_in(row, "trait_spreads"));
    }
    return json_pack("{so so so}", "ticks", ticks, "parasite_burden", burdens, "traits", traits);
}

static double gene_distance(const json_t *a, const json_t *b) {
    double sum = 0;
    for (size_t i = 0; i < json_array_size(a); i++)
        sum += pow(json_number_value(json_array_get(a, i)) - json_number_value(json_array_get(b, i)), 2);
    return round(1e4 * sqrt(sum / fmax(1, (double)json_array_size(a)))) / 1e4;
}

void changes_add_to_card(inquiry *ask, json_t *species, const lineage_node *node) {
    json_t *born = first_row(ask, sql_int(node->id)), *samples = sample_rows(ask, sql_int(node->id));
    json_t *latest = json_array_size(samples) ? json_array_get(samples, json_array_size(samples) - 1) : born;
    json_t *first = first_json(ask, born);
    add_maps(ask, species, latest);
    json_object_update_new(
        species,
        json_pack("{so sO? sf so so so}", "trait_spreads", named_json(ask, "traits", array_in(latest, "trait_spreads")),
                  "parasite_burden", json_object_get(latest, "parasite_burden"), "gene_distance",
                  gene_distance(json_object_get(first, "genome"), json_object_get(species, "genome")), "first", first,
                  "looks", looks_json(born, samples), "history", history_json(ask, samples)));
    json_decref(born);
    json_decref(samples);
}
