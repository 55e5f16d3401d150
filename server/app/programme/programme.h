// Commands that run by the wall clock, saved with the world.
//
// Each local time of an entry fires once: the firing is saved in one transaction with its effect, and remembered when
// the clock comes to that time again. One that is over a minute late is passed over.
#pragma once

#include "protocol/commands.h"
#include "server/app/settings/settings.h"
#include "server/store/store.h"

typedef struct programme programme;

programme *programme_open(store *disk, failure *why);
void programme_close(programme *self);

// The command must be one that command_read_line takes. Returns the entry as programme_describe gives it, or NULL.
json_t *programme_add(programme *self, const char *when, const char *line, time_t now, failure *why);
json_t *programme_remove(programme *self, uint32_t id, time_t now, failure *why);

// A list of {id, when, command, name, args, next, zone, in_seconds, last, problem, refusal}, soonest first.
json_t *programme_describe(const programme *self, time_t now);
// Finds the first few of those that visitors would come to watch, at their next times within opening hours.
void programme_look_ahead(programme *self, const settings *chosen, time_t now);
// A new list of what that last found. It costs little, since a crowd may arrive at once.
json_t *programme_upcoming(const programme *self, time_t now);

// Notes one entry as fired, and gives its id and its command as {name, args}. NULL if none is due.
json_t *programme_take_due(programme *self, time_t now, uint32_t *id);
// The `error` of its last firing, for the list; NULL if it went well.
void programme_note_refusal(programme *self, uint32_t id, json_t *refusal);
