// Carries viewers' greetings and commands to the world's server, and its answers back. It decides nothing, and never
// sends anything twice.
#pragma once

#include "server/app/gateway/uplink.h"
#include "server/app/link/registry.h"
#include "server/app/sessions/session.h"

// A zeroed one needs only its uplink.
typedef struct {
    uplink *uplink;
    registry sessions;
    uint64_t last_number;
    uint32_t unanswered;
} remote_sessions;

// Its `sessions` is a remote_sessions. The sessions of a link that has ended are of no more use, and must be closed.
extern const session_methods remote_session_methods;

void remote_sessions_hear_message(remote_sessions *self, packet *in);
