#include "common/history/inquiry.h"

#include "common/history/names.h"
#include "common/name.h"
#include "common/number.h"
#include "common/span.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

const char *inquiry_text(const inquiry *self, const char *name) {
    for (size_t i = 0; i < self->question->parameter_count; i++) {
        const history_parameter *given = &self->question->parameters[i];
        if (strcmp(given->name, name) == 0 && given->value && *given->value) return given->value;
    }
    return NULL;
}

int64_t inquiry_whole(inquiry *self, const char *name, int64_t otherwise, int64_t least, int64_t most) {
    const char *text = inquiry_text(self, name);
    double value;
    if (!text) return otherwise;
    if (number_read(text, &value, NULL, NULL) && value == floor(value) && value >= (double)least &&
        value <= (double)most)
        return (int64_t)value;
    inquiry_refuse(self, "%s must be a whole number from %lld to %lld, not '%s'", name, (long long)least,
                   (long long)most, text);
    return otherwise;
}

int inquiry_choice(inquiry *self, const char *name, const char *const *choices) {
    const char *text = inquiry_text(self, name);
    if (!text) return 0;
    failure why;
    int index = name_choose(text, choices, name, &why);
    if (index < 0) inquiry_refuse(self, "%s", why.message);
    return index < 0 ? 0 : index;
}

bool inquiry_switch(inquiry *self, const char *name) {
    static const char *const words[] = {"0", "1", "false", "true", "no", "yes", NULL};
    return inquiry_choice(self, name, words) % 2 == 1;
}

static bool read_moment(inquiry *self, const char *name, moment_context context, history_moment *when) {
    // A tick from the live world is a little ahead of the last one saved.
    enum { TICKS_AHEAD = 60 * SPAN_HOUR };
    // An end may be any huge number, to mean no end.
    enum { FIRST_TEN_DIGITS = 1000000000 };
    const char *text = inquiry_text(self, name);
    if (!text) return false;
    failure why;
    utc_text instead;
    context.now = time(NULL);
    if (!moment_read(text, context, when, &why))
        inquiry_refuse(self, "%s: %s", name, why.message);
    else if (when->value > self->tick + TICKS_AHEAD && moment_may_be_time(*when, &instead) &&
             (!context.is_end || when->value < FIRST_TEN_DIGITS))
        inquiry_refuse(self, "%s: %s would be a tick, and the history ends at tick %lld (did you mean '%s'?)", name,
                       text, (long long)self->tick, instead.text);
    return !self->refused;
}

bool inquiry_moment(inquiry *self, const char *name, history_moment *when) {
    return read_moment(self, name, (moment_context){0}, when);
}

// Ticks and wall time part whenever the server is off, paused or sped up, so a time is placed among the records.
int64_t inquiry_tick_from(inquiry *self, history_moment when) {
    if (when.form == MOMENT_TICK) return when.value;
    utc_text at = utc_text_of(when.value);
    return database_run(
        self->db,
        "SELECT min(tick) FROM (SELECT tick + 1 AS tick FROM world"
        " UNION ALL SELECT * FROM (SELECT tick FROM events WHERE at >= ?1 ORDER BY at LIMIT 1)"
        " UNION ALL SELECT * FROM (SELECT born_tick FROM species WHERE born_at >= ?1 ORDER BY born_at LIMIT 1)"
        " UNION ALL SELECT min(extinct_tick) FROM species"
        " WHERE extinct_at = (SELECT min(extinct_at) FROM species WHERE extinct_at >= ?1))",
        sql_text(at.text));
}

int64_t inquiry_tick_until(inquiry *self, history_moment when) {
    when.value++;
    return inquiry_tick_from(self, when) - 1;
}

int64_t inquiry_end(inquiry *self, const char *name, int64_t otherwise) {
    history_moment when;
    return read_moment(self, name, (moment_context){.is_end = true}, &when) ? inquiry_tick_until(self, when)
                                                                            : otherwise;
}

inquiry_period inquiry_read_period(inquiry *self) {
    const char *from = inquiry_text(self, "since") ? "since" : "from";
    if (inquiry_text(self, "since") && inquiry_text(self, "from")) inquiry_refuse(self, "give since or from, not both");
    inquiry_period read = {0};
    read.has_start = inquiry_moment(self, from, &read.start);
    read.has_end = read_moment(
        self, "to", (moment_context){.is_end = true, .start = read.has_start ? &read.start : NULL}, &read.end);
    if (read.has_start && read.has_end && (read.start.form == MOMENT_TICK) == (read.end.form == MOMENT_TICK) &&
        read.start.value > read.end.value)
        inquiry_refuse(self, "%s (%s) is later than to (%s)", from, inquiry_text(self, from), inquiry_text(self, "to"));
    return read;
}

void inquiry_span(inquiry *self, int64_t *from, int64_t *to) {
    inquiry_period period = inquiry_read_period(self);
    if (period.has_start) *from = inquiry_tick_from(self, period.start);
    if (period.has_end) *to = inquiry_tick_until(self, period.end);
}

int32_t inquiry_node(inquiry *self, const char *id_or_name) {
    if (!id_or_name || self->refused) return NO_NODE;
    fail(&self->why, FAILURE_NOT_FOUND, "no such species");
    int32_t node = lineage_find(self->lineage, species_resolve_among_all(self->db, id_or_name, &self->why));
    self->refused = node == NO_NODE;
    return node;
}

bool inquiry_mark_ids(inquiry *self, const char *name, int32_t *marks) {
    const char *text = inquiry_text(self, name);
    if (!text) return false;
    if (text[strspn(text, "0123456789, ")])
        inquiry_refuse(self, "%s must be ids such as 3,17,40, not '%s'", name, text);
    for (const char *at = text; *at && !self->refused; at += strspn(at, ", ")) {
        char *end;
        int32_t node = lineage_find(self->lineage, strtoll(at, &end, 10));
        if (node != NO_NODE) marks[node] = 1;
        at = end;
    }
    return true;
}

lineage_filter inquiry_filter(inquiry *self, lineage_pruning if_living) {
    lineage_filter filter = {.root = inquiry_node(self, inquiry_text(self, "root"))};
    filter.from = self->first_tick;
    filter.to = self->tick;
    inquiry_span(self, &filter.from, &filter.to);
    filter.first_parents_only = inquiry_choice(self, "parents", (const char *const[]){"both", "first", NULL}) == 1;
    if (filter.first_parents_only && if_living == KEEP_LIVING_AND_ANCESTORS) if_living = KEEP_LIVING_AND_LINES;
    filter.pruning = inquiry_switch(self, "living") ? if_living : KEEP_ALL;
    return filter;
}
