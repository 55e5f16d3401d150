#include "common/history/answers/answers.h"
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

int64_t first_event_since(inquiry *ask, history_moment when) {
    utc_text at = utc_text_of(when.value);
    int64_t id =
        when.form == MOMENT_TICK
            ? database_run(ask->db, "SELECT id FROM events WHERE tick >= ?1 ORDER BY tick, id LIMIT 1",
                           sql_int(when.value))
            : database_run(ask->db, "SELECT id FROM events WHERE at >= ?1 ORDER BY at, id LIMIT 1", sql_text(at.text));
    return id ? id : LARGEST_NUMBER;
}

#define EVENTS_QUERY                                                                   \
    "SELECT id, tick, at, kind, source, detail, x, y, species_id, count,"              \
    " (SELECT name FROM species WHERE species.id = species_id) AS species FROM events" \
    " WHERE id >= ?1 AND id < ?2 AND (?3 IS NULL OR kind = ?3) AND (?4 IS NULL OR source = ?4) ORDER BY id"

json_t *answer_events(inquiry *ask) {
    history_moment since;
    int64_t first = inquiry_moment(ask, "since", &since) ? first_event_since(ask, since) : 0, end = LARGEST_NUMBER;
    bool newest_first = inquiry_choice(ask, "order", (const char *const[]){"oldest", "newest", NULL}) == 1,
         more = false;
    int64_t after = inquiry_whole(ask, "after", newest_first ? LARGEST_NUMBER : 0, 0, LARGEST_NUMBER);
    size_t limit = inquiry_whole(ask, "limit", DEFAULT_PAGE, 1, LARGEST_PAGE);
    const char *source = inquiry_text(ask, "source")
                             ? history_event_sources[inquiry_choice(ask, "source", history_event_sources)]
                             : NULL;
    char *kind = read_kind(ask);
    if (ask->refused) {
        free(kind);
        return NULL;
    }
    if (newest_first)
        end = after;
    else if (after >= first)
        first = after + 1;
    sqlite3_stmt *rows = database_query(ask->db, newest_first ? EVENTS_QUERY " DESC" : EVENTS_QUERY, sql_int(first),
                                        sql_int(end), sql_text(kind), sql_text(source));
    free(kind);
    json_t *page = json_array();
    while (database_next(ask->db, rows)) {
        more = json_array_size(page) == limit;
        if (more) break;
        after = row_int(rows, 0);
        json_array_append_new(page, row_json(rows));
    }
    return json_pack("{so so}", "events", page, "next", next_json(more, after));
}
