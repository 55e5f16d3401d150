#include "server/store/fork/restock.h"

#include "common/memory.h"
#include "server/store/species_rows.h"

#include <stdlib.h>

static bool is_usable(const sim_species *species) {
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++)
        if (!(species->genome[gene] >= 0 && species->genome[gene] <= 1 && species->first_genome[gene] >= 0 &&
              species->first_genome[gene] <= 1))
            return false;
    return species->trophic_tier >= 1 && species->trophic_tier <= 5;
}

static bool read_stock(database *db, sim_stock *stock, failure *why) {
    stock->species_total = (uint32_t)database_run(db, "SELECT max(id) FROM species");
    sqlite3_stmt *rows = database_query(db, "SELECT id FROM species WHERE id <= ?1 OR extinct_tick IS NULL ORDER BY id",
                                        sql_int(SIM_FOUNDERS));
    uint32_t slot = 0;
    for (; database_next(db, rows); slot++) {
        int64_t id = row_int(rows, 0);
        if (slot == SIM_SPECIES_SLOTS)
            return fail(why, FAILURE_UNAVAILABLE, "the history has more living species than a sea can hold");
        if (slot < SIM_FOUNDERS && id != slot + 1) break;
        species_row_read_whole(db, id, &stock->species[slot]);
        if (!is_usable(&stock->species[slot]))
            return fail(why, FAILURE_UNAVAILABLE, "the history's description of species %lld is damaged",
                        (long long)id);
    }
    return database_ok(db, why) &&
           (slot >= SIM_FOUNDERS || fail(why, FAILURE_UNAVAILABLE, "the history lacks founder %u", slot + 1));
}

sim_world *restock_from_history(database *db, const sim_world_def *def, failure *why) {
    sim_stock *stock = memory_zeroed(1, sizeof *stock);
    sim_world *world = read_stock(db, stock, why) ? sim_create_stocked(def, stock, why) : NULL;
    free(stock);
    sqlite3_stmt *rows = database_query(db, "SELECT name FROM species WHERE id > ?1", sql_int(SIM_FOUNDERS));
    while (world && database_next(db, rows)) sim_note_name(world, row_text(rows, 0));
    return world;
}
