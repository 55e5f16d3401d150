#include "common/history/answers/rows.h"
#include "common/history/exports/export.h"
#include "common/history/names.h"
#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

static void write_text(FILE *out, const char *raw) {
    char *text = text_as_printable(raw);
    bool quoted = strpbrk(text, "\",;") != NULL; // some spreadsheets split at semicolons
    if (quoted) fputc('"', out);
    if (*text && strchr("=+-@", *text)) fputc('\'', out); // or a spreadsheet would run it
    for (const char *at = text; *at; at++) {
        if (*at == '"') fputc_unlocked('"', out);
        fputc_unlocked(*at, out);
    }
    if (quoted) fputc('"', out);
    free(text);
}

// Writes the columns from `first` up to `end`, or their names, each after a comma but for column 0.
static void write_columns(FILE *out, sqlite3_stmt *row, int first, int end, bool names) {
    for (int i = first; i < end; i++) {
        if (i > 0) fputc(',', out);
        int type = sqlite3_column_type(row, i);
        if (names)
            fputs(sqlite3_column_name(row, i), out);
        else if (type == SQLITE_INTEGER || type == SQLITE_FLOAT)
            fputs(row_text(row, i), out);
        else if (type != SQLITE_NULL)
            write_text(out, row_text(row, i));
    }
}

// The next chosen species' row of `query`, which takes an id. Start with `node` at NO_NODE.
static sqlite3_stmt *next_chosen(const export_job *job, const char *query, int32_t *node) {
    const lineage *all = job->ask->lineage;
    while (++*node < all->count && !export_is_over(job)) {
        sqlite3_stmt *row =
            job->part->chosen[*node] ? database_row(job->ask->db, query, sql_int(all->nodes[*node].id)) : NULL;
        if (row) return row;
    }
    return NULL;
}

void export_alife(const export_job *job) {
    const char *query = "SELECT id, born_tick AS origin_time, ifnull(extinct_tick, 'inf') AS destruction_time, name,"
                        " trophic_tier, rarity, peak_population, extinction_cause FROM species WHERE id = ?1";
    const lineage_node *nodes = job->ask->lineage->nodes;
    sqlite3_stmt *row = database_query(job->ask->db, query);
    int columns = sqlite3_column_count(row);
    fputs("id,ancestor_list", job->out);
    write_columns(job->out, row, 1, columns, true);
    fputc('\n', job->out);
    for (int32_t node = NO_NODE, parents[2]; (row = next_chosen(job, query, &node));) {
        export_parents(job, node, parents);
        fprintf(job->out, "%d,", nodes[node].id);
        if (parents[0] == NO_NODE)
            fputs("[none]", job->out);
        else if (parents[1] == NO_NODE)
            fprintf(job->out, "[%d]", nodes[parents[0]].id);
        else
            fprintf(job->out, "\"[%d,%d]\"", nodes[parents[0]].id, nodes[parents[1]].id);
        write_columns(job->out, row, 1, columns, false);
        fputc('\n', job->out);
    }
}

enum { RELEASED_DEATHS = 8, ALL_NAMES = 1000 };

// A JSON array of the query, or a part of it, spread over a column for each of its names.
typedef struct {
    const char *column, *list, *prefix;
    int first, end;
} spread;

// No column may move, so the later ones follow all that came before.
static const spread older_spreads[] = {
    {"deaths", "deaths", "deaths_", 0, RELEASED_DEATHS},
    {"genome", "genome", "gene_", 0, ALL_NAMES},
    {"traits", "traits", "trait_", 0, ALL_NAMES},
};
static const spread later_spreads[] = {
    {"deaths", "deaths", "deaths_", RELEASED_DEATHS, ALL_NAMES},
    {"further_genome", "further_genome", "gene_", 0, ALL_NAMES},
    {"last_genome", "genome", "last_gene_", 0, ALL_NAMES},
    {"last_further_genome", "further_genome", "last_gene_", 0, ALL_NAMES},
    {"last_traits", "traits", "last_trait_", 0, ALL_NAMES},
};

// Plain columns of the query, and then spreads.
typedef struct {
    int first_plain, end_plain;
    const spread *spreads;
    size_t spread_count;
    int columns[COUNT_OF(later_spreads)], widths[COUNT_OF(later_spreads)];
} column_group;

// Returns how many it wrote.
static int write_spread_names(const export_job *job, const spread *part) {
    database *db = job->ask->db;
    sqlite3_stmt *rows =
        database_query(db,
                       "SELECT ?2 || replace(name, ' ', '_') FROM vocabulary"
                       " WHERE list = ?1 AND position >= ?3 AND position < ?4 ORDER BY position",
                       sql_text(part->list), sql_text(part->prefix), sql_int(part->first), sql_int(part->end));
    int count = 0;
    for (; database_next(db, rows); count++) {
        fputc(',', job->out);
        write_text(job->out, row_text(rows, 0));
    }
    return count;
}

// A species from before a gene existed has a shorter array, and gets an empty field.
static void write_spread(FILE *out, const char *array, int first, int count) {
    for (int i = 0; i < first + count; i++) {
        if (*array == '[' || *array == ',') array++;
        size_t length = strspn(array, "0123456789.e+-");
        if (i >= first) {
            fputc_unlocked(',', out);
            fwrite_unlocked(array, 1, length, out);
        }
        array += length;
    }
}

static int column_named(sqlite3_stmt *row, const char *name) {
    int column = 0;
    while (column < sqlite3_column_count(row) && strcmp(sqlite3_column_name(row, column), name) != 0) column++;
    return column;
}

static void write_group_names(const export_job *job, sqlite3_stmt *row, column_group *group) {
    write_columns(job->out, row, group->first_plain, group->end_plain, true);
    for (size_t i = 0; i < group->spread_count; i++) {
        group->columns[i] = column_named(row, group->spreads[i].column);
        group->widths[i] = write_spread_names(job, &group->spreads[i]);
    }
}

static void write_group(FILE *out, sqlite3_stmt *row, const column_group *group) {
    write_columns(out, row, group->first_plain, group->end_plain, false);
    for (size_t i = 0; i < group->spread_count; i++)
        write_spread(out, row_text(row, group->columns[i]), group->spreads[i].first, group->widths[i]);
}

void export_csv(const export_job *job) {
    const char *query =
        "SELECT " SPECIES_COLUMNS ", birth_x, birth_y, births, signature_trait, " LATER_SPECIES_COLUMNS ","
        " parasite_burden, deaths, genome, further_genome, traits, last_genome, last_further_genome, last_traits"
        " FROM species LEFT JOIN species_details ON species_id = id LEFT JOIN (SELECT parasite_burden,"
        " genome AS last_genome, further_genome AS last_further_genome, traits AS last_traits FROM species_samples"
        " WHERE species_id = ?1 ORDER BY tick DESC LIMIT 1) WHERE id = ?1";
    sqlite3_stmt *row = database_query(job->ask->db, query);
    int first_later = column_named(row, "origin"), first_array = column_named(row, "deaths");
    column_group groups[] = {{0, first_later, older_spreads, .spread_count = COUNT_OF(older_spreads)},
                             {first_later, first_array, later_spreads, .spread_count = COUNT_OF(later_spreads)}};
    for (size_t i = 0; i < COUNT_OF(groups); i++) write_group_names(job, row, &groups[i]);
    fputc('\n', job->out);
    for (int32_t node = NO_NODE; (row = next_chosen(job, query, &node));) {
        for (size_t i = 0; i < COUNT_OF(groups); i++) write_group(job->out, row, &groups[i]);
        fputc('\n', job->out);
    }
}
