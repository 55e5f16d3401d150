// The sessions of a world in this process, for its own viewers and for those of its gateways. They send the `change`
// messages that differ from one connection to the next.
#pragma once

#include "server/app/commands/dispatcher.h"
#include "server/app/sessions/session.h"

typedef struct local_session local_session;

// A zeroed one needs only its dispatcher.
typedef struct {
    dispatcher *dispatcher;
    uint32_t last_actor;
    LIST_HEAD(, local_session) all, leading;
} local_sessions;

// Its `sessions` is a local_sessions.
extern const session_methods local_session_methods;

// Call it when a setting has changed. Tells each viewer whose role or budget is now another.
void local_sessions_follow_settings(local_sessions *self);
// Call it after each tick. Tells each viewer whose lead has ended.
void local_sessions_follow_leads(local_sessions *self);
// Those that gave this token go on with none, and are told so.
void local_sessions_revoke(local_sessions *self, const char *token_name);
// Call it about once a second.
void local_sessions_follow_visits(local_sessions *self);
