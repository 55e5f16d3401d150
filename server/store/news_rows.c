#include "server/store/news_rows.h"

#include "server/sim/api/view.h"

#include <string.h>

static bool is_event(const char *kind) {
    for (uint32_t i = 0; sim_event_kind_at(i); i++)
        if (strcmp(sim_event_kind_at(i)->name, kind) == 0) return true;
    return false;
}

void news_rows_add(database *db, const sim_record *record, const char *now) {
    sql_value tick = sql_int(record->tick), at = sql_text(now);
    const sim_happening *happening = &record->happening;
    if (record->kind == SIM_RECORD_SPECIES_BORN && record->species.parent_a)
        database_run(db, "INSERT INTO news (tick, at, kind, species_id) VALUES (?1, ?2, 'birth', ?3)", tick, at,
                     sql_int(record->species.id));
    // A founder may come back, which clears the cause from its own row.
    if (record->kind == SIM_RECORD_SPECIES_EXTINCT)
        database_run(db,
                     "INSERT INTO news (tick, at, kind, species_id, detail, other_id, food) SELECT ?1, ?2,"
                     " 'extinction', id, extinction_cause, extinction_species_id, extinction_food FROM species"
                     " WHERE id = ?3",
                     tick, at, sql_int(record->species.id));
    if (record->kind != SIM_RECORD_HAPPENING) return;
    if (strcmp(happening->kind, "immigration") == 0)
        database_run(db, "INSERT INTO news (tick, at, kind, species_id) VALUES (?1, ?2, 'arrival', ?3)", tick, at,
                     sql_id(happening->species));
    else if (is_event(happening->kind))
        database_run(db, "INSERT INTO news (tick, at, kind, detail, source) VALUES (?1, ?2, 'event', ?3, ?4)", tick, at,
                     sql_text(happening->kind), sql_text(sim_source_names[happening->source]));
}
