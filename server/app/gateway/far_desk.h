// Carries viewers' greetings and commands to the world's desk, and its answers back. It decides nothing, and never
// sends anything twice.
#pragma once

#include "server/app/gateway/uplink.h"
#include "server/app/relay/registry.h"
#include "server/app/world/session.h"

// A zeroed one needs only its uplink.
typedef struct {
    uplink *uplink;
    registry sessions;
    uint64_t last_number;
    uint32_t unanswered;
} far_desk;

// Its `world` is a far_desk. The sessions of a link that has ended are of no more use, and must be closed.
extern const session_methods far_desk_sessions;

void far_desk_hear_message(far_desk *self, letter *in);
