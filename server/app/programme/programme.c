#include "server/app/programme/programme.h"

#include "common/log.h"
#include "common/memory.h"
#include "common/span.h"
#include "protocol/command_words.h"
#include "protocol/message.h"
#include "protocol/refusal.h"
#include "server/app/programme/recurrence.h"
#include "server/app/reports/json_values.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ENTRIES = 200, LATEST_FIRING_SECONDS = 60, MOST_UPCOMING = 3 };

typedef struct {
    programme_row row;
    recurrence times; // none, if the row cannot be read
    const command *command;
    json_t *args, *refusal;
} entry;

struct programme {
    store *disk;
    uint32_t last_id;
    size_t count;
    entry *entries; // by id
    json_t *upcoming;
    time_t looked_ahead_at;
};

static bool read_command(entry *self, failure *why) {
    return (self->args = command_read_line(self->row.command, &self->command, why)) != NULL;
}

static entry *append(programme *self, const entry *added) {
    self->entries = memory_resized(self->entries, self->count + 1, sizeof *added);
    self->entries[self->count] = *added;
    return &self->entries[self->count++];
}

programme *programme_open(store *disk, failure *why) {
    programme *self = memory_zeroed(1, sizeof *self);
    buffer rows = {0};
    self->disk = disk;
    bool read = store_read_programme(disk, &rows, &self->last_id, why);
    for (size_t i = 0; i < rows.size / sizeof(programme_row); i++) {
        entry *kept = append(self, &(entry){.row = ((const programme_row *)rows.bytes)[i]});
        failure fault;
        if (read_command(kept, &fault) && recurrence_read(kept->row.times, 0, &kept->times, &fault)) continue;
        log_warning("entry %u of the programme will not fire: %s", kept->row.id, fault.message);
        kept->times = (recurrence){0};
        kept->refusal = message_describe_failure(&fault);
    }
    buffer_free(&rows);
    if (read) return self;
    programme_close(self);
    return NULL;
}

static void release(entry *self) {
    json_decref(self->args);
    json_decref(self->refusal);
}

void programme_close(programme *self) {
    if (!self) return;
    for (size_t i = 0; i < self->count; i++) release(&self->entries[i]);
    json_decref(self->upcoming);
    free(self->entries);
    free(self);
}

static bool has_fired(const entry *self, int64_t local_time) {
    for (int i = 0; i < PROGRAMME_FIRINGS_KEPT && self->row.firings[i]; i++)
        if (llabs(self->row.firings[i]) == local_time) return true;
    return false;
}

static int64_t next_unfired(const entry *self, int64_t after) {
    if (!self->times.time_count) return 0;
    do after = recurrence_next(&self->times, after);
    while (after && has_fired(self, after));
    return after;
}

// The hour that summer time skips lies within the last minute, so what was due in it fires as the clock jumps.
static int64_t due_time(const entry *self, time_t now) {
    int64_t present = local_time_at(now), before = local_time_at(now - LATEST_FIRING_SECONDS);
    int64_t next = next_unfired(self, before < present ? before : present - LATEST_FIRING_SECONDS);
    return next <= present ? next : 0;
}

// Times that fall due together, as in the skipped hour, make one firing.
static void pass_due_times(programme *self, entry *due, time_t now, bool fires) {
    for (int64_t time; (time = due_time(due, now));) {
        int64_t *firings = due->row.firings;
        memmove(firings + 1, firings, (PROGRAMME_FIRINGS_KEPT - 1) * sizeof *firings);
        firings[0] = fires ? time : -time;
        store_note_firing(self->disk, due->row.id, firings[0]);
    }
}

json_t *programme_take_due(programme *self, time_t now, uint32_t *id) {
    entry *first = NULL;
    for (entry *each = self->entries; each < self->entries + self->count; each++)
        if (due_time(each, now) && (!first || due_time(each, now) < due_time(first, now))) first = each;
    if (!first) return NULL;
    pass_due_times(self, first, now, true);
    *id = first->row.id;
    return json_pack("{s:s, s:O}", "name", first->command->name, "args", first->args);
}

static entry *find(const programme *self, uint32_t id) {
    for (size_t i = 0; i < self->count; i++)
        if (self->entries[i].row.id == id) return &self->entries[i];
    return NULL;
}

void programme_note_refusal(programme *self, uint32_t id, json_t *refusal) {
    entry *fired = find(self, id);
    if (!fired) return;
    json_decref(fired->refusal);
    fired->refusal = json_incref(refusal);
}

// Null unless it is positive.
static json_t *local_time_json(int64_t local_time) {
    struct tm fields;
    char text[32];
    strftime(text, sizeof text, local_time % 60 ? "%FT%T" : "%FT%R", gmtime_r(&(time_t){local_time}, &fields));
    return local_time > 0 ? json_string(text) : json_null();
}

