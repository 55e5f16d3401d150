#include "server/net/places.h"

#include "common/maths.h"
#include "common/memory.h"
#include "protocol/refusal.h"
#include "server/net/address.h"

#include <assert.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_REQUESTS_AT_ADDRESS = 256, // a class of forty, whose browsers each open six
    MOST_TRIALS = 16,
    MOST_TRIALS_AT_ADDRESS = 4,
    MOST_KEPT = 32,
};

typedef struct {
    char address[ADDRESS_NAME_SIZE]; // first, so that an address is its own key
    uint32_t taken[PLACE_KINDS];
} tally;

static int compare_addresses(const void *a, const void *b) { return strcmp(a, b); }

static tally *find_tally(const places *self, const char *address) {
    tally **found = tfind(address, &self->taken_by_address, compare_addresses);
    return found ? *found : NULL;
}

static uint32_t taken_at(const places *self, place_kind kind, const char *address) {
    const tally *counted = find_tally(self, address);
    return counted ? counted->taken[kind] : 0;
}

void places_take(places *self, place_kind kind, const char *address) {
    tally *counted = find_tally(self, address);
    if (!counted) {
        counted = memory_zeroed(1, sizeof *counted);
        snprintf(counted->address, sizeof counted->address, "%s", address);
        memory_required(tsearch(counted, &self->taken_by_address, compare_addresses));
    }
    counted->taken[kind]++;
    self->taken[kind]++;
}

void places_leave(places *self, place_kind kind, const char *address) {
    tally *counted = find_tally(self, address);
    assert(counted && counted->taken[kind] > 0);
    counted->taken[kind]--;
    self->taken[kind]--;
    if (counted->taken[PLACE_REQUEST] || counted->taken[PLACE_VIEWER] || counted->taken[PLACE_TRIAL]) return;
    tdelete(counted, &self->taken_by_address, compare_addresses);
    free(counted);
}

uint32_t places_sockets(const places *self) {
    return self->taken[PLACE_REQUEST] + self->taken[PLACE_VIEWER] + self->taken[PLACE_TRIAL];
}

static uint32_t open_to_anyone(uint32_t most) { return most - min_u(most / 8, MOST_KEPT); }

bool places_admit_request(const places *self, const char *address, bool is_proxy, failure *why) {
    if (address_name_is_local(address)) return true;
    if (!is_proxy && taken_at(self, PLACE_REQUEST, address) > MOST_REQUESTS_AT_ADDRESS)
        fail(why, FAILURE_UNAVAILABLE, "%s has %d requests open already; try again shortly", address,
             MOST_REQUESTS_AT_ADDRESS);
    else if (places_sockets(self) > open_to_anyone(self->most_sockets))
        fail(why, FAILURE_UNAVAILABLE, "the server has too many connections open; try again shortly");
    else
        return true;
    return refuse_as(why, "busy");
}

bool places_admit_viewer(const places *self, const char *address, bool has_token, failure *why) {
    bool is_favoured = has_token || address_name_is_local(address);
    uint32_t viewers = self->taken[PLACE_VIEWER];
    if (viewers >= (is_favoured ? self->most_viewers : open_to_anyone(self->most_viewers)))
        fail(why, FAILURE_UNAVAILABLE, "the server is full, with %u viewers (server.max_viewers); try later", viewers);
    else if (!is_favoured && taken_at(self, PLACE_VIEWER, address) >= self->most_viewers_at_address)
        fail(why, FAILURE_UNAVAILABLE,
             "%s has %u viewers already (server.max_viewers_per_address); if it is a proxy, add it to "
             "server.trusted_proxies",
             address, self->most_viewers_at_address);
    else
        return true;
    return refuse_as(why, "server_full");
}

bool places_admit_trial(const places *self, const char *address) {
    return self->taken[PLACE_VIEWER] < self->most_viewers && self->taken[PLACE_TRIAL] < MOST_TRIALS &&
           taken_at(self, PLACE_TRIAL, address) < MOST_TRIALS_AT_ADDRESS;
}
