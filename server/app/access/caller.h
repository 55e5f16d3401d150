// Whoever sends a command: one WebSocket, or one HTTP request.
#pragma once

#include "server/app/access/accounts.h"

#include <stdint.h>

typedef struct {
    uint32_t actor; // tells its pointer, leader and focus from others' in the world
    bool is_operator;
    account *account;
    struct {
        uint64_t fish;         // 0 unless it took one and has not let it go; the world may have ended the lead since
        uint64_t steered_tick; // when it last took or steered it
    } lead;
} caller;
