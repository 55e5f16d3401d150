#include "common/history/inquiry.h"

#include "common/history/names.h"
#include "common/number.h"
#include "common/spelling.h"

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
    if (number_parse(text, &value) && value == floor(value) && value >= (double)least && value <= (double)most)
        return (int64_t)value;
    inquiry_refuse(self, "%s must be a whole number from %lld to %lld, not '%s'", name, (long long)least,
                   (long long)most, text);
    return otherwise;
}

int inquiry_choice(inquiry *self, const char *name, const char *const *choices) {
    const char *text = inquiry_text(self, name);
    if (!text) return 0;
    spelling guess = spelling_of(text);
    int count = 0;
    for (; choices[count]; count++) {
        if (strcmp(choices[count], text) == 0) return count;
        spelling_consider(&guess, choices[count]);
    }
    buffer list = {0};
    for (int i = 0; i < count; i++)
        buffer_printf(&list, "%s%s", i == 0 ? "" : i < count - 1 ? ", " : " or ", choices[i]);
    inquiry_refuse(self, "%s must be %s, not '%s'%s", name, (char *)list.bytes, text, spelling_hint(&guess));
    buffer_free(&list);
    return 0;
}

bool inquiry_switch(inquiry *self, const char *name) {
    return inquiry_choice(self, name, (const char *const[]){"0", "1", "false", "true", NULL}) % 2 == 1;
}

bool inquiry_newest_first(inquiry *self) {
    return inquiry_choice(self, "order", (const char *const[]){"oldest", "newest", NULL}) == 1;
}

bool inquiry_moment(inquiry *self, const char *name, history_moment *when) {
    const char *text = inquiry_text(self, name);
    if (!text) return false;
    if (moment_parse(text, time(NULL), when)) return true;
    inquiry_refuse(self, "%s must be a tick, an age such as 24h, or a UTC time such as 2026-03-01T09:30, not '%s'",
                   name, text);
    return false;
}

// Ticks and wall time part whenever the server is off, paused or sped up, so a time is placed among the records.
int64_t inquiry_tick_from(inquiry *self, history_moment when) {
    if (when.is_tick) return when.value;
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

int64_t inquiry_start(inquiry *self, const char *name, int64_t otherwise) {
    history_moment when;
    return inquiry_moment(self, name, &when) ? inquiry_tick_from(self, when) : otherwise;
}

int64_t inquiry_end(inquiry *self, const char *name, int64_t otherwise) {
    history_moment when;
    if (!inquiry_moment(self, name, &when)) return otherwise;
    when.value++;
    return inquiry_tick_from(self, when) - 1;
}

int32_t inquiry_node(inquiry *self, const char *id_or_name) {
    if (!id_or_name || self->refused) return NO_NODE;
    fail(&self->why, FAILURE_NOT_FOUND, "no such species");
    int32_t node = lineage_find(self->lineage, species_resolve(self->db, id_or_name, &self->why));
    self->refused = node == NO_NODE;
    return node;
}

bool inquiry_mark_ids(inquiry *self, const char *name, int32_t *marks) {
    const char *text = inquiry_text(self, name);
    if (!text) return false;
    if (text[strspn(text, "0123456789,")]) inquiry_refuse(self, "%s must be ids such as 3,17,40, not '%s'", name, text);
    for (const char *at = text; *at && !self->refused; at += strspn(at, ",")) {
        char *end;
        int32_t node = lineage_find(self->lineage, strtoll(at, &end, 10));
        if (node != NO_NODE) marks[node] = 1;
        at = end;
    }
    return true;
}

lineage_filter inquiry_filter(inquiry *self, lineage_pruning if_living) {
    lineage_filter filter = {.root = inquiry_node(self, inquiry_text(self, "root"))};
    filter.from = inquiry_start(self, "from", self->first_tick);
    filter.to = inquiry_end(self, "to", self->tick);
    filter.first_parents_only = inquiry_choice(self, "parents", (const char *const[]){"both", "first", NULL}) == 1;
    if (filter.first_parents_only && if_living == KEEP_LIVING_AND_ANCESTORS) if_living = KEEP_LIVING_AND_LINES;
    filter.pruning = inquiry_switch(self, "living") ? if_living : KEEP_ALL;
    return filter;
}
