#include "common/history/answers/answers.h"
#include "common/history/answers/feed.h"
#include "common/history/answers/rows.h"
#include "common/memory.h"
#include "common/name.h"

#include <stdlib.h>

const char *const history_event_sources[] = {"operator", "visitor", "schedule", "director",
                                             "balance",  "server",  "staff",    NULL};

// clang-format off
const char *const history_event_kinds[] = {
    // Commands.
    "feed", "predator", "cancel", "schedule", "place", "remove", "preset", "set", "pause", "resume", "speed", "name",
    "create", "approve", "reject", "programme", "token",
    // The safety net and the server.
    "fertility-boost", "fertility-brake", "food-nudge", "hunter-nudge", "drift-nudge", "immigration", "recovery",
    "fork",
    // Events.
    "shockwave", "abundance", "tsunami", "predator-surge", "temperature-shift", "genetic-drift", "oil-spill",
    "lightning-storm", "plankton-bloom", "red-tide", "famine", "whale-fall", "marine-snow", "upwelling", "heatwave",
    "cold-snap", "vent-eruption", "whirlpool", "rip-current", "dead-calm", "earthquake", "trawler", "ghost-net",
    "trap-line", "plague", "spawning-season", "migration", "invasion", "feeding-frenzy", "eclipse", "bioluminescence",
    "kelp-growth", "kelp-dieback", "dead-zone",
    NULL};
// clang-format on

// The name that the `kind` parameter is recorded under, or NULL. The caller frees it.
static char *read_kind(inquiry *ask) {
    const char *typed = inquiry_text(ask, "kind");
    if (!typed) return NULL;
    spelling guess = spelling_of(typed);
    for (const char *const *kind = history_event_kinds; *kind; kind++)
        if (name_matches(&guess, *kind)) return memory_text_copy(*kind);
    // Another release may have recorded other kinds.
    for (sqlite3_stmt *rows = database_query(ask->db, "SELECT DISTINCT kind FROM events");
         database_next(ask->db, rows);)
        if (name_same(typed, row_text(rows, 0))) return memory_text_copy(row_text(rows, 0));
    inquiry_refuse(ask, "kind: no command or event is called '%.100s'%s", typed, spelling_hint(&guess));
    return NULL;
}

#define EVENTS_QUERY                                                                          \
    "SELECT id, tick, at, kind, source, detail, x, y, species_id, count,"                     \
    " (SELECT name FROM species WHERE species.id = species_id) AS species, actor FROM events" \
    " WHERE id >= ?1 AND id < ?2 AND (?3 IS NULL OR kind = ?3) AND (?4 IS NULL OR source = ?4) ORDER BY id"

static json_t *event_json(inquiry *ask, sqlite3_stmt *row) {
    (void)ask;
    return row_json(row);
}

json_t *answer_events(inquiry *ask) {
    feed_page page = feed_read_page(ask, "events");
    const char *source = inquiry_text(ask, "source")
                             ? history_event_sources[inquiry_choice(ask, "source", history_event_sources)]
                             : NULL;
    char *kind = read_kind(ask);
    sqlite3_stmt *rows =
        database_query(ask->db, page.newest_first ? EVENTS_QUERY " DESC" : EVENTS_QUERY, sql_int(page.ids.first),
                       sql_int(page.ids.end), sql_text(kind), sql_text(source));
    free(kind);
    return ask->refused ? NULL : feed_page_json(ask, page, rows, "events", event_json);
}
