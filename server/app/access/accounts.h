// Who has spent what: each connection, each address, and everyone together.
//
// A connection spends from an account at its address. The account outlives it, and the next connection from there
// takes it over, so reconnecting gains nothing, while thirty at once behind one router have thirty accounts. An address
// may spend half of what everyone may, and more only while everyone's is over half full, so it cannot starve the rest.
// Times are passed in, as seconds on a steady clock.
#pragma once

#include "common/allowance.h"

#include <stddef.h>
#include <sys/queue.h>

typedef enum {
    CURRENCY_POINTS, // of visitors' budgets
    CURRENCY_EFFORT, // seconds of the loop's processor time
    CURRENCY_COUNT,
} currency;

typedef struct {
    allowance_rule each, everyone;
} spending_limits;

typedef struct account account;

// A zeroed one needs only its limits, which may change at any time.
typedef struct {
    spending_limits limits[CURRENCY_COUNT];
    allowance everyone[CURRENCY_COUNT];
    void *addresses_by_text; // a tree of <search.h>
    LIST_HEAD(, address_record) addresses;
} accounts;

// For a connection, until it calls account_leave.
account *accounts_take(accounts *self, const char *address, double now);
void account_leave(account *self);
// The one that an address's HTTP requests share. Valid until the next accounts_forget_settled.
account *accounts_of_requests(accounts *self, const char *address);
const char *account_address(const account *self);
// Frees what is out of use and owes nothing. Returns how many addresses are left.
size_t accounts_forget_settled(accounts *self, double now);
// Every account must have been left.
void accounts_free(accounts *self);

typedef struct {
    double seconds;
    bool is_shared; // the account could pay sooner than its address or everyone can
} account_wait;

account_wait account_wait_for(const account *self, currency kind, double cost, double now);
// Spends `cost` even if that overdraws it.
void account_charge(account *self, currency kind, double cost, double now);
double account_left(const account *self, currency kind, double now);
