// Whoever sends a command: one WebSocket, one HTTP request, or the programme.
#pragma once

#include "server/app/access/accounts.h"
#include "server/app/access/named_tokens.h"
#include "server/app/visits/visit.h"

#include <stdint.h>

typedef struct {
    uint32_t actor;                   // tells its pointer, leader and focus from others' in the world
    role granted;                     // by its token; ROLE_VIEWER without one
    char token_name[TOKEN_NAME_SIZE]; // empty without one
    visit_state visit;
    account *account;
    struct {
        uint64_t fish;         // 0 unless it took one and has not let it go; the world may have ended the lead since
        uint64_t steered_tick; // when it last took or steered it
    } lead;
} caller;

static inline bool caller_has_token(const caller *self) { return self->granted >= ROLE_STAFF; }