static json_t *describe(const entry *self, int64_t next, time_t now) {
    json_t *described = json_pack(
        "{s:i, s:s, s:s, s:s?, s:O?, s:n, s:n, s:n, s:O?, s:O?}", "id", (int)self->row.id, "when", self->row.times,
        "command", self->row.command, "name", self->args ? self->command->name : NULL, "args", self->args, "next",
        "zone", "in_seconds", "problem", json_object_get(self->refusal, "message"), "refusal", self->refusal);
    json_object_set_new(described, "last", local_time_json(self->row.firings[0]));
    if (!next) return described;
    json_object_set_new(described, "next", local_time_json(next));
    struct tm fields;
    gmtime_r(&(time_t){next}, &fields);
    fields.tm_isdst = -1;
    json_add_whole(described, "in_seconds", (uint64_t)fmax(0, difftime(mktime(&fields), now)));
    json_add_text(described, "zone", fields.tm_zone);
    return described;
}

// Takes the reference. Those that are over go last.
static void insert_by_time(json_t *list, json_t *described) {
    size_t place = json_array_size(list);
    double wait = json_number_at(described, "in_seconds", INFINITY);
    while (place > 0 && json_number_at(json_array_get(list, place - 1), "in_seconds", INFINITY) > wait) place--;
    json_array_insert_new(list, place, described);
}

json_t *programme_describe(const programme *self, time_t now) {
    json_t *list = json_array();
    for (const entry *each = self->entries; each < self->entries + self->count; each++)
        insert_by_time(list, describe(each, next_unfired(each, local_time_at(now)), now));
    return list;
}

static bool is_a_show(const entry *self) {
    return self->command == &commands[COMMAND_FEED] || self->command == &commands[COMMAND_PREDATOR] ||
           self->command == &commands[COMMAND_EVENT];
}

void programme_look_ahead(programme *self, const settings *chosen, time_t now) {
    json_t *list = json_array();
    int64_t present = local_time_at(now), horizon = present + SPAN_WEEK;
    for (const entry *each = self->entries; each < self->entries + self->count; each++) {
        struct tm fields;
        for (int64_t next = present; is_a_show(each) && (next = next_unfired(each, next)) && next <= horizon;) {
            if (!settings_are_open(chosen, gmtime_r(&(time_t){next}, &fields))) continue;
            insert_by_time(list, describe(each, next, now));
            break;
        }
    }
    while (json_array_size(list) > MOST_UPCOMING) json_array_remove(list, MOST_UPCOMING);
    json_decref(self->upcoming);
    self->upcoming = list;
    self->looked_ahead_at = now;
}

json_t *programme_upcoming(const programme *self, time_t now) {
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(self->upcoming); i++) {
        json_t *show = json_copy(json_array_get(self->upcoming, i));
        double wait = json_number_at(show, "in_seconds", 0) - difftime(now, self->looked_ahead_at);
        json_add_whole(show, "in_seconds", (uint64_t)fmax(0, wait));
        json_array_append_new(list, show);
    }
    return list;
}

json_t *programme_add(programme *self, const char *when, const char *line, time_t now, failure *why) {
    entry added = {.row.id = self->last_id + 1};
    int64_t present = local_time_at(now);
    snprintf(added.row.command, sizeof added.row.command, "%s", line);
    if (self->count == MOST_ENTRIES) {
        fail(why, FAILURE_BAD_REQUEST, "the programme has %d entries already; remove some", MOST_ENTRIES);
        refuse_as(why, "programme_full");
        return NULL;
    }
    if (!recurrence_read(when, present, &added.times, why) ||
        !(recurrence_next(&added.times, present) ||
          fail(why, FAILURE_BAD_REQUEST, "'%.60s' is past, by the server's clock", when))) {
        refuse_named(why, "bad_value", "when");
        return NULL;
    }
    if (!read_command(&added, why)) return NULL;
    recurrence_print(&added.times, added.row.times, sizeof added.row.times);
    self->last_id++;
    store_add_entry(self->disk, &added.row);
    entry *kept = append(self, &added);
    pass_due_times(self, kept, now, false); // a time of a moment ago is not late: it was not asked for
    return describe(kept, next_unfired(kept, present), now);
}

json_t *programme_remove(programme *self, uint32_t id, time_t now, failure *why) {
    entry *found = find(self, id);
    if (!found) {
        fail(why, FAILURE_NOT_FOUND, "the programme has no entry %u; `shoal programme` lists them", id);
        refuse_as(why, "no_such_entry");
        return NULL;
    }
    json_t *described = describe(found, 0, now);
    store_remove_entry(self->disk, id);
    release(found);
    memmove(found, found + 1, (size_t)(self->entries + --self->count - found) * sizeof *found);
    return described;
}
