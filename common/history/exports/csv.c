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

// The JSON arrays that end the query's columns, each spread over a column for each of its names.
static const struct {
    const char *list, *prefix;
} spreads[] = {{"deaths", "deaths_"}, {"genome", "gene_"}, {"traits", "trait_"}};

// Returns how many it wrote.
static int write_spread_names(const export_job *job, size_t spread) {
    database *db = job->ask->db;
    sqlite3_stmt *rows =
        database_query(db, "SELECT ?2 || replace(name, ' ', '_') FROM vocabulary WHERE list = ?1 ORDER BY position",
                       sql_text(spreads[spread].list), sql_text(spreads[spread].prefix));
    int count = 0;
    for (; database_next(db, rows); count++) {
        fputc(',', job->out);
        write_text(job->out, row_text(rows, 0));
    }
    return count;
}

// A species from before a gene existed has a shorter array, and gets an empty field.
static void write_spread(FILE *out, const char *array, int count) {
    for (int i = 0; i < count; i++) {
        if (*array == '[' || *array == ',') array++;
        size_t length = strspn(array, "0123456789.e+-");
        fputc_unlocked(',', out);
        fwrite_unlocked(array, 1, length, out);
        array += length;
    }
}

void export_csv(const export_job *job) {
    const char *query = "SELECT " SPECIES_COLUMNS ", birth_x, birth_y, births, signature_trait, deaths, genome, traits"
                        " FROM species LEFT JOIN species_details ON species_id = id WHERE id = ?1";
    sqlite3_stmt *row = database_query(job->ask->db, query);
    int plain = sqlite3_column_count(row) - (int)COUNT_OF(spreads), widths[COUNT_OF(spreads)];
    write_columns(job->out, row, 0, plain, true);
    for (size_t i = 0; i < COUNT_OF(spreads); i++) widths[i] = write_spread_names(job, i);
    fputc('\n', job->out);
    for (int32_t node = NO_NODE; (row = next_chosen(job, query, &node));) {
        write_columns(job->out, row, 0, plain, false);
        for (size_t i = 0; i < COUNT_OF(spreads); i++) write_spread(job->out, row_text(row, plain + (int)i), widths[i]);
        fputc('\n', job->out);
    }
}
