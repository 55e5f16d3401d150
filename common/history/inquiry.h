// One question being answered, inside one read transaction. The first bad parameter sticks as the refusal, so a
// route reads all of its parameters and then looks at `refused` once.
#pragma once

#include "common/history/lineage.h"
#include "common/history/moment.h"
#include "common/history/question.h"

#include <jansson.h>
#include <stdatomic.h>
#include <stdio.h>

typedef struct {
    database *db;
    const lineage *lineage; // up to date for the routes that ask for it
    const history_question *question;
    const char *subject;          // what follows the route's own path
    int64_t first_tick, tick;     // the history's span
    const atomic_bool *cancelled; // or NULL
    bool refused;
    failure why;
} inquiry;

#define inquiry_refuse(self, ...) \
    ((void)((self)->refused || fail(&(self)->why, FAILURE_BAD_REQUEST, __VA_ARGS__)), (self)->refused = true)

// For long loops that run no SQL. Statements are interrupted by themselves.
static inline bool inquiry_is_cancelled(const inquiry *self) {
    return self->cancelled && atomic_load_explicit(self->cancelled, memory_order_relaxed);
}

// NULL if it is absent or empty.
const char *inquiry_text(const inquiry *self, const char *name);
int64_t inquiry_whole(inquiry *self, const char *name, int64_t otherwise, int64_t least, int64_t most);
bool inquiry_switch(inquiry *self, const char *name);
// The index of the value among `choices`, which end with NULL. The first is the default.
int inquiry_choice(inquiry *self, const char *name, const char *const *choices);

// False if it is absent or refused.
bool inquiry_moment(inquiry *self, const char *name, history_moment *when);
// The first tick of a span that starts at the moment.
int64_t inquiry_tick_from(inquiry *self, history_moment when);
// The last tick of a span that ends at the moment.
int64_t inquiry_tick_until(inquiry *self, history_moment when);
// The same for a parameter's moment.
int64_t inquiry_end(inquiry *self, const char *name, int64_t otherwise);
// A span as it was given. One that has no start begins at tick 0, and one that has no end lasts for ever.
typedef struct {
    history_moment start, end;
    bool has_start, has_end;
} inquiry_period;

// Reads `from`, or `since` where the route has that, and `to`.
inquiry_period inquiry_read_period(inquiry *self);
// Reads `from` and `to` as ticks. One that is absent keeps its value.
void inquiry_span(inquiry *self, int64_t *from, int64_t *to);

// The node of a species given by id or name. NO_NODE for NULL, or with a refusal.
int32_t inquiry_node(inquiry *self, const char *id_or_name);
// Marks the nodes of a list of ids such as 3,17,40, passing over unknown ones. False if it is absent.
bool inquiry_mark_ids(inquiry *self, const char *name, int32_t *marks);
// Reads `root`, `from`, `to`, `parents` and `living`, which asks for the given pruning.
lineage_filter inquiry_filter(inquiry *self, lineage_pruning if_living);
