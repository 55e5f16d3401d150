// Where callers meet the world: roles, budgets, repeated keys, and answers held back until they are durable.
// It speaks only in messages.
#pragma once

#include "common/allowance.h"
#include "common/maths.h"
#include "protocol/commands.h"

typedef struct desk desk;

// One connection, or one address's HTTP requests. Zero it, then give it an actor number.
typedef struct {
    uint32_t actor;
    bool is_operator;
    allowance points; // a visitor's budget
    allowance effort; // seconds of the loop's time
} caller;

// Takes the reference to the result.
typedef void desk_reply(void *recipient, json_t *result);

// For a WebSocket. The numbers above INT32_MAX are left for HTTP callers.
uint32_t desk_new_actor(desk *self);

// A NULL token is no token. A wrong one is refused, and leaves the caller without any.
bool desk_identify(const desk *self, caller *who, const char *token, failure *why);
// The `welcome` and `clock` messages.
json_t *desk_welcome(const desk *self, const caller *who);
json_t *desk_clock(const desk *self);

// Runs a command ({name, args, id?, key?}) and replies exactly once: at once, or when its effect is safe on disk.
void desk_submit(desk *self, caller *who, const json_t *request, desk_reply *reply, void *recipient);
// Drops the replies still due to a recipient that has gone.
void desk_forget(desk *self, const void *recipient);

// Says where a viewer looks. Unless the world is tiered, it never hears of it.
void desk_focus(desk *self, const caller *who, vec2 centre, float radius);

// Brackets work done on the loop for a caller, so that questions cannot crowd out the ticks. Operators are not
// limited. Call the second only if the first agreed.
bool desk_begin_work(desk *self, const caller *who, failure *why);
void desk_end_work(desk *self, caller *who);
