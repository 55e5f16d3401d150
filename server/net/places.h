// How many sockets are open, in all and from each address, and whether there is room for another. No address can take
// them all, and the last few are kept for this machine and for operators.
#pragma once

#include "common/failure.h"

#include <stdint.h>

typedef enum {
    PLACE_REQUEST, // a socket that is not a WebSocket, or not yet
    PLACE_VIEWER,
    PLACE_TRIAL, // a WebSocket for which there is room only if its hello shows an operator's token
    PLACE_KINDS,
} place_kind;

// A zeroed one needs only its limits.
typedef struct {
    uint32_t most_sockets, most_viewers, most_viewers_at_address;
    uint32_t taken[PLACE_KINDS];
    void *taken_by_address; // a tree of <search.h>
} places;

// Addresses are given as address_name writes them.
void places_take(places *self, place_kind kind, const char *address);
void places_leave(places *self, place_kind kind, const char *address);
uint32_t places_sockets(const places *self);

// For one that has taken its place already. A proxy is held to no limit for one address, since it speaks for many.
bool places_admit_request(const places *self, const char *address, bool is_proxy, failure *why);
bool places_admit_viewer(const places *self, const char *address, bool has_token, failure *why);
bool places_admit_trial(const places *self, const char *address);
