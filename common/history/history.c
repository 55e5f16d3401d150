#include "common/history/history.h"

#include "common/history/answers/answers.h"
#include "common/history/exports/export.h"
#include "common/history/names.h"
#include "common/memory.h"
#include "common/spelling.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct history {
    database db;
    lineage lineage;
    const atomic_bool *cancelled;
};

enum { MOST_PARAMETERS = 13, STEPS_BETWEEN_CHECKS = 5000 };

typedef struct {
    const char *path;                // one that ends with a slash takes a subject after it
    json_t *(*answer)(inquiry *ask); // NULL for the exports
    const char *parameters[MOST_PARAMETERS];
    bool without_lineage;
} route;

#define FILTER "root", "from", "to", "living", "parents"
#define PAGE "after", "limit"

static const route routes[] = {
    {"/api/species", answer_species_list,
     .parameters = {"status", "at", "search", "name", "parent", "ids", "portraits", "order", PAGE}},
    {"/api/species/", answer_species, .parameters = {"portraits"}},
    {"/api/ancestor", answer_ancestor, .parameters = {"a", "b"}},
    {"/api/tree", answer_tree, .parameters = {FILTER, "focus", "include", "portraits", "lineages", PAGE}},
    {"/api/census", answer_census, .parameters = {"species", "from", "to", "include", PAGE}},
    {"/api/lineages", answer_lineages, .parameters = {"from", "to", "limit", "samples", "by", "portraits"}},
    {"/api/foodweb", answer_food_web, .parameters = {"at", "portraits"}},
    {"/api/events", answer_events, .parameters = {"since", "from", "to", "kind", "source", "order", PAGE},
     .without_lineage = true},
    {"/api/news", answer_news, .parameters = {"since", "from", "to", "kind", "order", PAGE}, .without_lineage = true},
    {"/api/digest", answer_digest, .parameters = {"since", "from", "to"}},
    {"/api/report", answer_report, .parameters = {"from", "to"}},
    {"/api/moments", answer_moments, .without_lineage = true},
    {"/api/clips", answer_clips, .parameters = {"since", "species", "ids", "kind", "order", PAGE},
     .without_lineage = true},
    {"/api/clips/", answer_clip, .without_lineage = true},
    {"/api/export", NULL, .parameters = {"format", "labels", FILTER}},
};

static const route *route_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        size_t length = strlen(routes[i].path);
        bool takes_subject = routes[i].path[length - 1] == '/';
        if (strncmp(path, routes[i].path, length) == 0 && takes_subject == (path[length] != '\0')) return &routes[i];
    }
    return NULL;
}

bool history_has_route(const char *path) { return route_of(path) != NULL; }

history *history_open(const char *file, failure *why) {
    history *self = memory_zeroed(1, sizeof *self);
    if (database_open_shoal(&self->db, file, why)) return self;
    free(self);
    return NULL;
}

void history_close(history *self) {
    if (!self) return;
    database_close(&self->db);
    lineage_free(&self->lineage);
    free(self);
}

void history_cancel_when(history *self, const atomic_bool *flag) { self->cancelled = flag; }

// A misspelt filter would otherwise give a plausible answer to another question.
static void check_parameter(inquiry *ask, const route *asked, const char *name) {
    spelling guess = spelling_of(name);
    for (const char *const *known = asked->parameters; *known; known++) {
        if (strcmp(*known, name) == 0) return;
        spelling_consider(&guess, *known);
    }
    inquiry_refuse(ask, "%s has no parameter '%s'%s", asked->path, name, spelling_hint(&guess));
}

static const char *write_json(inquiry *ask, json_t *answer, FILE *out) {
    if (!ask->refused && !ask->db->failed) {
        json_object_set_new(answer, "tick", json_integer(ask->tick));
        json_dumpf(answer, out, JSON_COMPACT | JSON_REAL_PRECISION(7));
        fputc('\n', out);
    }
    json_decref(answer);
    return "application/json";
}

static const char *answer_route(history *self, inquiry *ask, const route *asked, FILE *out) {
    for (size_t i = 0; i < ask->question->parameter_count; i++)
        check_parameter(ask, asked, ask->question->parameters[i].name);
    sqlite3_stmt *world = database_row(ask->db, "SELECT first_tick, tick FROM world");
    ask->first_tick = row_int(world, 0);
    ask->tick = row_int(world, 1);
    ask->subject = ask->question->path + strlen(asked->path);
    if (!ask->refused && !asked->without_lineage) lineage_refresh(&self->lineage, ask->db, ask->tick);
    if (ask->refused || ask->db->failed) return NULL;
    return asked->answer ? write_json(ask, asked->answer(ask), out) : export_answer(ask, out);
}

static int is_cancelled(void *ask) { return inquiry_is_cancelled(ask); }

const char *history_answer(history *self, const history_question *question, FILE *out, failure *why) {
    const route *asked = route_of(question->path);
    if (!asked) {
        fail(why, FAILURE_NOT_FOUND, "the history has no such route");
        return NULL;
    }
    if (database_follow_file(&self->db)) lineage_free(&self->lineage);
    inquiry ask = {.db = &self->db, .lineage = &self->lineage, .question = question, .cancelled = self->cancelled};
    database_begin(ask.db, DATABASE_READ);
    sqlite3_progress_handler(ask.db->handle, STEPS_BETWEEN_CHECKS, is_cancelled, &ask);
    const char *content_type = inquiry_is_cancelled(&ask) ? NULL : answer_route(self, &ask, asked, out);
    sqlite3_progress_handler(ask.db->handle, 0, NULL, NULL);
    if (inquiry_is_cancelled(&ask)) {
        database_end(ask.db, NULL);
        fail(why, FAILURE_UNAVAILABLE, "the question was withdrawn");
        return NULL;
    }
    if (!ask.refused && (fflush(out) != 0 || ferror(out)))
        ask.refused = !fail(&ask.why, errno == ENOSPC ? FAILURE_STORAGE_FULL : FAILURE_UNAVAILABLE,
                            "cannot write the answer: %s", strerror(errno));
    if (!database_end(ask.db, why)) return NULL;
    if (!ask.refused) return content_type;
    char *message = text_as_printable(ask.why.message); // it may quote any bytes that were sent
    fail(why, ask.why.code, "%s", message);
    free(message);
    return NULL;
}
